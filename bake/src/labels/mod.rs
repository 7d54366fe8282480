//! Bakes hub labels. `nav_core::table::LabelSearch` has the terms.
//!
//! | File | Makes |
//! |---|---|
//! | `subgoals` | The graph |
//! | `hubs` | Each subgoal's label |
//! | `classes` | Each cell's ways to its hubs |
//! | `slots` | The hubs' numbers |
//! | `write` | The bytes |

mod classes;
mod hubs;
mod slots;
mod subgoals;
mod write;

use std::fmt;
use std::ops::Range;

use nav_core::{Grid, Labels, Moves};
use thousands::Separable;

use self::subgoals::{Census, Subgoals};
use crate::level::Feature;
use crate::{Error, Level};

/// A hub's number has 15 bits.
const MAX_SUBGOALS: usize = 1 << 15;

/// What an entry of a label takes in ROM, with its hop.
const ENTRY_BYTES: usize = 7;

/// Bakes a level's [`Labels`]. Their size follows the corners that see one another, so they suit rooms, caves and
/// mazes, and not noise or scattered trees.
///
/// ```
/// let forest = thimble_bake::Level::from_fn(64, 64, |cell| (cell.x * 7 + cell.y * cell.y) % 23 > 0)?;
/// let refusal = forest.labels().with_limit(10_000).bake().unwrap_err().to_string();
/// assert!(refusal.contains("limit of 10,000 bytes") && refusal.contains("--algo jps"));
/// # Ok::<(), thimble_bake::Error>(())
/// ```
#[must_use = "it does nothing until it is baked"]
pub struct LabelBaker<'a> {
    level: &'a Level,
    job: Job<'a>,
}

struct Job<'a> {
    limit: u32,
    progress: Box<dyn Fn(f64) + Sync + 'a>,
}

/// Why labels do not suit a level.
enum Refusal {
    TooLarge,
    /// Some count is past what the layout holds.
    Crowded,
    Far,
    Portals(usize),
}

impl Job<'_> {
    /// Reports what share is done of a part of the work.
    fn report(&self, part: Range<f64>, share: f64) {
        (self.progress)(part.start + (part.end - part.start) * share);
    }

    fn check_size(&self, bytes: usize) -> Result<(), Refusal> {
        if bytes as u64 > self.limit.into() { Err(Refusal::TooLarge) } else { Ok(()) }
    }
}

impl Level {
    /// Prepares to bake its hub labels, with each of its [doors](Self::doors) able to shut.
    pub fn labels(&self) -> LabelBaker<'_> {
        LabelBaker {
            level: self,
            job: Job { limit: LabelBaker::DEFAULT_LIMIT, progress: Box::new(|_| {}) },
        }
    }
}

impl<'a> LabelBaker<'a> {
    /// The limit unless another is given: 8 MiB.
    pub const DEFAULT_LIMIT: u32 = 8 << 20;

    /// Gives up as soon as the labels are seen to take more than so many bytes.
    pub fn with_limit(mut self, bytes: u32) -> Self {
        self.job.limit = bytes;
        self
    }

    /// Reports the share of the work that is done, from 0 to 1.
    pub fn with_progress(mut self, progress: impl Fn(f64) + Sync + 'a) -> Self {
        self.job.progress = Box::new(progress);
        self
    }

    /// The bytes of the [`Labels`]. The same level always gives the same, on any number of cores.
    pub fn bake(self) -> Result<Vec<u8>, Error> {
        self.level
            .refuse(&[Feature::Hexagons, Feature::Weights, Feature::Teleporters], "hub labels")?;
        if self.level.moves() != Moves::default() {
            return Err(Error::Invalid(
                "the level has its own rule of movement, which hub labels cannot honour; use --algo compressed or jps, \
                 or go back to eight moves that cut no corner"
                    .into(),
            ));
        }
        let census = Census::new(self.level);
        let corners = (census.subgoals() - census.portals()).separate_with_commas();
        self.bake_from(census).map_err(|why| {
            let cause = match why {
                Refusal::TooLarge => format!(
                    "the labels for {corners} corners pass the limit of {} bytes; raise it with --limit (with_limit), or",
                    self.job.limit.separate_with_commas()
                ),
                Refusal::Crowded => format!("the level has {corners} corners, and too many see one another for labels at any limit;"),
                Refusal::Far => "the level has a way of over 5,400 steps, which labels cannot hold;".into(),
                Refusal::Portals(count) => format!(
                    "the doors take {count} cells, with those beside a door that stands free, and labels hold {}; draw fewer, or",
                    Labels::MAX_PORTALS
                ),
            };
            Error::Invalid(format!("{cause} use --algo jps"))
        })
    }

    fn bake_from(&self, census: Census) -> Result<Vec<u8>, Refusal> {
        if census.portals() > Labels::MAX_PORTALS {
            return Err(Refusal::Portals(census.portals()));
        } else if census.subgoals() > MAX_SUBGOALS {
            return Err(Refusal::Crowded);
        }
        let subgoals = Subgoals::new(self.level, census);
        let hubs = hubs::label(&subgoals, &self.job)?;
        let taken = ENTRY_BYTES * hubs.labels.iter().map(Vec::len).sum::<usize>();
        let classes = classes::classify(&subgoals, &hubs, &self.job, taken)?;
        let numbering = slots::number(&hubs, &classes.all, subgoals.portals())?;
        let bytes = write::write(&subgoals, &hubs, &classes, &numbering)?;
        self.job.check_size(bytes.len())?;
        self.job.report(0.0..1.0, 1.0);
        Ok(bytes)
    }
}

impl fmt::Debug for LabelBaker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LabelBaker").field("limit", &self.job.limit).finish_non_exhaustive()
    }
}
