//! Builds the workloads of one package: their firmware, and their programs for the host.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::board::Board;
use super::cargo::{Cargo, Target};
use super::config::{ALL_CODE, ALL_CONSTANTS, Workload};
use super::image::Image;
use super::largest::Footprint;
use super::report::Failure;
use crate::files;

pub(super) struct Built {
    pub(super) image: Image,
    pub(super) footprint: Footprint,
    /// `None` if the board is not run.
    pub(super) host: Option<PathBuf>,
    /// The same code, but it reports each metered call, and tells what was inlined where.
    pub(super) profiled: Option<Image>,
}

/// For each workload, what was built, or why it does not fit the board.
pub(super) fn all(
    cargo: &Cargo,
    workloads: &[Workload],
    is_profiled: bool,
) -> Result<Vec<Result<Built, Failure>>> {
    let plain = Linker::new(cargo, &[], &[])?;
    let images = plain.images(workloads)?;
    let mut profiled = HashMap::new();
    if is_profiled {
        // Were the debug information asked for in the profile, build scripts would be built again too.
        let linker =
            Linker::new(cargo, &["--features=thimble-harness/profile"], &["-Cdebuginfo=1"])?;
        profiled.extend(linker.images(workloads)?.into_iter().map(Result::ok).enumerate());
    }
    let is_run = cargo.board.emulator.is_some();
    let bins = Vec::from_iter(workloads.iter().filter(|_| is_run).map(|it| &*it.bin));
    let on_host = cargo.programs(Target::Host, &[], &bins)?;

    let mut empty_images = HashMap::new();
    let built = workloads.iter().zip(images).enumerate().map(|(index, (workload, image))| {
        let image = match image {
            Ok(image) => image,
            Err(failure) => return Ok(Err(failure)),
        };
        check_moved(&image, workload, cargo.board).with_context(|| name(workload))?;
        // Moving all code or constants moves the harness's too, which must cancel.
        let moved = Vec::from_iter(workload.in_ram.iter().filter(|it| is_wildcard(it)).cloned());
        let empty = match empty_images.entry(moved) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let empty = plain.empty_image(entry.key()).with_context(|| broken(workload))?;
                entry.insert(empty)
            }
        };
        let host = is_run.then(|| match on_host.get(&workload.bin) {
            Some(program) => Ok(program.clone()),
            None => cargo.program(Target::Host, &["--bin", &workload.bin], &[]),
        });
        Ok(Ok(Built {
            footprint: Footprint::new(&image, empty)?,
            host: host.transpose().with_context(|| broken(workload))?,
            profiled: profiled.remove(&index).flatten(),
            image,
        }))
    });
    built.collect()
}

fn name(workload: &Workload) -> String {
    format!("workload `{}`", workload.name)
}

fn broken(workload: &Workload) -> String {
    let advice = if workload.sources.is_empty() {
        ""
    } else {
        ". Its sources need `thimble_workload` in place of `main`, and the board has no `printf`, `malloc` or files"
    };
    format!("{} does not build{advice}", name(workload))
}

fn is_wildcard(path: &str) -> bool {
    [ALL_CODE, ALL_CONSTANTS].contains(&path)
}

fn check_moved(image: &Image, workload: &Workload, board: &Board) -> Result<()> {
    let mut moved = image.symbols()?;
    moved.retain(|symbol| board.fast_ram().contains(&symbol.address));
    for path in workload.in_ram.iter().filter(|path| !is_wildcard(path)) {
        ensure!(
            moved.iter().any(|symbol| path.split("::").all(|part| symbol.name.contains(part))),
            "`{path}` is to go to RAM, and there is no such function or static. If it is inlined, name its caller"
        );
    }
    Ok(())
}

/// Links firmware with one set of options.
struct Linker<'a> {
    cargo: &'a Cargo,
    options: &'a [&'a str],
    /// They name the script that moves nothing, so that one run of cargo can link many images.
    flags: Vec<String>,
}

impl<'a> Linker<'a> {
    fn new(cargo: &'a Cargo, options: &'a [&'a str], flags: &[&str]) -> Result<Self> {
        let flags = flags.iter().chain(cargo.board.link_flags()).map(|&flag| flag.into());
        Ok(Self { cargo, options, flags: flags.chain([script_flag(cargo, &[])?]).collect() })
    }

    fn images(&self, workloads: &[Workload]) -> Result<Vec<Result<Image, Failure>>> {
        let bins = workloads.iter().filter(|it| it.in_ram.is_empty()).map(|it| &*it.bin);
        let target = Target::Board(&self.flags);
        let mut plain = HashMap::new();
        for (bin, program) in self.cargo.programs(target, self.options, &Vec::from_iter(bins))? {
            plain.insert(bin, self.cargo.image(&program)?);
        }
        let image = |workload: &Workload| match plain.get(&workload.bin) {
            Some(image) if workload.in_ram.is_empty() => Ok(Ok(image.clone())),
            _ => self.alone(workload).with_context(|| broken(workload)),
        };
        workloads.iter().map(image).collect()
    }

    fn alone(&self, workload: &Workload) -> Result<Result<Image, Failure>> {
        let selection = [self.options, &["--bin", &workload.bin]].concat();
        self.link(&selection, &workload.in_ram).map(Ok).or_else(|error| {
            let message = error.to_string();
            let line = message.lines().find(|line| line.contains("will not fit in region"));
            let why = line.and_then(|line| line.rsplit("error: ").next()).ok_or(error)?;
            Ok(Err(Failure::DoesNotFit(why.into())))
        })
    }

    /// The harness's own empty workload, built with this package's profile.
    fn empty_image(&self, in_ram: &[String]) -> Result<Image> {
        self.link(&["--package", "thimble-harness", "--bin", "thimble-empty"], in_ram)
    }

    fn link(&self, selection: &[&str], in_ram: &[String]) -> Result<Image> {
        // The linker takes the first script of the name that it finds.
        let script = script_flag(self.cargo, in_ram)?;
        self.cargo.image(&self.cargo.program(Target::Board(&self.flags), selection, &[&script])?)
    }
}

/// Writes a linker script, and returns the flag by which the linker finds it.
fn script_flag(cargo: &Cargo, in_ram: &[String]) -> Result<String> {
    let script = cargo.board.script(in_ram);
    // Cargo links again when a flag changes, but not when a script does.
    let mut hasher = DefaultHasher::new();
    script.hash(&mut hasher);
    let dir = cargo.dir.join(format!("scripts/{:x}", hasher.finish()));
    files::update(&dir.join(Board::SCRIPT_NAME), script)?;
    Ok(format!("-L{}", dir.display()))
}
