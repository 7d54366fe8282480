//! What `--algo` chooses between. A new algorithm is one file and its lines in [`Algo`].

mod astar;
mod indexed;

use anyhow::Result;
use clap::ValueEnum;
use nav_core::{Cell, Grid, SearchError};
use thimble_bake::Level;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Algo {
    /// A* on the grid
    #[default]
    Astar,
    /// The 4-bit look-up table
    Indexed,
}

impl Algo {
    pub(crate) fn get(self) -> &'static dyn Algorithm {
        match self {
            Self::Astar => &astar::AStar,
            Self::Indexed => &indexed::Indexed,
        }
    }

    pub(crate) fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}

pub(crate) trait Algorithm {
    /// The ROM data that it needs.
    fn bake(&self, level: &Level) -> Result<Vec<u8>>;

    /// The library's own code, with as much memory as it can use.
    fn solver<'a>(&self, level: &'a Level) -> Result<Box<dyn Solver + 'a>>;

    /// The source that answers queries on a board. See `templates/main.rs`.
    fn template(&self) -> &'static str;
}

pub(crate) trait Solver {
    /// Every cell of a path, start and goal included.
    fn solve(&mut self, start: Cell, goal: Cell) -> Result<Vec<Cell>, SearchError>;

    /// Whether the last query looked at this cell.
    fn has_explored(&self, _: Cell) -> bool {
        false
    }

    /// The least memory that would have answered every query so far.
    fn memory(&self) -> Memory {
        Memory::default()
    }
}

#[derive(Default)]
pub(crate) struct Memory {
    /// The types that a game would declare, each under the name that the template uses.
    pub(crate) types: Vec<(&'static str, String)>,
    /// About how much they take.
    pub(crate) bytes: usize,
}

/// Gives algorithms that have no check of their own the answers that A* gives.
fn check_ends(level: &Level, start: Cell, goal: Cell) -> Result<(), SearchError> {
    match nav_core::GridSearch::<0, 0>::new().start(level as &dyn Grid, start, goal) {
        Err(why) if !why.is_out_of_memory() => Err(why),
        _ => Ok(()),
    }
}

/// Builds a value too large for the main thread's stack.
fn boxed<T: Default + Send>() -> Box<T> {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(4 * size_of::<T>() + (1 << 20));
        let thread = builder.spawn_scoped(scope, Box::default).expect("a thread can be started");
        thread.join().expect("a default value does not panic")
    })
}
