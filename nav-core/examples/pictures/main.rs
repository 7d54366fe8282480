//! Runs four scenes, and draws each for `docs/agents.md`.
//!
//! `cargo run -p nav-core --example pictures -- docs/pictures`

mod canvas;
mod moving;
mod searching;

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder to draw in")?);
    for (name, canvas) in [
        ("flock", moving::flock()?),
        ("formation", moving::formation()?),
        ("hunt", searching::hunt()?),
        ("senses", searching::senses()?),
    ] {
        std::fs::write(folder.join(format!("{name}.svg")), canvas.finish())?;
    }
    Ok(())
}
