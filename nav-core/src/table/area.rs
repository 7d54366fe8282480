//! Area tables: a 4-bit table inside each area, and one between areas that names portals.
//!
//! For each goal area, an area has a few exits to choose from, each with the cost of the rest of
//! the trip. A node takes the exit for which that and its own distance add up to the least. The sum
//! falls with every move, so no route loops, and a move takes the same time however many doors an
//! area has. A node near a wide border also has a row in the table of the area beyond it, which
//! spares a short trip the way round by an exit.
//!
//! Where all that would still make a route over twice the shortest, or miss a goal in plain view, the baker has
//! listed the best move as a correction.

use budget_core::baked::{BakedError, Layout, MAGIC};

use super::interface::sealed::HasNodes;
use super::links::Links;
use super::nodes::Nodes;
use super::reader::{Reader, at, field, last_run_by, nibble, number};
use super::teleporters::Teleporters;
use super::{BakedTable, NextMove, TableError};
use crate::space::NodeId;

/// An area of an [`AreaTable`], counted from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct AreaId(pub u32);

/// A way between two areas, in both directions, counted from zero. On a grid it is a whole doorway,
/// however wide; in a graph, the links between two nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PortalId(pub u32);

/// A link from one area into another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Crossing {
    /// The node outside.
    pub from: NodeId,
    /// The node inside.
    pub to: NodeId,
    /// The portal that it belongs to.
    pub portal: PortalId,
}

/// `from`, `to` and the portal; the cost; the nearest exit of `from`'s area; and whether it is spare,
/// so that only a patch beside it can make it needed.
pub(super) type CrossingRecord = [u8; 9];

impl Crossing {
    #[inline(always)]
    pub(super) fn read(&[f0, f1, t0, t1, p0, p1, ..]: &CrossingRecord) -> Self {
        let (from, to) = (NodeId(number([f0, f1])), NodeId(number([t0, t1])));
        Self { from, to, portal: PortalId(number([p0, p1])) }
    }
}

/// Routes a few percent longer than the shortest and never over twice as long, between all nodes. A move needs no RAM; with
/// [`Detours`](super::Detours), portals can be closed and an area patched while the game runs.
#[derive(Clone, Copy, Debug)]
pub struct AreaTable<'a> {
    pub(super) nodes: Nodes<'a>,
    records: &'a [Record],
    /// Twice: another area that a node has a row for, and how far that lies after its own row.
    hosts: &'a [[u8; 8]],
    /// Rows of half a byte for each node of an area.
    rows: &'a [u8],
    /// For each node and each exit of its area: the move towards it, and the cost.
    exits: &'a [[u8; 3]],
    /// For each area and goal area: some exits, and what the rest costs from each.
    choices: &'a [Choices],
    /// First two entries for each node: the marks of the goal areas for which it has corrected moves, and where in
    /// here its runs begin. A run is its first goal and the way, but a node's first holds their number instead.
    corrections: &'a [[u8; 3]],
    teleporters: Teleporters<'a>,
    pub(super) area_count: u32,
    pub(super) links: Links<'a>,
    /// For a graph: what it costs to come the other way along each link, or zero if one cannot.
    pub(super) costs: &'a [u8],
    /// Where the crossings into each area begin, and where the last one's end.
    entrances: &'a [[u8; 2]],
    pub(super) crossings: &'a [CrossingRecord],
    pub(super) portal_count: u32,
    pub(super) largest_area: u32,
    /// Tells this table from others, even those of the same level.
    pub(super) checksum: u32,
}

/// The first has no cost, so it holds the goal area's mark instead: one bit, or none if no move is corrected.
type Choices = [[u8; 3]; AreaTable::CHOICES];

/// A node's area, its place in that area, the index of its hosts, the index of its first exit (three
/// bytes), and where its own row begins (four).
type Record = [u8; 13];

#[derive(Clone, Copy)]
pub(super) struct AreaNode<'a>(&'a Record);

impl AreaNode<'_> {
    #[inline(always)]
    pub(super) fn area(self) -> u32 {
        field::<0, 2>(self.0)
    }

    /// Its place among its area's nodes.
    #[inline(always)]
    pub(super) fn index(self) -> u32 {
        field::<2, 2>(self.0)
    }

    #[inline(always)]
    fn first_exit(self) -> u32 {
        field::<6, 3>(self.0)
    }
}

impl<'a> AreaTable<'a> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const LAYOUT: Layout = Layout { kind: *b"TA", version: 2 };

    /// The most nodes in an area. The baker splits a larger one.
    pub const MAX_AREA_NODES: usize = 1_024;

    /// The most links that a node may have, and the most portals out of an area.
    pub const MAX_LINKS: usize = 255;

    /// How many exits an area has to choose from for one goal area.
    #[doc(hidden)]
    pub const CHOICES: usize = 3;

    /// In place of an exit, says that the goal area cannot be reached.
    #[doc(hidden)]
    pub const NO_EXIT: u8 = 255;

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        Nodes::open(bytes, Self::LAYOUT, |nodes, mut reader| {
            let mut count = || if nodes.version > 1 { reader.number::<4>() } else { Some(0) };
            let (teleporters, corrections) = (count()?, count()?);
            let teleporters = Teleporters(reader.records(teleporters)?);
            let corrections = reader.records(corrections)?;
            let links = Links::read(&mut reader, &nodes)?;
            let costs = reader.records::<1>(links.len())?.as_flattened();
            let &[a0, a1, p0, p1, l0, l1, h0, h1, exits @ ..] = reader.records::<12>(1)?.first()?;
            let area_count = number([a0, a1]);
            let entrances = reader.records(area_count + 1)?;
            let crossings = reader.records(number(*entrances.last()?))?;
            let choices = reader.records::<{ 3 * AreaTable::CHOICES }>(area_count * area_count)?;
            Some(Self {
                nodes,
                records: reader.records(nodes.count)?,
                hosts: reader.records(number([h0, h1]))?,
                exits: reader.records(number(exits))?,
                rows: reader.0,
                choices: choices.as_flattened().as_chunks().0.as_chunks().0,
                corrections,
                teleporters,
                area_count,
                links,
                costs,
                entrances,
                crossings,
                portal_count: number([p0, p1]),
                largest_area: number([l0, l1]),
                checksum: Reader(bytes.get(MAGIC.len()..)?).number::<4>()?,
            })
        })
    }

    /// The number of areas.
    pub const fn area_count(&self) -> u32 {
        self.area_count
    }

    /// The number of portals.
    pub const fn portal_count(&self) -> u32 {
        self.portal_count
    }

    /// The area that a node lies in, if there is such a node.
    pub fn area_of(&self, node: NodeId) -> Option<AreaId> {
        Some(AreaId(self.place(node)?.area()))
    }

    /// Every link into an area from another. On a grid, a diagonal step counts only where corners
    /// are always cut.
    pub fn crossings(&self, area: AreaId) -> impl Iterator<Item = Crossing> + Clone + use<'a> {
        let range = self.entrances(area.0).unwrap_or_default();
        let records = self.crossings.get(range.start as usize..range.end as usize);
        records.unwrap_or_default().iter().map(Crossing::read)
    }

    /// The portal that a [crossing](Self::crossings) between two nodes belongs to, whichever way
    /// it leads. It reads the crossings of both areas, so ask once and keep the answer.
    pub fn portal_between(&self, a: NodeId, b: NodeId) -> Option<PortalId> {
        let find =
            |from, to| self.crossings(self.area_of(to)?).find(|it| (it.from, it.to) == (from, to));
        Some(find(a, b).or_else(|| find(b, a))?.portal)
    }

    /// The `BYTES` with which [`Detours`](super::Detours) can hold so many goals at once, up to
    /// sixteen, while an area is patched. With only portals closed it holds more.
    pub const fn detour_bytes(&self, goals: usize) -> usize {
        let flags = self.portal_count.div_ceil(8) + self.largest_area.div_ceil(8);
        let column = 2 * (self.area_count + self.largest_area);
        (column as usize).saturating_mul(goals).saturating_add(flags as usize)
    }

    /// The indices of the crossings into an area.
    #[inline]
    pub(super) fn entrances(&self, area: u32) -> Option<core::ops::Range<u32>> {
        let start = |area| Some(number(*at(self.entrances, area)?));
        Some(start(area)?..start(area.checked_add(1)?)?)
    }

    #[inline(always)]
    pub(super) fn place(&self, node: NodeId) -> Option<AreaNode<'a>> {
        at(self.records, node.0).map(AreaNode)
    }

    /// The way to a goal, if the node has a row in the table of the goal's area.
    #[inline(always)]
    pub(super) fn way_near(&self, from: AreaNode<'_>, to: AreaNode<'_>) -> Option<u32> {
        let gap = if from.area() == to.area() {
            0
        } else {
            match at(self.hosts, field::<4, 2>(from.0))? {
                hosts if field::<0, 2>(hosts) == to.area() => field::<2, 2>(hosts),
                hosts if field::<4, 2>(hosts) == to.area() => field::<6, 2>(hosts),
                _ => return None,
            }
        };
        let row = field::<9, 4>(from.0).wrapping_add(gap);
        nibble(self.rows, row.wrapping_mul(2).wrapping_add(to.index()))
    }

    /// A node's cost to an exit of its area, above the way there.
    #[inline(always)]
    pub(super) fn exit(&self, from: AreaNode<'_>, exit: u8) -> Option<u32> {
        Some(number(*at(self.exits, from.first_exit() + u32::from(exit))?))
    }

    /// The runs that replace a node's usual moves towards a goal area, and all that follows them. They cover that
    /// whole area, so no move pays both for reading them and for choosing an exit.
    #[inline(always)]
    fn corrected(&self, from: NodeId, choices: &Choices) -> Option<&[[u8; 3]]> {
        let [marks, first] = at(self.corrections.as_chunks::<2>().0, from.0)?;
        if field::<0, 2>(marks) & field::<1, 2>(&choices[0]) == 0 {
            return None;
        }
        self.corrections.get(usize::try_from(number(*first)).ok()?..)
    }

    #[inline(always)]
    fn way_far(&self, from: AreaNode<'_>, choices: &Choices) -> Result<u32, TableError> {
        if choices[0][0] == Self::NO_EXIT {
            return Err(TableError::NoPath);
        }
        let exits = usize::try_from(from.first_exit()).ok().and_then(|it| self.exits.get(it..));
        Ok(best_way(exits.unwrap_or_default(), choices))
    }

    #[inline(always)]
    pub(super) fn follow(&self, from: NodeId, way: u32) -> Result<NodeId, TableError> {
        let next = match self.nodes.is_grid() {
            true if way < Teleporters::FIRST_WAY => self.nodes.step(from, way),
            true => self.teleporters.follow(from, way),
            false => self.links.follow(from, way),
        };
        next.ok_or(TableError::Corrupt)
    }
}

#[inline(never)]
fn listed_way(runs: &[[u8; 3]], to: NodeId) -> Option<u32> {
    let runs = runs.get(..field::<0, 2>(runs.first()?) as usize)?;
    Some(last_run_by(runs, to.0)?[2].into())
}

/// The move towards the exit with the cheapest trip. On its own, it keeps to registers.
#[inline(never)]
fn best_way(exits: &[[u8; 3]], [first, second, third]: &Choices) -> u32 {
    #[inline(always)]
    fn trip(exits: &[[u8; 3]], exit: u8) -> u32 {
        exits.get(usize::from(exit)).map_or(0, |&there| number(there))
    }
    // The first is the exit with the least still to go, from which the others' costs are counted.
    let best = trip(exits, first[0]);
    let best = best.min(trip(exits, second[0]) + number([0, second[1], second[2]]));
    best.min(trip(exits, third[0]) + number([0, third[1], third[2]])) & 255
}

impl NextMove for AreaTable<'_> {
    #[inline]
    fn next(&self, from: NodeId, to: NodeId) -> Result<NodeId, TableError> {
        let here = self.place(from).ok_or(TableError::UnknownNode)?;
        let goal = self.place(to).ok_or(TableError::UnknownNode)?;
        if from == to {
            return Ok(to);
        }
        let pair = here.area().wrapping_mul(self.area_count).wrapping_add(goal.area());
        let choices = at(self.choices, pair).ok_or(TableError::Corrupt)?;
        let way = match self.corrected(from, choices) {
            Some(runs) => listed_way(runs, to).ok_or(TableError::Corrupt)?,
            None => match self.way_near(here, goal) {
                Some(way) => way,
                None => self.way_far(here, choices)?,
            },
        };
        self.follow(from, way)
    }
}

impl HasNodes for AreaTable<'_> {
    fn nodes(&self) -> &Nodes<'_> {
        &self.nodes
    }
}

impl BakedTable for AreaTable<'_> {
    const NEXT_CREDITS: u32 = 400;
}
