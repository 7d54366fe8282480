//! Meshes from outlines: those of a level's cells, or those that are left when an agent of some
//! radius keeps off every wall.

use std::collections::BTreeMap;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use nav_core::space::{Locator, Spot};
use nav_core::{Cell, Grid, LinkKind, Point};

use super::{Mesh, open};
use crate::level::Feature;
use crate::{Error, Level};

impl Level {
    /// A mesh of the open cells, in which a cell is one unit. Each door has polygons of its own, and
    /// each teleporter is a link. A level with weights, or with other moves than the default, is refused.
    pub fn mesh(&self) -> Result<Mesh, Error> {
        self.refuse(&[Feature::Hexagons, Feature::Weights, Feature::Moves], "a mesh")?;
        let places = self.places().filter(|&(_, cell)| self.is_open(cell));
        let landmarks = places.map(|(name, cell)| (format!("the place {name:?}"), cell.centre()));
        let mut mesh = Mesh { landmarks: landmarks.collect(), ..Mesh::default() };
        for door in self.doors() {
            let is_in = |cell: Cell| door.binary_search(&cell).is_ok();
            mesh.seams
                .extend(outline(door.iter().copied(), is_in).into_iter().map(|seam| (0, seam)));
        }
        mesh.fill(&outline(self.open_cells(), |cell| self.is_open(cell)), 0)?;
        for teleporter in self.teleporters() {
            let (from, to) = teleporter.ends();
            if self.is_open(from) && self.is_open(to) {
                mesh.link(from.centre(), to.centre(), teleporter.cost(), LinkKind::Teleport);
            }
        }
        Ok(mesh)
    }
}

/// The border of a set of cells, in straight runs.
fn outline(cells: impl Iterator<Item = Cell>, is_in: impl Fn(Cell) -> bool) -> Vec<[Point; 2]> {
    let mut runs = Vec::new();
    for cell in cells {
        let is_in = |(x, y): (i16, i16)| is_in(Cell::new(x as u16, y as u16));
        // Each side: the way out across it, its first corner, and the way along it.
        for (out, corner, along) in [
            ((0, -1), (0, 0), (1, 0)),
            ((0, 1), (0, 1), (1, 0)),
            ((-1, 0), (0, 0), (0, 1)),
            ((1, 0), (1, 0), (0, 1)),
        ] {
            let moved = |steps: i16, (x, y): (i16, i16)| {
                (cell.x as i16 + x + steps * along.0, cell.y as i16 + y + steps * along.1)
            };
            let is_border = |&steps: &i16| is_in(moved(steps, (0, 0))) && !is_in(moved(steps, out));
            if is_border(&0) && !is_border(&-1) {
                let ends = [0, (0..).take_while(is_border).count() as i16];
                runs.push(
                    ends.map(|steps| moved(steps, corner)).map(|(x, y)| Point::from_units(x, y)),
                );
            }
        }
    }
    runs
}

impl Mesh {
    /// The ground on which the centre of a round agent of that radius, in units, can stand. Corners
    /// are rounded to eight sides, and a gap just as wide as the agent stays open. The polygons are
    /// new ones, and a link is dropped, with a [warning](Self::warnings), if the agent does not fit at its ends.
    pub fn with_radius(self, radius: f64) -> Result<Self, Error> {
        let reach = (radius * f64::from(Point::UNIT)).ceil().min(Point::MAX.into()) as i32 - 1;
        if reach <= 0 {
            return Ok(self);
        }
        let (owners, mut floors) =
            (self.owners(&self.polygons), BTreeMap::<u8, [Vec<_>; 2]>::new());
        let at = |vertex: u32| self.vertices[vertex as usize];
        for polygon in &self.polygons {
            let [ground, margins] = floors.entry(polygon.floor).or_default();
            ground.push(
                polygon.corners.iter().map(|&it| IntPoint::new(at(it).x, at(it).y)).collect(),
            );
            let walls = polygon.edges().filter(|&[from, to]| !owners.contains_key(&[to, from]));
            margins.extend(walls.map(|wall| margin(wall.map(at), reach)));
        }
        let mut mesh = Self { seams: self.seams.clone(), ..Self::default() };
        for (floor, [ground, margins]) in floors {
            let mut overlay = Overlay::from_subj_and_clip(&ground, &margins);
            let shapes = overlay.overlay(OverlayRule::Difference, FillRule::NonZero);
            let walls = shapes
                .iter()
                .flatten()
                .flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
            let walls = walls.map(|(from, to)| [from, to].map(|it| Point { x: it.x, y: it.y }));
            mesh.fill(&Vec::from_iter(walls), floor)?;
        }
        let bytes = mesh.bake()?;
        let fits = |spot: Spot| Locator::find(&open(&bytes), spot, super::write::SNAP).is_some();
        mesh.links.extend(self.links.iter().filter(|link| link.ends.into_iter().all(fits)));
        let agent = format!("an agent of radius {radius}");
        if mesh.polygons.is_empty() && !self.polygons.is_empty() {
            mesh.warnings.push(format!("{agent} fits nowhere on the mesh"));
            return Ok(mesh);
        }
        let places = self.landmarks.iter().map(|(what, point)| (what.as_str(), Spot::from(*point)));
        let ends =
            self.links.iter().flat_map(|link| link.ends.map(|end| ("the end of a link", end)));
        for (what, Spot { point, .. }) in places.chain(ends).filter(|&(_, spot)| !fits(spot)) {
            let [x, y] = [point.x, point.y].map(|at| f64::from(at) / f64::from(Point::UNIT));
            mesh.warnings.push(format!("{agent} does not fit at {what}, at {x},{y}"));
        }
        Ok(mesh)
    }
}

/// All that lies within reach of a wall: an octagon round a circle, swept from end to end.
fn margin([from, to]: [Point; 2], reach: i32) -> Vec<IntPoint> {
    let (far, near) = (reach, (f64::from(reach) * (std::f64::consts::SQRT_2 - 1.0)).ceil() as i32);
    let octagon = [
        (far, -near),
        (far, near),
        (near, far),
        (-near, far),
        (-far, near),
        (-far, -near),
        (-near, -far),
        (near, -far),
    ];
    // Each side of the octagon goes with the end that it faces.
    let outwards = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    let sides = outwards.into_iter().enumerate().flat_map(|(side, (x, y))| {
        let end = if x * (to.x - from.x) + y * (to.y - from.y) > 0 { to } else { from };
        [side, (side + 1) % 8]
            .map(|corner| IntPoint::new(end.x + octagon[corner].0, end.y + octagon[corner].1))
    });
    let mut ring = Vec::from_iter(sides);
    ring.dedup();
    ring
}
