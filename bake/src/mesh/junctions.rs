//! Joins polygons that share only a part of an edge, by giving each the other's corners on it.

use std::collections::BTreeSet;

use nav_core::Point;

use super::{Mesh, convex};

impl Mesh {
    pub(super) fn split_junctions(&mut self) {
        let (owners, vertices) = (self.owners(&self.polygons), &self.vertices);
        let is_loose = |&[from, to]: &[u32; 2]| !owners.contains_key(&[to, from]);
        let loose = Vec::from_iter(self.polygons.iter().flat_map(|it| it.edges()).filter(is_loose));
        let at = |vertex: u32| vertices[vertex as usize];
        // The ends of the loose edges, by column and by row.
        let axes: [fn(Point) -> i32; 2] = [|it| it.x, |it| it.y];
        let sorted = axes
            .map(|axis| BTreeSet::from_iter(loose.iter().flatten().map(|&it| (axis(at(it)), it))));
        let inside = |edge: [u32; 2]| {
            let [from, to] = edge.map(at);
            // The narrower band holds fewer.
            let narrow = usize::from(from.y.abs_diff(to.y) < from.x.abs_diff(to.x));
            let [a, b] = [from, to].map(axes[narrow]);
            let band = sorted[narrow].range((a.min(b) - 1, 0)..=(a.max(b) + 1, u32::MAX));
            let mut found = Vec::from_iter(
                band.filter_map(|&(_, it)| Some((place_on([from, to], at(it))?, it))),
            );
            found.sort_unstable();
            found.into_iter().map(|(_, vertex)| vertex)
        };
        for polygon in &mut self.polygons {
            let mut corners = Vec::new();
            for edge in polygon.edges() {
                corners.push(edge[0]);
                if is_loose(&edge) {
                    let is_new = |it: &u32| !polygon.corners.contains(it) && !corners.contains(it);
                    corners.extend(Vec::from_iter(inside(edge).filter(is_new)));
                }
            }
            polygon.corners = corners;
        }
    }
}

/// A number that grows along an edge, if a point lies between its ends, and no further off it than rounding to
/// 256ths could have left it.
fn place_on([from, to]: [Point; 2], point: Point) -> Option<i64> {
    let dot =
        |a: Point, b: Point| i64::from(a.x) * i64::from(b.x) + i64::from(a.y) * i64::from(b.y);
    let (span, place) = (to - from, dot(point - from, to - from));
    // Along a row or a column there is no rounding, and a gap is meant.
    let slack = if span.x == 0 || span.y == 0 {
        0
    } else {
        i64::from(span.x.abs()) + i64::from(span.y.abs())
    };
    (0 < place && place < dot(span, span) && convex::area([from, to, point]).abs() <= slack)
        .then_some(place)
}
