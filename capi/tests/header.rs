//! `include/thimble.h` is what the source says, and keeps what was released.

use std::path::Path;

#[test]
fn the_header_is_up_to_date() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let fresh = Path::new(env!("CARGO_TARGET_TMPDIR")).join("thimble.h");
    builder.generate().unwrap().write_to_file(&fresh);
    let [new, old] = [&fresh, &root.join("include/thimble.h")].map(std::fs::read_to_string);
    assert!(new.ok() == old.ok(), "copy {} to capi/include", fresh.display());
}

/// Each macro, type and function, with no comments and with single spaces. What C cannot look into may change its size.
fn declarations(header: &str) -> Vec<String> {
    let header = header.replace("\\\n", "");
    let code = header.lines().map(|line| line.split("//").next().unwrap());
    let code = code.filter(|line| !line.trim_start().starts_with(['*', '/']));
    let (mut all, mut open) = (Vec::new(), Vec::new());
    for line in code {
        open.extend(line.split_whitespace().filter(|word| !word.starts_with("*opaque[")));
        let is_in_struct = open.contains(&"struct") && open.contains(&"{") && !open.contains(&"}");
        if line.starts_with('#') || line.ends_with(';') && !is_in_struct {
            all.push(open.split_off(0).join(" "));
        }
    }
    all
}

#[test]
fn all_that_was_released_is_still_declared_and_the_same() {
    let now = declarations(include_str!("../include/thimble.h"));
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let released = std::fs::read_to_string(root.join("../tests/released/thimble.h")).unwrap();
    let released = declarations(&released);
    let lost = Vec::from_iter(released.iter().filter(|it| !now.contains(it)));
    assert!(lost.is_empty(), "these were released, and must stay: {lost:#?}");
    let cell = "typedef struct thimble_cell { uint16_t x; uint16_t y; } thimble_cell;";
    assert!(released.iter().any(|it| it == cell));
}

#[test]
fn its_version_is_the_crates_and_every_status_has_its_name() {
    use thimble_capi::{THIMBLE_VERSION_MAJOR, THIMBLE_VERSION_MINOR, THIMBLE_VERSION_PATCH};

    let version =
        format!("{THIMBLE_VERSION_MAJOR}.{THIMBLE_VERSION_MINOR}.{THIMBLE_VERSION_PATCH}");
    assert_eq!(version, env!("CARGO_PKG_VERSION"));
    let lines =
        include_str!("../src/status.rs").lines().filter_map(|line| line.strip_prefix("pub const "));
    let statuses =
        Vec::from_iter(lines.filter_map(|line| line.strip_suffix(';')?.split_once(": Status = ")));
    assert!(statuses.len() > 40);
    for (name, number) in statuses {
        let text = thimble_capi::status::thimble_status_name(number.parse().unwrap());
        assert_eq!(unsafe { std::ffi::CStr::from_ptr(text) }.to_str(), Ok(name));
    }
}
