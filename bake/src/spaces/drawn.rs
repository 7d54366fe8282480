//! The waypoints and links that the designer drew.

use std::collections::HashSet;

use nav_core::NodeId;
use nav_core::space::Gait;

use super::LevelGraph;
use crate::{Error, Level};

impl Level {
    /// The waypoints and links that were drawn on the level, with the numbers that its
    /// [`constants`](Self::constants) give. A cell from which none can be seen has no way onto it. A link through a
    /// wall is kept, with a [warning](LevelGraph::warnings).
    pub fn drawn_graph(&self) -> Result<LevelGraph, Error> {
        let (features, mut made) = (&self.features, LevelGraph::new(self, Gait::Along));
        if features.waypoints.is_empty() {
            let cause =
                "the level has no waypoints; draw objects whose class is `waypoint` or `link`";
            return Err(Error::Invalid(cause.into()));
        }
        features.waypoints.iter().for_each(|(_, cell)| _ = made.graph.add_node(cell.centre()));
        let mut seen = HashSet::new();
        for link in &features.links {
            let (from, to) = (NodeId(link.from as u32), NodeId(link.to as u32));
            made.graph.link(from, to, link.cost.unwrap_or(made.graph.length(from, to)))?;
            let [a, b] = [link.from, link.to].map(|end| features.waypoints[end].1);
            if seen.insert((from.min(to), from.max(to))) && !made.sees(a.centre(), b.centre()) {
                let name =
                    if link.name.is_empty() { String::new() } else { format!(" {:?}", link.name) };
                let warning = format!(
                    "the link{name} from {},{} to {},{} passes through a wall",
                    a.x, a.y, b.x, b.y
                );
                made.warnings.push(warning);
            }
        }
        // A way onto the graph that passes no door still serves when the doors are shut.
        let mut shut = LevelGraph { level: made.level.with_doors_shut(), ..made.clone() };
        shut.find_homes();
        made.find_homes();
        for cell in self.open_cells() {
            shut.home(cell).into_iter().for_each(|home| made.set_home(cell, home));
        }
        Ok(made.with_teleporters())
    }
}
