//! What each symbol of a row means at one node, as `nav_core::CompressedTable` reads it.

use nav_core::{Cell, CompressedTable};

use crate::table::rows::{Choices, Row};
use crate::table::sections::bytes;
use crate::table::{Edge, FIRST_TELEPORTER, Network, Places};

pub(super) type Position = (i32, i32);

/// The symbols that would do for some goals.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Symbols {
    /// A graph's links, or a grid's teleporters.
    links: Choices,
    /// A bit for each of a grid's sixteen symbols, and the two below.
    others: u32,
}

const POINTS: u32 = 1 << 16;
const NO_PATH: u32 = 1 << 17;

impl Symbols {
    pub(super) const NONE: Self = Self { links: Choices::NONE, others: 0 };

    pub(super) fn and(self, other: Self) -> Self {
        Self { links: self.links.and(other.links), others: self.others & other.others }
    }

    /// The one that is quickest to read.
    pub(super) fn pick(self) -> u8 {
        match (self.links.first(), self.others.trailing_zeros()) {
            (Some(slot), _) => slot as u8,
            (_, symbol @ ..16) => symbol as u8,
            _ if self.others == POINTS => CompressedTable::POINTS,
            _ => CompressedTable::NO_PATH,
        }
    }
}

pub(super) struct Alphabet<'a> {
    pub(super) from: usize,
    edges: &'a [Edge],
    positions: &'a [Position],
    kind: Kind,
}

enum Kind {
    Grid {
        /// The nodes above and below.
        levels: [usize; 2],
        /// For each link, and the signs of a goal's offset: the symbols for steps that take it.
        taking: Vec<[u16; 9]>,
        /// The links that are teleporters, each with its symbol.
        teleporters: Vec<(Choices, Choices)>,
    },
    /// The link that is best for the most goals of each octant.
    Graph { compass: [usize; 8] },
}

fn octant((x, y): Position, (goal_x, goal_y): Position) -> usize {
    let (dx, dy) = (goal_x - x, goal_y - y);
    usize::from(dx < 0)
        | usize::from(dy < 0) << 1
        | usize::from((dx + dy < 0) != (dx - dy < 0)) << 2
}

impl<'a> Alphabet<'a> {
    pub(super) fn new(
        network: &'a Network,
        positions: &'a [Position],
        from: usize,
        row: &Row,
    ) -> Self {
        let edges = &network.edges[from];
        let kind = match &network.places {
            Places::Grid { cells, .. } => Kind::of_cell(network, cells, from),
            Places::Graph(_) => {
                let mut votes = vec![[0_u32; 8]; edges.len()];
                for (&goal, choices) in positions.iter().zip(row.choices()) {
                    choices
                        .slots()
                        .for_each(|slot| votes[slot][octant(positions[from], goal)] += 1);
                }
                let winner = |octant: usize| (0..votes.len()).max_by_key(|&it| votes[it][octant]);
                Kind::Graph { compass: std::array::from_fn(|octant| winner(octant).unwrap_or(0)) }
            }
        };
        Self { from, edges, positions, kind }
    }

    /// The symbols that take one of some links, if the goal is that node.
    #[inline]
    pub(super) fn symbols(&self, to: usize, links: Choices) -> Symbols {
        let (here, goal) = (self.positions[self.from], self.positions[to]);
        match &self.kind {
            _ if links == Choices::NONE => Symbols { links, others: NO_PATH },
            Kind::Grid { taking, teleporters, .. } => {
                let signs = (goal.0 - here.0).signum() + 3 * (goal.1 - here.1).signum() + 4;
                let others = links.slots().fold(0, |all, slot| all | taking[slot][signs as usize]);
                let teleporter = teleporters.iter().find(|it| links.and(it.0) != Choices::NONE);
                Symbols {
                    links: teleporter.map_or(Choices::NONE, |it| it.1),
                    others: others.into(),
                }
            }
            Kind::Graph { compass } => {
                let points = links.and(Choices::only(compass[octant(here, goal)])) != Choices::NONE;
                Symbols { links, others: if points { POINTS } else { 0 } }
            }
        }
    }

    /// The four bytes of the node's record that say where its moves lead. A graph's also go into
    /// `targets`.
    pub(super) fn write(&self, targets: &mut Vec<usize>) -> Vec<u8> {
        match self.kind {
            Kind::Grid { levels, .. } => levels.into_iter().flat_map(bytes::<2>).collect(),
            Kind::Graph { compass } => {
                let first = targets.len();
                targets
                    .extend(compass.map(|slot| self.edges.get(slot).map_or(self.from, |it| it.to)));
                targets.extend(self.edges.iter().map(|edge| edge.to));
                bytes::<4>(first).into()
            }
        }
    }
}

impl Kind {
    fn of_cell(network: &Network, cells: &[Cell], from: usize) -> Self {
        let (Cell { x, y }, edges) = (cells[from], &network.edges[from]);
        // With a wall there, the node itself stands in, so that pointing at the goal slides along it.
        let level = |y: u16| match edges.iter().any(|edge| cells[edge.to].y == y) {
            true => cells.partition_point(|cell| (cell.y, cell.x) < (y, x)),
            false => from,
        };
        let [above, below] = [y.wrapping_sub(1), y + 1].map(level);
        let mut taking = vec![[0; 9]; edges.len()];
        for (signs, symbol) in (0..9).flat_map(|signs| (0..16).map(move |symbol| (signs, symbol))) {
            let choose = |bits: usize, towards: usize| if bits == 3 { towards } else { bits };
            let level = [above, from, below][choose(symbol / 4, signs / 3)];
            let node = (level + choose(symbol % 4, signs % 3)).wrapping_sub(1);
            if let Some(slot) = edges.iter().position(|edge| edge.to == node) {
                taking[slot][signs] |= 1 << symbol;
            }
        }
        let teleporters = edges.iter().enumerate().filter_map(|(slot, edge)| {
            let symbol = FIRST_TELEPORTER + network.teleporter(from, edge.to)?;
            Some((Choices::only(slot), Choices::only(symbol)))
        });
        Self::Grid { levels: [above, below], taking, teleporters: teleporters.collect() }
    }
}
