//! Fills outlines with convex polygons, by way of a constrained Delaunay triangulation.

use std::collections::{HashMap, HashSet};

use nav_core::Point;
use spade::{ConstrainedDelaunayTriangulation, Point2, PositionInTriangulation, Triangulation};

use super::{MAX_COUNT, Mesh, Polygon, convex};
use crate::Error;

type Triangles = ConstrainedDelaunayTriangulation<Point2<f64>>;

fn position(point: Point) -> Point2<f64> {
    Point2::new(point.x.into(), point.y.into())
}

fn failed(why: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("the level's outlines cannot be triangulated: {why}"))
}

impl Mesh {
    /// Adds the ground that these walls close in. They make closed loops, and meet only at their ends.
    pub(super) fn fill(&mut self, walls: &[[Point; 2]], floor: u8) -> Result<(), Error> {
        if walls.len() > MAX_COUNT {
            let count = walls.len();
            return Err(Error::Invalid(format!(
                "the level's outlines have {count} corners; a mesh has at most {MAX_COUNT}"
            )));
        }
        let (mut numbers, mut points) = (HashMap::new(), Vec::new());
        let mut number = |at: Point| {
            *numbers.entry(at).or_insert_with(|| {
                points.push(position(at));
                points.len() - 1
            })
        };
        let edges = Vec::from_iter(walls.iter().map(|wall| wall.map(&mut number)));
        let mut is_sound = true;
        let plain =
            Triangles::try_bulk_load_cdt(points, edges, |_| is_sound = false).map_err(failed)?;
        is_sound.then_some(()).ok_or_else(|| failed("two of them cross"))?;
        let inside = inside(&plain);

        let mut seamed = plain.clone();
        for (_, seam) in self.seams.iter().filter(|seam| seam.0 == floor) {
            let [from, to] = seam.map(|end| seamed.insert(position(end)));
            seamed.add_constraint_and_split(from.map_err(failed)?, to.map_err(failed)?, |it| it);
        }
        // With no seams the faces are the same, and need not be looked for.
        let is_inside = |face: usize, centre| match self.seams.is_empty() {
            true => inside[face],
            false => match plain.locate(centre) {
                PositionInTriangulation::OnFace(face) => inside[face.index()],
                PositionInTriangulation::OnEdge(edge) => {
                    inside[plain.directed_edge(edge).face().index()]
                }
                _ => false,
            },
        };
        let first = self.vertices.len();
        let number = |vertex: usize| (first + vertex) as u32;
        let triangles = seamed.inner_faces().filter(|face| is_inside(face.index(), face.center()));
        let triangles =
            triangles.map(|face| face.vertices().map(|it| number(it.fix().index()))).collect();
        let fixed = seamed.undirected_edges().filter(|edge| edge.is_constraint_edge());
        let fixed = HashSet::<_>::from_iter(
            fixed.map(|it| it.vertices().map(|it| number(it.fix().index()))),
        );
        let rounded = |at: Point2<f64>| Point { x: at.x.round() as i32, y: at.y.round() as i32 };
        self.vertices.extend(seamed.vertices().map(|vertex| rounded(vertex.position())));
        let may_go = |[a, b]: [u32; 2]| !fixed.contains(&[a, b]) && !fixed.contains(&[b, a]);
        let polygons = convex::merge(triangles, &self.vertices, may_go);
        self.polygons.extend(polygons.into_iter().map(|corners| Polygon { corners, floor }));
        Ok(())
    }
}

/// For each face, whether it lies an odd number of walls in from the outside.
fn inside(triangles: &Triangles) -> Vec<bool> {
    let mut inside = vec![None; triangles.num_all_faces()];
    let hull = triangles.convex_hull().flat_map(|edge| [edge, edge.rev()]);
    let mut waiting = Vec::from_iter(hull.map(|edge| (edge, false)));
    while let Some((edge, was_inside)) = waiting.pop() {
        let Some(face) = edge.face().as_inner() else { continue };
        if inside[face.index()].is_none() {
            let is_inside = was_inside != edge.is_constraint_edge();
            inside[face.index()] = Some(is_inside);
            waiting.extend(face.adjacent_edges().map(|edge| (edge.rev(), is_inside)));
        }
    }
    inside.into_iter().map(|it| it == Some(true)).collect()
}
