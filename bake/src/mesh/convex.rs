//! Keeps polygons convex and of few corners: checks them, splits them and merges them.

use std::cmp::Reverse;
use std::collections::HashMap;

use nav_core::{NavMesh, Point};

/// Triangles are merged up to so many corners. More would save few nodes, and slow each down.
const MERGED_CORNERS: usize = 6;

/// Twice a triangle's area.
pub(super) fn area([a, b, c]: [Point; 3]) -> i64 {
    let span = |to: Point| (i64::from(to.x) - i64::from(a.x), i64::from(to.y) - i64::from(a.y));
    let ((bx, by), (cx, cy)) = (span(b), span(c));
    bx.wrapping_mul(cy).wrapping_sub(by.wrapping_mul(cx))
}

/// Twice a polygon's area.
pub(super) fn area_of(corners: &[u32], vertices: &[Point]) -> i64 {
    let fan = corners.array_windows().map(|&[b, c]| [corners[0], b, c]);
    fan.map(|it| area(it.map(|it| vertices[it as usize]))).fold(0, i64::wrapping_add)
}

/// The corner at an index, between the two beside it.
fn bend(corners: &[u32], at: usize, vertices: &[Point]) -> [Point; 3] {
    [at + corners.len() - 1, at, at + 1].map(|it| vertices[corners[it % corners.len()] as usize])
}

/// Refuses a polygon that is wrong by more than rounding its corners could explain.
pub(crate) fn check_convex(corners: &[u32], vertices: &[Point]) -> Result<(), &'static str> {
    let points = || corners.iter().map(|&corner| vertices[corner as usize]);
    if corners.len() < 3 {
        return Err("has fewer than 3 corners");
    } else if points().any(|it| it.x.unsigned_abs().max(it.y.unsigned_abs()) > Point::MAX as u32) {
        return Err("is more than 32768 units from the origin");
    }
    let is_outside = |at| {
        let [_, from, to] = bend(corners, at, vertices);
        let slack = |it: Point| 2 * i64::from(from.distance(to) + from.distance(it) + 1);
        points().any(|it| area([from, to, it]) < -slack(it))
    };
    match (0..corners.len()).any(is_outside) {
        true if area_of(corners, vertices) < 0 => {
            Err("runs clockwise; its corners must run anticlockwise")
        }
        true => Err("is not convex"),
        false => Ok(()),
    }
}

/// Cuts a polygon that has too many corners, or that rounding has left with a dent.
pub(super) fn split(corners: &[u32], vertices: &[Point]) -> Vec<Vec<u32>> {
    let (mut done, mut waiting) = (Vec::new(), vec![corners.to_vec()]);
    while let Some(mut corners) = waiting.pop() {
        let turns = (0..corners.len()).map(|at| (area(bend(&corners, at, vertices)), at));
        let (turn, flattest) = turns.min().unwrap_or_default();
        if corners.len() == 3 || turn >= 0 && corners.len() <= NavMesh::MAX_CORNERS {
            done.push(corners);
            continue;
        }
        corners.rotate_left(flattest);
        let (whole, mut part) = (area_of(&corners, vertices), 0);
        let cuts = (2..corners.len() - 1).map(|end| {
            part += area_of(&[corners[0], corners[end - 1], corners[end]], vertices);
            (part.min(whole - part), end)
        });
        let (_, end) = cuts.max().unwrap_or_default();
        waiting.extend([[&corners[end..], &corners[..1]].concat(), corners[..=end].to_vec()]);
    }
    done
}

/// Merges triangles across the edges that `may_go`, longest first, wherever that leaves them convex
/// (Hertel and Mehlhorn, 1983).
pub(super) fn merge(
    triangles: Vec<[u32; 3]>,
    vertices: &[Point],
    may_go: impl Fn([u32; 2]) -> bool,
) -> Vec<Vec<u32>> {
    let edges = triangles.iter().enumerate();
    let edges = edges.flat_map(|(at, &[a, b, c])| [[a, b], [b, c], [c, a]].map(|edge| (edge, at)));
    let mut owners = HashMap::<_, _>::from_iter(edges);
    let is_inner = |&[a, b]: &[u32; 2]| a < b && owners.contains_key(&[b, a]) && may_go([a, b]);
    let mut inner = Vec::from_iter(owners.keys().copied().filter(is_inner));
    inner.sort_by_cached_key(|&[a, b]| {
        (Reverse(vertices[a as usize].distance(vertices[b as usize])), a, b)
    });
    let mut polygons = Vec::from_iter(triangles.into_iter().map(Vec::from));
    for [a, b] in inner {
        let (kept, taken) = (owners[&[a, b]], owners[&[b, a]]);
        let from = |polygon: &[u32], first| {
            let ring = polygon.iter().cycle().skip_while(|&&corner| corner != first);
            Vec::from_iter(ring.take(polygon.len() - 1).copied())
        };
        let merged = [from(&polygons[kept], b), from(&polygons[taken], a)].concat();
        let is_convex = (0..merged.len()).all(|at| area(bend(&merged, at, vertices)) > 0);
        if is_convex && merged.len() <= MERGED_CORNERS && kept != taken {
            let afters = merged.iter().cycle().skip(1);
            owners.extend(merged.iter().zip(afters).map(|(&from, &to)| ([from, to], kept)));
            (polygons[kept], polygons[taken]) = (merged, Vec::new());
        }
    }
    polygons.retain(|polygon| !polygon.is_empty());
    polygons
}
