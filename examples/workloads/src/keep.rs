//! `levels/keep.map`: halls, corridors, a rocky moat and a sealed vault.

use nav_core::{BakedGrid, Cell, Found, NavMesh, Overlay, Point, SearchError};
use thimble_harness::Meter;

/// The level's columns.
pub const WIDTH: u16 = 64;

/// Its cells.
pub const CELLS: usize = WIDTH as usize * 48;

/// Places that can all reach each other.
pub const POSTS: [Cell; 6] = [
    Cell::new(2, 2),
    Cell::new(61, 2),
    Cell::new(21, 18),
    Cell::new(43, 38),
    Cell::new(0, 47),
    Cell::new(63, 44),
];

/// A place that they cannot.
pub const VAULT: Cell = Cell::new(54, 33);

/// Doorways that can all be shut without parting the posts.
pub const DOORS: [Cell; 3] = [Cell::new(14, 4), Cell::new(15, 4), Cell::new(6, 28)];

/// The level, baked.
#[inline]
pub fn grid() -> BakedGrid<'static> {
    let Ok(level) = BakedGrid::open(crate::baked!("keep.grid")) else { panic!("not a grid") };
    level
}

/// Each cell's weight, from 1 to 5.
#[inline]
pub fn mud() -> impl Fn(Cell) -> u8 + Copy {
    let weights = crate::baked!("keep.mud");
    move |cell| weights.get(usize::from(cell.y * WIDTH + cell.x)).copied().unwrap_or(1)
}

/// Each post with the next, which is a trip across most of the level.
pub fn round() -> impl Iterator<Item = (Cell, Cell)> {
    POSTS.into_iter().zip(POSTS.into_iter().cycle().skip(1))
}

/// Shuts the doors.
pub fn shut_doors<const EDITS: usize>(meter: &mut Meter, overlay: &mut Overlay<EDITS>) {
    for door in DOORS {
        assert!(meter.call(1_200, || overlay.block(door)).is_ok());
    }
}

/// Counts a search's answer, and returns whether it is a route.
pub fn report<N>(meter: &mut Meter, answer: Result<Found<N>, SearchError>) -> bool {
    meter.answer(answer.as_ref().map_or_else(|&why| why as u32, |found| found.cost.0));
    answer.is_ok()
}

/// Adds cells to the checksum.
pub fn mix(meter: &mut Meter, cells: impl IntoIterator<Item = Cell>) {
    cells.into_iter().for_each(|cell| meter.mix(u32::from(cell.y) << 16 | u32::from(cell.x)));
}

/// Adds a point to the checksum.
pub fn mix_point(meter: &mut Meter, point: Point) {
    meter.mix((point.x ^ point.y << 16) as u32);
}

/// The level as a mesh: of its outlines, and for an agent of radius 0.4.
#[inline]
pub fn meshes() -> [NavMesh<'static>; 2] {
    [crate::baked!("keep.mesh"), crate::baked!("keep.round")].map(|bytes| {
        let Ok(mesh) = NavMesh::open(bytes) else { panic!("not a mesh") };
        mesh
    })
}
