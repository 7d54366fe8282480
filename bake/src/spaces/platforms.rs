//! Side views: where an agent one cell tall can stand, and how it gets from one such cell to another.

use std::collections::BTreeMap;

use nav_core::Direction::{East, North, South, West};
use nav_core::space::Gait;
use nav_core::{Cell, Cost, Grid, LinkKind, NodeId};

use super::LevelGraph;
use super::jumps::Jumper;
use crate::Level;

impl Level {
    /// A node in each cell that has a floor or a ladder, with walk, fall, ladder and jump links.
    ///
    /// A full jump rises `height` cells, and comes down on the same floor `reach` cells away: so a reach of 3
    /// clears a gap of 2. It follows an arc, so it goes less far under a low ceiling or up to a ledge, but always to
    /// the next column. A link costs a straight step for each column and row that it passes.
    pub fn platform_graph(&self, height: u8, reach: u8) -> LevelGraph {
        let mut made = LevelGraph::new(self, Gait::SideView);
        let (cells, mut footholds) = (Vec::from_iter(self.open_cells()), Vec::new());
        for &cell in cells.iter().filter(|&&cell| self.is_foothold(cell)) {
            footholds.push((cell, made.graph.add_node(cell.centre())));
        }
        footholds.iter().for_each(|&(cell, node)| made.set_home(cell, node));
        for &cell in cells.iter().rev().filter(|&&cell| !self.is_foothold(cell)) {
            made.home(cell.neighbour(South)).into_iter().for_each(|it| made.set_home(cell, it));
        }
        for (cell, from) in footholds {
            for (to, (steps, kind)) in made.ways_from(cell, height, reach) {
                made.graph.push(from, to, Cost(steps * Cost::STRAIGHT.0), kind);
            }
        }
        for teleporter in self.teleporters() {
            let (from, to) = teleporter.ends();
            if let Some((from, to)) = made.home(from).zip(made.home(to)) {
                made.graph.push(from, to, teleporter.cost(), LinkKind::Teleport);
            }
        }
        made
    }

    /// Whether it stops a fall. Below the map there is nothing to stand on.
    fn is_floor(&self, cell: Cell) -> bool {
        self.contains(cell) && !self.is_open(cell) || self.is_one_way_platform(cell)
    }

    fn is_foothold(&self, cell: Cell) -> bool {
        let below = cell.neighbour(South);
        let has_floor = self.is_floor(below);
        self.is_open(cell) && (has_floor || self.is_ladder(cell) || self.is_ladder(below))
    }
}

impl LevelGraph {
    /// The shortest way to each node that one link reaches: its steps and its kind.
    fn ways_from(&self, from: Cell, height: u8, reach: u8) -> BTreeMap<NodeId, (u32, LinkKind)> {
        let (level, mut ways) = (&self.level, BTreeMap::new());
        // Goes to a cell in so many steps, and drops from there.
        let mut offer = |over: Cell, steps: u32, kind| {
            let Some(node) = self.home(over).filter(|&node| Some(node) != self.home(from)) else {
                return;
            };
            let way = (steps + u32::from(self.graph.position(node).cell().y - over.y), kind);
            ways.entry(node)
                .and_modify(|known: &mut (u32, _)| {
                    *known = if way.0 < known.0 { way } else { *known }
                })
                .or_insert(way);
        };
        let open_run = |from: Cell, way, most: u8| {
            let cells =
                std::iter::successors(Some(from.neighbour(way)), move |it| Some(it.neighbour(way)));
            (1..=u32::from(most)).zip(cells.take_while(|&cell| level.is_open(cell)))
        };
        for next in [West, East, North, South].map(|way| from.neighbour(way)) {
            let lower = if next.y > from.y { next } else { from };
            match (next.y == from.y, level.is_foothold(next)) {
                (true, true) => offer(next, 1, LinkKind::Walk),
                (false, true) if level.is_ladder(lower) => offer(next, 1, LinkKind::Ladder),
                (false, _) if level.is_floor(next) => {}
                _ if next.y >= from.y && next.y <= from.y + 1 => offer(next, 1, LinkKind::Fall),
                _ => {}
            }
        }
        for (up, top) in open_run(from, North, height) {
            if level.is_foothold(top) {
                offer(top, up, LinkKind::Jump);
            }
            for way in [West, East] {
                let stroll =
                    open_run(from, way, reach).take_while(|&(_, it)| level.is_foothold(it));
                let walked = stroll.count() as u32;
                for (across, over) in open_run(top, way, reach) {
                    let is_a_walk =
                        across <= walked && self.home(over) == self.home(Cell::new(over.x, from.y));
                    let floor = |column: u32| {
                        let cell = Cell::new(
                            if way == East { top.x + column as u16 } else { top.x - column as u16 },
                            top.y,
                        );
                        let fall = open_run(cell, South, u8::MAX);
                        let depth = fall.take_while(|&(_, it)| !level.is_floor(it)).count() as u32;
                        f64::from(up) - f64::from(depth)
                    };
                    let landing = self.home(over).map(|node| self.graph.position(node).cell().y);
                    let rise = landing.map(|row| f64::from(from.y) - f64::from(row));
                    if !is_a_walk
                        && rise.is_some_and(|rise| {
                            Jumper { height, reach }.lands(up, across, rise, floor)
                        })
                    {
                        offer(over, up + across, LinkKind::Jump);
                    }
                }
            }
        }
        ways
    }
}
