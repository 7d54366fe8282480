//! Writes the bytes of a [`NavMesh`].

use nav_core::space::{Locator, Spot};
use nav_core::{Cost, NavMesh, Point};

use super::{MAX_COUNT, Mesh, Polygon, convex, open};
use crate::Error;
use crate::envelope::{self, section};

/// How far off the mesh rounding may have left the end of a link, in 256ths.
pub(super) const SNAP: u32 = 2;

const NONE: u32 = MAX_COUNT as u32 + 1;

/// A link whose ends have been found.
struct Anchored {
    polygons: [u32; 2],
    points: [Point; 2],
    length: u32,
    kind: u8,
}

impl Mesh {
    /// The bytes of a [`NavMesh`]. A polygon keeps its number, but one of more than
    /// [`MAX_CORNERS`](NavMesh::MAX_CORNERS) is split, and its other parts come last.
    pub fn bake(&self) -> Result<Vec<u8>, Error> {
        let (mut polygons, mut others) = (Vec::new(), Vec::new());
        for &Polygon { ref corners, floor } in &self.polygons {
            let parts = convex::split(corners, &self.vertices).into_iter();
            let mut parts = parts.map(|corners| Polygon { corners, floor });
            polygons.extend(parts.next());
            others.extend(parts);
        }
        polygons.extend(others);
        let bare = self.write(&polygons, &[])?;
        let mut links = Vec::new();
        for link in &self.links {
            let [from, to] = link.ends.map(|spot @ Spot { point, floor }| {
                let [x, y] = [point.x, point.y].map(|at| f64::from(at) / f64::from(Point::UNIT));
                let off = || {
                    Error::Invalid(format!(
                        "a link ends at {x},{y} on floor {floor}, which is off the mesh"
                    ))
                };
                Locator::find(&open(&bare), spot, SNAP).ok_or_else(off)
            });
            let (ends, cost) = ([from?, to?], u64::from(link.cost.0));
            let length = (cost * Point::UNIT as u64).div_ceil(Cost::STRAIGHT.0.into());
            links.push(Anchored {
                polygons: ends.map(|end| end.polygon.0),
                points: ends.map(|end| end.spot.point),
                length: length.try_into().unwrap_or(u32::MAX),
                kind: link.kind as u8,
            });
        }
        links.sort_by_key(|link| link.polygons[0]);
        if links.is_empty() { Ok(bare) } else { self.write(&polygons, &links) }
    }

    fn write(&self, polygons: &[Polygon], links: &[Anchored]) -> Result<Vec<u8>, Error> {
        let (owners, mut numbers) = (self.owners(polygons), vec![NONE; self.vertices.len()]);
        let (mut vertices, mut firsts, mut edges) = (Vec::new(), Vec::new(), Vec::new());
        for (index, polygon) in (0..).zip(polygons) {
            let has_links = links.binary_search_by_key(&index, |link| link.polygons[0]).is_ok();
            firsts.push(
                edges.len() as u32 | u32::from(has_links) << 23 | u32::from(polygon.floor) << 24,
            );
            let across = |[from, to]: [u32; 2]| (from, owners.get(&[to, from]).copied());
            for (corner, across) in polygon.edges().map(across).chain([(polygon.corners[0], None)])
            {
                let number = &mut numbers[corner as usize];
                if *number == NONE {
                    *number = vertices.len() as u32;
                    vertices.push(self.vertices[corner as usize]);
                }
                edges.push(u64::from(*number) | u64::from(across.unwrap_or(NONE)) << 20);
            }
        }
        firsts.push(edges.len() as u32);
        let first_end = vertices.len() as u32;
        vertices.extend(links.iter().flat_map(|link| link.points));
        for (what, count, most) in [
            ("vertices", vertices.len(), MAX_COUNT),
            ("polygons", polygons.len(), MAX_COUNT),
            ("edges", edges.len(), (1 << 23) - 1),
        ] {
            if count > most {
                return Err(Error::Invalid(format!(
                    "the mesh has {count} {what}; at most {most} can be baked"
                )));
            }
        }
        let is_shortcut = |link: &Anchored| link.length < link.points[0].distance(link.points[1]);
        let mut body = u32::from(links.iter().any(is_shortcut)).to_le_bytes().to_vec();
        section(&mut body, vertices.iter().flat_map(|it| [it.x, it.y]).flat_map(i32::to_le_bytes));
        section(&mut body, firsts.into_iter().flat_map(u32::to_le_bytes));
        section(
            &mut body,
            edges.into_iter().flat_map(|edge| edge.to_le_bytes().into_iter().take(5)),
        );
        section(
            &mut body,
            links.iter().zip((first_end..).step_by(2)).flat_map(|(link, vertex)| {
                let ends = [link.polygons[0], vertex, link.polygons[1], vertex + 1].into_iter();
                ends.flat_map(three_bytes).chain(link.length.to_le_bytes()).chain([link.kind])
            }),
        );
        self.write_index(polygons, &mut body);
        Ok(envelope::seal(NavMesh::LAYOUT, envelope::fingerprint(&body), &body))
    }

    /// Lays squares over the mesh, about one for each two polygons, and lists what touches each.
    fn write_index(&self, polygons: &[Polygon], body: &mut Vec<u8>) {
        let points =
            |it: &Polygon| Vec::from_iter(it.corners.iter().map(|&it| self.vertices[it as usize]));
        let [origin, far] = bounds(&Vec::from_iter(polygons.iter().flat_map(points)));
        let square = |at: Point, shift: u32| {
            [at.x - origin.x, at.y - origin.y].map(|it| (it >> shift) as usize)
        };
        let is_coarse = |&shift: &u32| {
            let [columns, rows] = square(far, shift).map(|last| last + 1);
            columns.max(rows) <= 1 << 15 && columns * rows <= polygons.len().div_ceil(2).max(1)
        };
        let shift = (0..30).find(is_coarse).unwrap_or(30);
        let [columns, rows] = square(far, shift).map(|last| last + 1);
        let mut squares = vec![Vec::new(); columns * rows];
        for (index, polygon) in (0..).zip(polygons) {
            let (corners, is_flat) =
                (points(polygon), convex::area_of(&polygon.corners, &self.vertices) <= 0);
            let [[left, top], [right, bottom]] = bounds(&corners).map(|at| square(at, shift));
            for (column, row) in
                (top..=bottom).flat_map(|row| (left..=right).map(move |it| (it, row)))
            {
                let posts = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| Point {
                    x: origin.x + ((column + x) << shift) as i32,
                    y: origin.y + ((row + y) << shift) as i32,
                });
                let mut edges = corners.iter().zip(corners.iter().cycle().skip(1));
                if is_flat
                    || edges.all(|(&a, &b)| posts.iter().any(|&it| convex::area([a, b, it]) >= 0))
                {
                    squares[row * columns + column].push(index);
                }
            }
        }
        body.extend(
            [origin.x, origin.y, shift as i32, columns as i32, rows as i32]
                .map(i32::to_le_bytes)
                .as_flattened(),
        );
        let ends = squares.iter().scan(0, |end, square| {
            *end += square.len() as u32;
            Some(*end)
        });
        section(body, [0].into_iter().chain(ends).flat_map(u32::to_le_bytes));
        section(body, squares.into_iter().flatten().flat_map(three_bytes));
    }
}

fn three_bytes(number: u32) -> [u8; 3] {
    let [low @ .., _] = number.to_le_bytes();
    low
}

/// The least and the greatest corner of the box round some points.
fn bounds(points: &[Point]) -> [Point; 2] {
    [i32::min, i32::max].map(|pick| {
        let picked =
            points.iter().copied().reduce(|a, b| Point { x: pick(a.x, b.x), y: pick(a.y, b.y) });
        picked.unwrap_or_default()
    })
}
