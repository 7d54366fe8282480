//! `bake`: a level or an HDDL problem in, ROM data out.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use plan_core::htn::hddl::Problem;
use thousands::Separable;

use super::level::LevelOptions;
use super::plan;
use crate::algo::Baked;
use crate::exit::Exit;
use crate::files;

/// Write the ROM data that an algorithm needs, and print its size
#[derive(Args)]
pub(crate) struct Options {
    /// A Moving AI .map file, or an HDDL domain
    input: PathBuf,
    /// The HDDL problem
    #[arg(conflicts_with = "LevelOptions")]
    problem: Option<PathBuf>,
    /// Where to write it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    level: LevelOptions,
}

pub(crate) fn run(options: &Options) -> Result<Exit> {
    let Options { input, problem, output, level } = options;
    [input]
        .into_iter()
        .chain(problem)
        .try_for_each(|input| files::ensure_distinct(output, input))?;
    let baked = match problem {
        Some(problem) => bake_hddl(input, problem)?,
        None if input.extension().is_some_and(|it| it.eq_ignore_ascii_case("hddl")) => {
            bail!(
                "{}: HDDL is baked from two files, the domain and then a problem",
                input.display()
            )
        }
        None => level
            .algo
            .get()
            .bake(&level.read(input)?)
            .with_context(|| input.display().to_string())?,
    };
    files::write(output, &baked.bytes)?;
    writeln!(io::stdout(), "{}: {}", output.display(), baked.report)?;
    Ok(Exit::Done)
}

fn bake_hddl(domain: &Path, problem: &Path) -> Result<Baked> {
    let bytes = plan::read(domain, problem)?.bake()?;
    let words = Problem::<[u32; 0]>::open(&bytes)?.state_words();
    let report =
        format!("{} bytes, for a state of [u32; {words}]", bytes.len().separate_with_commas());
    Ok(Baked { bytes, report })
}
