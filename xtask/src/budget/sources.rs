//! Makes workloads in C or C++ into programs of one Rust package, so that they are built and measured like any other.

use std::fmt::Write;
use std::path::{Path, PathBuf, absolute};

use anyhow::{Result, ensure};

use super::board::Board;
use super::config::Workload;
use crate::files;
use crate::sdk::{self, Platform};

/// Writes the package in `dir`, and points each workload that has sources at it.
pub(crate) fn prepare(workloads: &mut [Workload], board: &'static Board, dir: &Path) -> Result<()> {
    let (dir, root) = (&absolute(dir)?, sdk::source()?);
    let host = Some(Platform::Host).filter(|_| board.emulator.is_some());
    let kinds = || workloads.iter().filter(|it| !it.sources.is_empty()).map(|it| it.is_full);
    let is_full = kinds().any(|is_full| is_full);
    ensure!(
        kinds().all(|it| it == is_full),
        "workloads that are run together link one library, so give all of them `full`, or none"
    );
    let mut libraries = Vec::new();
    for platform in [Platform::Board(board), host.unwrap_or(Platform::Board(board))] {
        let folder = dir.join(platform.name());
        files::update(&folder.join("libthimble.a"), sdk::library(platform, is_full)?)?;
        libraries.push(folder);
    }
    let harness = toml::Value::from(root.join("harness").display().to_string()).to_string();
    let mut manifest = include_str!("../../templates/c/Cargo.toml.in").replace("HARNESS", &harness);
    let mut table = String::new();
    for (number, workload) in workloads.iter_mut().filter(|it| !it.sources.is_empty()).enumerate() {
        let bin = format!("workload{number}");
        let whole = |paths: &[PathBuf]| Result::<Vec<_>, _>::from_iter(paths.iter().map(absolute));
        let mut includes = whole(&workload.includes)?;
        includes.extend(["capi/include", "harness/include"].map(|it| root.join(it)));
        writeln!(table, "({bin:?}, &{:?}, &{includes:?}),", whole(&workload.sources)?)?;
        writeln!(manifest, "\n[[bin]]\nname = \"{bin}\"\npath = \"{bin}.rs\"")?;
        let main = format!(
            "#![no_std]
            #![no_main]
            #[link(name = {bin:?}, kind = \"static\", modifiers = \"+whole-archive\")]
            unsafe extern \"C\" {{}}
            thimble_harness::workload!(thimble_harness::run_c);\n"
        );
        files::update(&dir.join(format!("{bin}.rs")), main)?;
        (workload.package, workload.bin) = (dir.clone(), bin);
    }
    let tables = format!(
        "const WORKLOADS: &[Workload] = &[{table}];\nconst LIBRARIES: [&str; 2] = {libraries:?};\n"
    );
    files::update(&dir.join("workloads.rs"), tables)?;
    files::update(&dir.join("build.rs"), include_str!("../../templates/c/build.rs"))?;
    files::update(&dir.join("Cargo.toml"), manifest)
}
