//! A baked table, and what the baker has to say about it.

use std::fmt;

use thousands::Separable;

/// A look-up table's bytes, with its figures. It prints as a line or two for the designer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// The ROM data.
    pub bytes: Vec<u8>,
    /// How many nodes it has.
    pub node_count: usize,
    /// How many links were dropped to fit a 4-bit table.
    pub trimmed_links: usize,
    /// `None` if every route is a shortest one. After trimming it covers every pair of nodes. For an
    /// area table it is of a sample with as many short trips as long ones.
    pub lengthening: Option<Lengthening>,
}

impl Table {
    pub(super) fn exact(bytes: Vec<u8>, node_count: usize) -> Self {
        Self { bytes, node_count, trimmed_links: 0, lengthening: None }
    }
}

/// For `fs::write`.
impl AsRef<[u8]> for Table {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [size, nodes] = [self.bytes.len(), self.node_count].map(|it| it.separate_with_commas());
        let each = self.bytes.len() as f64 / self.node_count as f64;
        match self.node_count {
            0 => write!(f, "{size} bytes, and no nodes")?,
            _ => write!(f, "{size} bytes, {each:.1} for each of {nodes} nodes")?,
        }
        match self.trimmed_links {
            0 => {}
            1 => write!(f, "\n1 link was trimmed")?,
            links => write!(f, "\n{} links were trimmed", links.separate_with_commas())?,
        }
        let Some(Lengthening { mean, worst }) = self.lengthening else { return Ok(()) };
        let [mean, worst] = [mean, worst].map(|share| 100.0 * share);
        // Only trimming is measured on every pair.
        let routes = if self.trimmed_links > 0 { "routes" } else { "in a sample, routes" };
        write!(f, "\n{routes} are {mean:.1}% longer on average, and {worst:.1}% at worst")
    }
}

/// How much more a table's routes cost than the shortest: 0.05 is 5% more.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lengthening {
    /// The mean over the routes.
    pub mean: f64,
    /// The most for any one.
    pub worst: f64,
}

/// Adds up lengthenings in millionths, so that the order in which threads finish does not show.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    routes: u64,
    sum: u128,
    worst: u128,
}

impl Tally {
    /// One route. A shortest one that is free counts as costing one.
    pub(super) fn of(cost: u64, shortest: u64) -> Self {
        let excess = u128::from(cost.saturating_sub(shortest)) * 1_000_000;
        let share = excess / u128::from(shortest.max(1));
        Self { routes: 1, sum: share, worst: share }
    }

    pub(super) fn and(self, other: Self) -> Self {
        let worst = self.worst.max(other.worst);
        Self { routes: self.routes + other.routes, sum: self.sum + other.sum, worst }
    }

    pub(super) fn lengthening(self) -> Lengthening {
        let mean = self.sum as f64 / self.routes.max(1) as f64;
        Lengthening { mean: mean / 1e6, worst: self.worst as f64 / 1e6 }
    }
}
