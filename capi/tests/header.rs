//! `include/thimble.h` is what the source says.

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
