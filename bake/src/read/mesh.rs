//! The mesh format, version 3, of the Shortest Path Lab's any-angle benchmarks.

use std::collections::HashSet;
use std::str::FromStr;

use nav_core::Point;

use crate::envelope::MAX_COUNT;
use crate::mesh::{Polygon, check_convex, point};
use crate::text::{Text, quote};
use crate::{Error, Mesh};

/// The most corners that a face may have.
const MAX_CORNERS: usize = 256;

struct Words<'a, I> {
    text: &'a Text,
    words: I,
    line: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Words<'a, I> {
    fn next<T: FromStr>(
        &mut self,
        what: &str,
        is_allowed: impl Fn(&T) -> bool,
    ) -> Result<T, Error> {
        let ended =
            || self.text.error_at_end(format!("the mesh is cut short: it ends before {what}"));
        let word;
        (self.line, word) = self.words.next().ok_or_else(ended)?;
        let wrong =
            || self.text.error(self.line, format!("expected {what}, found {}", quote(word)));
        word.parse().ok().filter(is_allowed).ok_or_else(wrong)
    }
}

struct Face {
    line: usize,
    is_open: bool,
    corners: Vec<u32>,
    /// Across the edge that ends at each corner.
    neighbours: Vec<i64>,
}

impl Face {
    fn edges(&self) -> impl Iterator<Item = ([u32; 2], i64)> {
        let befores = self.corners.iter().cycle().skip(self.corners.len() - 1);
        befores.zip(&self.corners).map(|(&a, &b)| [a, b]).zip(self.neighbours.iter().copied())
    }
}

pub(super) fn read(text: &Text) -> Result<Mesh, Error> {
    let words =
        text.lines().flat_map(|(line, all)| all.split_whitespace().map(move |it| (line, it)));
    let mut words = Words { text, words: words.skip(1), line: 1 };
    words.next("version 3 of the mesh format", |&version: &u32| version == 3)?;
    let [vertex_count, face_count] = ["vertices", "faces"].map(|things| {
        words
            .next(&format!("a number of {things} up to {MAX_COUNT}"), |&it: &usize| it <= MAX_COUNT)
    });
    let (vertex_count, face_count) = (vertex_count?, face_count?);

    let limit = f64::from(Point::MAX / Point::UNIT);
    let what = format!("a coordinate from -{limit} to {limit}");
    let mut coordinate = || words.next(&what, |it: &f64| it.abs() <= limit);
    let vertices = (0..vertex_count).map(|_| Ok(point([coordinate()?, coordinate()?])));
    let vertices: Vec<Point> = vertices.collect::<Result<_, Error>>()?;

    let corner_count = format!("a number of corners from 3 to {MAX_CORNERS}");
    let vertex = format!("a vertex from 1 to {vertex_count}");
    let neighbour = format!("a neighbour from -{face_count} to {face_count}");
    let mut faces = Vec::new();
    for _ in 0..face_count {
        let is_open = words.next("a face, which begins with 0 or 1", |&it: &u8| it <= 1)? == 1;
        let count = words.next(&corner_count, |it| (3..=MAX_CORNERS).contains(it))?;
        let corners = (0..count).map(|_| words.next(&vertex, |it| (1..=vertex_count).contains(it)));
        let corners = corners.map(|number| Ok(number? as u32 - 1)).collect::<Result<_, Error>>()?;
        let is_face = |it: &i64| it.unsigned_abs() <= face_count as u64;
        let neighbours =
            (0..count).map(|_| words.next(&neighbour, is_face)).collect::<Result<_, _>>()?;
        faces.push(Face { line: words.line, is_open, corners, neighbours });
    }
    if let Some((line, _)) = words.words.next() {
        return Err(text.error(line, format!("the mesh has more than its {face_count} faces")));
    }
    join(text, vertices, &faces)
}

fn join(text: &Text, vertices: Vec<Point>, faces: &[Face]) -> Result<Mesh, Error> {
    let (mut polygons, mut walls) = (Vec::new(), HashSet::new());
    for (number, face) in (1..).zip(faces).filter(|(_, face)| face.is_open) {
        let wrong = |why: &str| text.error(face.line, format!("face {number} {why}"));
        check_convex(&face.corners, &vertices).map_err(wrong)?;
        for ([from, to], neighbour) in face.edges() {
            match usize::try_from(neighbour - 1).map(|it| &faces[it]) {
                Ok(other) if other.edges().any(|(edge, _)| edge == [to, from]) => {}
                Ok(_) => {
                    return Err(wrong(&format!(
                        "shares no such edge with its neighbour {neighbour}"
                    )));
                }
                Err(_) => walls.extend([[from, to], [to, from]]),
            }
        }
        polygons.push(Polygon { corners: face.corners.clone(), floor: 0 });
    }
    Ok(Mesh { vertices, polygons, walls, ..Mesh::default() })
}
