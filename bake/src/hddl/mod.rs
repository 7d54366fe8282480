//! HDDL in, a program for `plan_core::htn::hddl` out.
//!
//! `syntax` turns text into nested lists, `read` checks those and builds a `model`, `foresight` works out
//! what subtasks will need, `achievers` what they can do for the goal, and `write` lays it all out.

mod achievers;
mod foresight;
mod model;
mod read;
mod syntax;
mod write;

use std::path::Path;

use self::model::Model;
use crate::Error;
use crate::text::Text;

/// An HDDL domain with one of its problems. `docs/planning.md` lists what is supported.
///
/// ```no_run
/// let hddl = thimble_bake::Hddl::read("ai/domain.hddl", "ai/heist.hddl")?;
/// std::fs::write(std::env::var("OUT_DIR")? + "/heist.htn", hddl.bake()?)?;
/// println!("cargo::rerun-if-changed=ai");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hddl {
    model: Model,
    warnings: Vec<String>,
}

impl Hddl {
    /// Reads and checks the two files.
    pub fn read(domain: impl AsRef<Path>, problem: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(&Text::read(domain.as_ref())?, &Text::read(problem.as_ref())?)
    }

    /// The same, from their texts. Errors call them `domain` and `problem`.
    pub fn parse(domain: &str, problem: &str) -> Result<Self, Error> {
        let text = |name: &str, content: &str| Text::new(name.as_ref(), content.into());
        Self::new(&text("domain", domain), &text("problem", problem))
    }

    fn new(domain: &Text, problem: &Text) -> Result<Self, Error> {
        let (model, warnings) = read::read(&syntax::parse(domain)?, &syntax::parse(problem)?)?;
        Ok(Self { model, warnings })
    }

    /// What looks wrong but does no harm, each with its place.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The bytes for a [`Problem`](plan_core::htn::hddl::Problem).
    pub fn bake(&self) -> Result<Vec<u8>, Error> {
        write::write(&self.model, false)
    }

    /// The same with the text of each condition, so that a trace can name the one that failed.
    pub fn bake_for_tracing(&self) -> Result<Vec<u8>, Error> {
        write::write(&self.model, true)
    }
}
