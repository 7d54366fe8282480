//! Getting `core`, with stand-ins for the tools so that nothing is installed.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::run::{Folder, Output, checkout};

/// Runs `budget` where Rust has no target and no source, and `PATH` holds only these scripts.
/// Returns what the tools were asked to do.
fn set_up_with(tools: &[(&str, &str)], message: &str) -> String {
    let config = format!("[workload.known]\npath = {:?}", checkout("xtask/tests/firmware"));
    let folder = Folder::new().with("budgets.toml", &config).with("log", "");
    let cargo = format!(
        r#"[ "$1" = metadata ] && PATH="$REAL_PATH" RUSTC=rustc exec {:?} "$@"; exit 1"#,
        env!("CARGO")
    );
    let rustc = r#"[ "$1" = --version ] && echo rustc 1.2.3 || echo /nowhere"#;
    for (name, body) in [("cargo", &*cargo), ("rustc", rustc)].iter().chain(tools) {
        let script = format!("#!/bin/sh\necho {name} \"$@\" >> {:?}\n{body}\n", folder.path("log"));
        fs::write(folder.path(name), script).unwrap();
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut command = folder.command("budget");
    command.env("REAL_PATH", std::env::var_os("PATH").unwrap()).env("PATH", folder.path(""));
    command
        .env("CARGO", folder.path("cargo"))
        .env_remove("RUSTC")
        .env("CARGO_TARGET_DIR", folder.path("target"));
    Output::of(&mut command).expect(2, message);
    folder.read("log")
}

#[test]
fn micromamba_is_tried_first_then_rustup_and_with_neither_the_message_says_what_to_do() {
    let fetches = r#"for last; do :; done; PATH="$REAL_PATH" mkdir -p "$last/lib/rustlib/src/rust/library/core""#;
    let log = set_up_with(&[("micromamba", fetches), ("rustup", "")], "does not build");
    assert!(
        log.contains("rust-src=1.2.3")
            && log.contains("-Zbuild-std=core")
            && !log.contains("rustup "),
        "{log}"
    );

    for tools in [&[("rustup", "")][..], &[("micromamba", "exit 1"), ("rustup", "")]] {
        let log = set_up_with(tools, "Running rustup");
        assert!(
            log.contains("rustup target add thumbv6m-none-eabi\ncargo build")
                && !log.contains("-Z"),
            "{log}"
        );
    }
    // A rare target has no ready-made `core`.
    let log = set_up_with(&[("rustup", r#"[ "$1" = component ]"#)], "does not build");
    assert!(log.contains("rustup component add rust-src") && log.contains("-Zbuild-std"), "{log}");
    set_up_with(&[], "Install that target or the rust-src component");
}
