//! Links a workload's firmware.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Result, ensure};

use super::board::Link;
use super::cargo::Cargo;
use super::config::Workload;
use super::image::Image;
use super::report::Failure;
use crate::files;

pub(super) fn firmware(cargo: &Cargo, workload: &Workload) -> Result<Result<Image, Failure>> {
    let image = match link(cargo, &["--bin", &workload.bin], &workload.iwram) {
        Ok(image) => image,
        Err(error) => {
            let message = error.to_string();
            let line = message.lines().find(|line| line.contains("will not fit in region"));
            let why = line.and_then(|line| line.rsplit("error: ").next()).ok_or(error)?;
            return Ok(Err(Failure::DoesNotFit(why.into())));
        }
    };
    if let Link::Sections { fast } = &cargo.board.link {
        let mut moved = image.symbols()?;
        moved.retain(|symbol| fast.contains(&symbol.address));
        for path in &workload.iwram {
            ensure!(
                moved.iter().any(|symbol| path.split("::").all(|part| symbol.name.contains(part))),
                "`iwram` names `{path}`, and there is no such function or static. If it is inlined, name its caller"
            );
        }
    }
    Ok(Ok(image))
}

/// The harness's own empty workload, built with this package's profile.
pub(super) fn empty_firmware(cargo: &Cargo) -> Result<Image> {
    link(cargo, &["--package", "thimble-harness", "--bin", "thimble-empty"], &[])
}

fn link(cargo: &Cargo, selection: &[&str], in_fast_memory: &[String]) -> Result<Image> {
    let (script, flags) = cargo.board.linking(in_fast_memory);
    // Cargo links again when a flag changes, but not when a script does.
    let mut hasher = DefaultHasher::new();
    script.hash(&mut hasher);
    let dir = cargo.dir.join(format!("scripts/{:x}", hasher.finish()));
    files::update(&dir.join(cargo.board.link.script_name()), script)?;
    cargo.image(selection, &[&[&*format!("-L{}", dir.display())], &flags[..]].concat())
}
