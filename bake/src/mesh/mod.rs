//! A navigation mesh on the host.

mod convex;
mod junctions;
mod outline;
mod triangulate;
mod write;

use std::collections::{HashMap, HashSet};

use nav_core::space::Spot;
use nav_core::{Cost, LinkKind, NavMesh, NodeId, Point, Space};

pub(crate) use self::convex::check_convex;
use crate::envelope::MAX_COUNT;
use crate::{Error, Graph};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Polygon {
    /// In the order that gives a positive area.
    pub(crate) corners: Vec<u32>,
    pub(crate) floor: u8,
}

impl Polygon {
    fn edges(&self) -> impl Iterator<Item = [u32; 2]> {
        let afters = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(afters).map(|(&from, &to)| [from, to])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    ends: [Spot; 2],
    cost: Cost,
    kind: LinkKind,
}

/// Convex polygons on one floor or several, to be baked: from a mesh file, from
/// [`Level::mesh`](crate::Level::mesh), or from your own.
///
/// ```
/// use nav_core::space::Spot;
/// use thimble_bake::{Cost, LinkKind, Mesh, Point};
///
/// let square = [(0, 0), (8, 0), (8, 8), (0, 8)].map(|(x, y)| Point::from_units(x, y));
/// let mut house = Mesh::from_polygons([square])?;
/// let attic = house.add_floor(&house.clone())?;
/// let point = Point::from_units(1, 1);
/// house.link(point, Spot { point, floor: attic }, Cost(60), LinkKind::Ladder);
/// assert_eq!(nav_core::NavMesh::open(&house.bake()?)?.polygon_count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mesh {
    pub(crate) vertices: Vec<Point>,
    /// Two are joined where one has an edge and the other has it backwards.
    pub(crate) polygons: Vec<Polygon>,
    /// Edges that cannot be crossed all the same.
    pub(crate) walls: HashSet<[u32; 2]>,
    pub(crate) links: Vec<Link>,
    /// Lines on each floor that no polygon may straddle: the outlines of doors.
    pub(crate) seams: Vec<(u8, [Point; 2])>,
    /// The named places of the level that it was made from, with words for each.
    pub(crate) landmarks: Vec<(String, Point)>,
    pub(crate) warnings: Vec<String>,
}

/// The point nearest to a position in units.
pub(crate) fn point(position: [f64; 2]) -> Point {
    let [x, y] = position.map(|at| (at * f64::from(Point::UNIT)).round() as i32);
    Point { x, y }
}

impl Mesh {
    /// A mesh of convex polygons, whose corners may run either way round. Two are joined where they
    /// share an edge, or any part of one.
    pub fn from_polygons(
        polygons: impl IntoIterator<Item = impl IntoIterator<Item = Point>>,
    ) -> Result<Self, Error> {
        let (mut mesh, mut numbers) = (Self::default(), HashMap::new());
        for (index, corners) in polygons.into_iter().enumerate() {
            let number = |at| {
                *numbers.entry(at).or_insert_with(|| {
                    mesh.vertices.push(at);
                    mesh.vertices.len() as u32 - 1
                })
            };
            let mut corners = Vec::from_iter(corners.into_iter().map(number));
            if convex::area_of(&corners, &mesh.vertices) < 0 {
                corners.reverse();
            }
            check_convex(&corners, &mesh.vertices)
                .map_err(|why| Error::Invalid(format!("polygon {index} {why}")))?;
            mesh.polygons.push(Polygon { corners, floor: 0 });
        }
        mesh.split_junctions();
        Ok(mesh)
    }

    /// Lays another mesh over this one, joined to it by nothing. Returns its first floor's number.
    pub fn add_floor(&mut self, other: &Self) -> Result<u8, Error> {
        let floors = |mesh: &Self| mesh.polygons.iter().map(|it| usize::from(it.floor) + 1).max();
        let first = floors(self).unwrap_or(0);
        if first + floors(other).unwrap_or(1) > 256 {
            return Err(Error::Invalid("a mesh has at most 256 floors".into()));
        }
        let (first, offset) = (first as u8, self.vertices.len() as u32);
        self.vertices.extend(&other.vertices);
        self.polygons.extend(other.polygons.iter().map(|polygon| Polygon {
            corners: polygon.corners.iter().map(|corner| corner + offset).collect(),
            floor: polygon.floor + first,
        }));
        self.walls.extend(other.walls.iter().map(|wall| wall.map(|end| end + offset)));
        let raised = |spot: Spot| Spot { floor: spot.floor.saturating_add(first), ..spot };
        self.links
            .extend(other.links.iter().map(|link| Link { ends: link.ends.map(raised), ..*link }));
        self.seams
            .extend(other.seams.iter().map(|&(floor, seam)| (floor.saturating_add(first), seam)));
        Ok(first)
    }

    /// Adds a one-way link. Both ends must be on the mesh when it is baked. One that costs less than
    /// the walk between its ends makes searches explore more.
    pub fn link(&mut self, from: impl Into<Spot>, to: impl Into<Spot>, cost: Cost, kind: LinkKind) {
        self.links.push(Link { ends: [from.into(), to.into()], cost, kind });
    }

    /// What an agent's [radius](Self::with_radius) has buried: a named place, a link, or all the ground.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The polygons as a graph, at their centres and with their numbers, to bake a table from.
    pub fn graph(&self) -> Result<Graph, Error> {
        let bytes = self.bake()?;
        let (mesh, mut graph) = (open(&bytes), Graph::new());
        let polygons = (0..mesh.polygon_count()).map(NodeId);
        polygons.clone().for_each(|it| _ = graph.add_node(mesh.centre(it).unwrap_or_default()));
        for from in polygons {
            let mut links = (0..mesh.link_count(from)).filter_map(|index| mesh.link(from, index));
            links.try_for_each(|(to, cost)| graph.link(from, to, cost))?;
        }
        graph.fingerprint = Some(mesh.fingerprint());
        Ok(graph)
    }

    /// For each edge that can be crossed backwards, the polygon that has it.
    fn owners(&self, polygons: &[Polygon]) -> HashMap<[u32; 2], u32> {
        let edges =
            polygons.iter().zip(0..).flat_map(|(it, at)| it.edges().map(move |edge| (edge, at)));
        edges.filter(|&([from, to], _)| !self.walls.contains(&[to, from])).collect()
    }
}

fn open(baked: &[u8]) -> NavMesh<'_> {
    NavMesh::open(baked).expect("what was just baked can be opened")
}
