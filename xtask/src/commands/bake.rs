//! `bake`: a level or an HDDL problem in, ROM data out.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use plan_core::htn::hddl::Problem;
use thimble_bake::{Hddl, c_header};
use thousands::Separable;

use super::level::LevelOptions;
use super::plan;
use crate::algo::Baked;
use crate::exit::Exit;
use crate::files;

/// Write the ROM data that an algorithm needs, and print its size
#[derive(Args)]
pub(crate) struct Options {
    /// A level (Tiled, LDtk, CSV, Moving AI, a text picture or a mesh), or an HDDL domain
    input: PathBuf,
    /// The HDDL problem
    #[arg(conflicts_with = "LevelOptions")]
    problem: Option<PathBuf>,
    /// Where to write it. If the name ends in .h, it is a C header with the level's names too
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Also write the level's names as Rust constants, or as C's if the name ends in .h
    #[arg(long, value_name = "FILE", conflicts_with = "problem")]
    constants: Option<PathBuf>,
    #[command(flatten)]
    level: LevelOptions,
}

pub(crate) fn run(options: &Options) -> Result<Exit> {
    let Options { input, problem, output, constants, level } = options;
    let outputs = || [output].into_iter().chain(constants);
    for (output, input) in
        outputs().flat_map(|it| [input].into_iter().chain(problem).map(move |input| (it, input)))
    {
        files::ensure_distinct(output, input)?;
    }
    if let Some(source) =
        outputs().find(|path| ["c", "cc", "cpp"].iter().any(|it| has_extension(path, it)))
    {
        bail!("{}: for C, bake writes a header; end the name in .h", source.display());
    }
    let is_one_file = constants.as_ref().is_some_and(|constants| files::is_same(constants, output));
    ensure!(!is_one_file, "-o and --constants name the same file");
    let (baked, level) = match problem {
        Some(problem) => (bake_hddl(input, problem)?, None),
        None if has_extension(input, "hddl") => {
            bail!(
                "{}: HDDL is baked from two files, the domain and then a problem",
                input.display()
            )
        }
        None => {
            let loaded = level.load(input)?;
            outputs().try_for_each(|output| loaded.ensure_distinct(output, []))?;
            ensure!(
                constants.is_none() || loaded.level.is_some(),
                "{}: a mesh file has no names for --constants",
                input.display()
            );
            if loaded.engine.needs_teleporters() && outputs().any(|it| is_header(it)) {
                eprintln!(
                    "note: give the header's teleporters to thimble_grid_set_teleporters, in the library of sdk --full"
                );
            } else if loaded.engine.needs_teleporters() && constants.is_none() {
                eprintln!(
                    "note: give the level's teleporters to the search's Terrain; --constants writes them"
                );
            }
            (
                loaded.engine.bake(loaded.limit).with_context(|| input.display().to_string())?,
                loaded.level,
            )
        }
    };
    let header = |path: &Path, data| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        is_header(path).then(|| c_header(&name, level.as_ref(), data).into_bytes())
    };
    let source = constants.as_ref().zip(level.as_ref());
    let source =
        source.map(|(path, level)| header(path, None).unwrap_or_else(|| level.constants().into()));
    let contents = [header(output, Some(&baked.bytes)).unwrap_or(baked.bytes.clone())]
        .into_iter()
        .chain(source);
    files::write_all(outputs().zip(contents))?;
    writeln!(io::stdout(), "{}: {}", output.display(), baked.report)?;
    Ok(Exit::Done)
}

fn is_header(path: &Path) -> bool {
    ["h", "hh", "hpp", "hxx"].iter().any(|it| has_extension(path, it))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

fn bake_hddl(domain: &Path, problem: &Path) -> Result<Baked> {
    let bytes = plan::bake(domain, problem, Hddl::bake)?;
    let words = Problem::<[u32; 0]>::open(&bytes)?.state_words();
    let report =
        format!("{} bytes, for a state of [u32; {words}]", bytes.len().separate_with_commas());
    Ok(Baked { bytes, report })
}
