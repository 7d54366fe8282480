//! Bakes look-up tables, on every core.

mod area;
mod clusters;
mod compressed;
mod network;
mod report;
mod rows;
mod sections;
mod square;
mod trim;
mod walks;

use std::fmt;
use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering};

use thousands::Separable;

use self::network::FIRST_TELEPORTER;
pub(crate) use self::network::{Edge, Network, Places};
pub use self::report::{Lengthening, Table};
use crate::Error;

/// A node's number takes two bytes, and the last value means none.
const MAX_NODES: usize = 65_535;

/// The kinds of look-up table. `docs/tables.md` compares them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableKind {
    /// For a [`MatrixTable`](nav_core::MatrixTable).
    Matrix,
    /// For an [`IndexedTable`](nav_core::IndexedTable).
    Indexed,
    /// For an [`AreaTable`](nav_core::AreaTable), with areas that the baker finds.
    Area,
    /// For a [`CompressedTable`](nav_core::CompressedTable).
    Compressed,
}

impl fmt::Display for TableKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Matrix => "matrix",
            Self::Indexed => "4-bit table",
            Self::Area => "area table",
            Self::Compressed => "compressed table",
        })
    }
}

/// A table that is about to be baked: from [`Level::table`](crate::Level::table),
/// [`Graph::table`](crate::Graph::table) or either's `area_table`.
///
/// ```
/// use thimble_bake::{Level, TableKind};
///
/// let baker = Level::from_fn(20, 10, |_| true)?.table(TableKind::Matrix);
/// assert_eq!(baker.size(), Some(80_917));
/// let refusal = baker.with_limit(64_000).bake().unwrap_err().to_string();
/// assert!(refusal.starts_with("the matrix for 200 nodes takes 80,917 bytes"));
/// # Ok::<(), thimble_bake::Error>(())
/// ```
#[must_use = "it does nothing until it is baked"]
pub struct TableBaker<'a> {
    kind: TableKind,
    node_count: usize,
    /// Or why there can be no table.
    network: Result<Network, String>,
    /// The designer's area for each node.
    areas: Option<Vec<usize>>,
    limit: u32,
    progress: Box<dyn Fn(f64) + Sync + 'a>,
}

impl<'a> TableBaker<'a> {
    /// The limit unless another is given: 32 MiB, as large as a cartridge gets.
    pub const DEFAULT_LIMIT: u32 = 32 << 20;

    pub(crate) fn new(kind: TableKind, node_count: usize, make: impl FnOnce() -> Network) -> Self {
        let network = (node_count <= MAX_NODES).then(make).ok_or_else(|| {
            let [count, most] = [node_count, MAX_NODES].map(|it| it.separate_with_commas());
            format!(
                "the level has {count} nodes, and a table at most {most}; search this level instead"
            )
        });
        let (limit, progress) = (Self::DEFAULT_LIMIT, Box::new(|_| {}));
        Self { kind, node_count, network, areas: None, limit, progress }
    }

    pub(crate) fn with_refusal(self, refusal: Option<String>) -> Self {
        Self { network: refusal.map_or(self.network, Err), ..self }
    }

    pub(crate) fn with_areas<Name: Hash + Eq>(self, names: impl Iterator<Item = Name>) -> Self {
        Self { areas: Some(clusters::numbered(names)), ..self }
    }

    /// Refuses a table of more than so many bytes: before any work if its [`size`](Self::size) is
    /// known, and otherwise as soon as it has grown past that.
    pub fn with_limit(self, bytes: u32) -> Self {
        Self { limit: bytes, ..self }
    }

    /// Reports the share of the work that is done, from 0 to 1. It is called often, from any thread.
    pub fn with_progress(self, progress: impl Fn(f64) + Sync + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// How many nodes the table will have.
    pub fn node_count(&self) -> usize {
        self.node_count
    }

    /// How many bytes the table will take. That is known for the matrix and the 4-bit table, unless
    /// the level has too many nodes for any.
    pub fn size(&self) -> Option<u64> {
        square::size(self.network.as_ref().ok()?, self.kind)
    }

    /// Bakes it. The same level always gives the same bytes, on any number of cores.
    pub fn bake(self) -> Result<Table, Error> {
        let network = self.network.as_ref().map_err(|why| Error::Invalid(why.clone()))?;
        let (kind, limit) = (self.kind, self.limit.into());
        let job = &Job { network, kind, limit, done: 0.into(), progress: &*self.progress };
        self.size().map_or(Ok(()), |size| job.check_size(size, ""))?;
        let table = match kind {
            TableKind::Matrix => square::matrix(job),
            TableKind::Indexed => square::indexed(job)?,
            TableKind::Area => area::bake(job, self.areas.as_deref())?,
            TableKind::Compressed => compressed::bake(job)?,
        };
        job.check_size(table.bytes.len() as u64, "")?;
        (self.progress)(1.0);
        Ok(table)
    }
}

impl fmt::Debug for TableBaker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableBaker")
            .field("kind", &self.kind)
            .field("node_count", &self.node_count)
            .finish_non_exhaustive()
    }
}

/// What each kind's baker is given.
struct Job<'a> {
    network: &'a Network,
    kind: TableKind,
    limit: u64,
    done: AtomicUsize,
    progress: &'a (dyn Fn(f64) + Sync),
}

impl Job<'_> {
    /// Reports that one more of so many parts is done.
    fn advance(&self, parts: usize) {
        (self.progress)((self.done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / parts as f64);
    }

    /// `hedge` goes before the size in the message.
    fn check_size(&self, size: u64, hedge: &str) -> Result<(), Error> {
        if size <= self.limit {
            return Ok(());
        }
        let [nodes, size, limit] =
            [self.network.len() as u64, size, self.limit].map(|it| it.separate_with_commas());
        let advice = match self.kind {
            TableKind::Compressed => "search this level instead",
            _ => "a compressed table is smaller",
        };
        Err(Error::Invalid(format!(
            "the {} for {nodes} nodes takes {hedge}{size} bytes, and the limit is {limit}; {advice}",
            self.kind
        )))
    }

    /// Refuses a node with more links than the table can tell apart.
    fn check_links(&self, most: usize) -> Result<(), Error> {
        // On a grid, a teleporter's number comes after those of the steps.
        let most = most
            - if matches!(self.network.places, Places::Grid { .. }) { FIRST_TELEPORTER } else { 0 };
        match self.network.edges.iter().map(Vec::len).enumerate().find(|&(_, links)| links > most) {
            None => Ok(()),
            Some((node, links)) => Err(Error::Invalid(format!(
                "node {node} has {links} links, and the {} allows {most}; split the node, or use the matrix",
                self.kind
            ))),
        }
    }
}
