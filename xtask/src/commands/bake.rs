//! `bake`: a level or an HDDL problem in, ROM data out.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use plan_core::htn::hddl::Problem;
use thimble_bake::{Hddl, Level};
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
    /// Where to write it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Also write the level's names as Rust constants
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
    let is_one_file = constants.as_ref().is_some_and(|constants| files::is_same(constants, output));
    ensure!(!is_one_file, "-o and --constants name the same file");
    let (baked, source) = match problem {
        Some(problem) => (bake_hddl(input, problem)?, None),
        None if input.extension().is_some_and(|it| it.eq_ignore_ascii_case("hddl")) => {
            bail!(
                "{}: HDDL is baked from two files, the domain and then a problem",
                input.display()
            )
        }
        None => {
            let loaded = level.load(input)?;
            outputs().try_for_each(|output| loaded.ensure_distinct(output, []))?;
            let nameless =
                || format!("{}: a mesh file has no names for --constants", input.display());
            let source = constants.as_ref().map(|_| loaded.level.as_ref().with_context(nameless));
            let source = source.transpose()?.map(Level::constants);
            if source.is_none() && loaded.engine.needs_teleporters() {
                eprintln!(
                    "note: give the level's teleporters to the search's Terrain; --constants writes them"
                );
            }
            (loaded.engine.bake(loaded.limit).with_context(|| input.display().to_string())?, source)
        }
    };
    let contents = [baked.bytes].into_iter().chain(source.map(String::into_bytes));
    files::write_all(outputs().zip(contents))?;
    writeln!(io::stdout(), "{}: {}", output.display(), baked.report)?;
    Ok(Exit::Done)
}

fn bake_hddl(domain: &Path, problem: &Path) -> Result<Baked> {
    let bytes = plan::bake(domain, problem, Hddl::bake)?;
    let words = Problem::<[u32; 0]>::open(&bytes)?.state_words();
    let report =
        format!("{} bytes, for a state of [u32; {words}]", bytes.len().separate_with_commas());
    Ok(Baked { bytes, report })
}
