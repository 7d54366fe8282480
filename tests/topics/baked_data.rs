//! The layouts of `docs/formats.md`.

use budget_core::baked::Verifier;
use nav_core::{
    BakedError, BakedGrid, BakedTable, Cell, Cost, IndexedTable, LinkKind, Point, Teleporter,
    Waypoints,
};
use thimble_bake::{Graph, Mesh, TableBaker, TableKind};
use thimble_tests::grids::draw;

fn pair_of_waypoints() -> Graph {
    let mut graph = Graph::new();
    let [a, b] = [Point { x: 1, y: -1 }, Point { x: 2, y: 3 }].map(|point| graph.add_node(point));
    graph.link(a, b, Cost(7)).unwrap();
    graph
}

fn section(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

fn words<const N: usize>(words: [u32; N]) -> Vec<u8> {
    words.map(u32::to_le_bytes).concat()
}

#[test]
fn each_spaces_layout_is_as_documented() {
    let (mut level, ..) = draw("#.");
    let (grid, graph) = (section(&level.bake_grid()), level.quadtree());
    let waypoints = section(&graph.graph().bake_waypoints().unwrap());
    let parts =
        [&grid[..], &waypoints, &section(&words([0, 1])), &section(&words([1 << 20])), &[1]];
    assert_eq!(graph.bake().unwrap()[20..], parts.concat());
    level.set_weight(Cell::new(1, 0), 9);
    let weighted = level.bake_weighted_grid();
    assert_eq!(weighted[44..], [&grid[24..], &section(&[1, 9])].concat());
    let fingerprint = crc32fast::hash(&[&grid[24..], &[9]].concat()).to_le_bytes();
    assert_eq!([&weighted[16..20], &weighted[40..44]], [fingerprint; 2]);

    let [a, b, c] = [(0, 0), (7, 0), (0, 7)].map(|(x, y)| Point { x, y });
    let mut mesh = Mesh::from_polygons([[a, b, c]]).unwrap();
    mesh.link(a, b, Cost(12), LinkKind::Jump);
    let edges = [0, 1, 2, 0].map(|vertex| [vertex, 0, 0xF0, 0xFF, 0xFF]);
    let parts = [
        words([0]),
        section(&words([0, 0, 7, 0, 0, 7, 0, 0, 7, 0])),
        section(&words([1 << 23, 4])),
        section(edges.as_flattened()),
        section(&[0, 0, 0, 3, 0, 0, 0, 0, 0, 4, 0, 0, 0, 1, 0, 0, 3]),
        words([0, 0, 3, 1, 1]),
        section(&words([0, 1])),
        section(&[0; 3]),
    ];
    assert_eq!(mesh.bake().unwrap()[20..], parts.concat());
}

#[test]
fn each_layout_is_as_documented() {
    let (level, ..) = draw("..#.. #....");
    let grid = level.bake_grid();
    assert_eq!((&grid[..4], &grid[8..16]), (&b"THMB"[..], &b"GR\x01\0\x21\0\0\0"[..]));
    assert_eq!(grid[20..], [5, 0, 2, 0, 0, 0, 0b110110, 0b111100, 0, 0, 0b11, 0b11, 0]);

    let rows = [0, 0, 0, 0, 0, 0b11011, 0b11110, 0, 0, 0, 0, 0];
    let columns = [0, 0, 0, 0, 0, 0b01, 0b11, 0b10, 0b11, 0b11, 0, 0, 0, 0, 0];
    assert_eq!(level.bake_bit_grid()[20..], [&grid[20..25], &rows, &columns].concat());

    // Two rooms of two cells, whose portals face each other.
    let (corridor, ..) = draw("....");
    let inner = corridor.bake_grid();
    let words = [1, 2, 1, 1, 2, 2, 2, 12, 1, 12].map(u32::to_le_bytes);
    let expected =
        [&[inner.len() as u8, 0, 0, 0, 1, 2, 0], &inner[..], &[0, 0, 1, 0], words.as_flattened()];
    let rooms = corridor.bake_rooms(2).unwrap();
    assert_eq!(rooms[56..], expected.concat());
    // A uniform terrain with no teleporters, and the box round each room with its digest.
    let digest = |x: u32| {
        let mixed = ((x + 1).wrapping_mul(0x9E37_79B1) ^ 12).wrapping_mul(0x85EB_CA6B);
        (mixed ^ mixed >> 15).wrapping_mul(0xC2B2_AE35)
    };
    let [first, second] = [0, 2].map(|x| digest(x).wrapping_add(digest(x + 1)));
    assert_eq!(rooms[20..56], self::words([1, 0, 24, 0, 1, first, 2, 3, second]));

    let graph = pair_of_waypoints();
    let nodes = [1, -1, 1, 2, 3, 1].map(i32::to_le_bytes);
    let waypoints = graph.bake_waypoints().unwrap();
    let rate = ((7_u32 << 24) / (12 * 4 + 5)).to_le_bytes();
    let links = section(&[1, 0, 0, 7, 0, 0, 0]);
    assert_eq!(waypoints[20..], [&rate[..], &section(nodes.as_flattened()), &links].concat());
    let table = graph.table(TableKind::Indexed).bake().unwrap().bytes;

    assert_eq!([&grid, &waypoints, &table].map(|bytes| Verifier::verify(bytes)), [Ok(()); 3]);
    assert_eq!(BakedGrid::open(&table).unwrap_err(), BakedError::WrongKind);
    let fingerprint = IndexedTable::open(&table).unwrap().fingerprint();
    assert_eq!(fingerprint, Waypoints::open(&waypoints).unwrap().fingerprint());
    assert_ne!(fingerprint, BakedGrid::open(&grid).unwrap().fingerprint());
}

#[test]
fn each_tables_layout_is_as_documented() {
    let body = |baker: TableBaker<'_>| baker.bake().unwrap().bytes.split_off(20);
    let (graph, nodes) = (pair_of_waypoints(), &[2, 0, 0, 0, 0, 0, 0][..]);
    assert_eq!(
        body(graph.table(TableKind::Matrix)),
        [nodes, &[0, 0, 1, 0, 255, 255, 1, 0]].concat()
    );
    let rows = [1, 1, 0, 0x0F, 0xFF, 1, 0, 0xFF, 0xFF];
    assert_eq!(body(graph.table(TableKind::Indexed)), [nodes, &rows].concat());
    let records =
        [[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [1, 0, 4, 0, 1, 0, 9, 0, 0, 0, 1, 0, 0]];
    let parts =
        [nodes, records.as_flattened(), &[17, 0, 0, 0], &[1, 0].repeat(17), &[1, 0, 0, 1, 0, 255]];
    assert_eq!(body(graph.table(TableKind::Compressed)), parts.concat());

    // One cell above another, and each an area.
    let (level, ..) = draw("#. #.");
    let (blocks, cells) =
        (&[2, 0, 2, 0, 2, 0, 0, 0, 0, 2, 1, 0, 2][..], &[1, 0, 0, 0, 1, 0, 1, 0][..]);
    let records =
        [[1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0], [1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0]];
    // The first node's move is to the node after itself, and the second's to the one above.
    let parts = [blocks, records.as_flattened(), &[0; 4], &[1, 0, 0b0010, 1, 0, 0b0001]];
    assert_eq!(body(level.table(TableKind::Compressed)), parts.concat());
    let (none, first) = (&[255, 0, 0].repeat(3)[..], &[0; 9][..]);
    let parts = [
        blocks,
        cells,
        &[0; 8],
        &[2, 0, 1, 0, 1, 0, 1, 0, 2, 0, 0, 0],
        &[0, 0, 1, 0, 2, 0],
        &[1, 0, 0, 0, 0, 0, 12, 0, 0, 0, 0, 1, 0, 0, 0, 12, 0, 0],
        &[none, first, first, none].concat(),
        &[0; 13],
        &[1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0],
        &[255, 255, 0, 0, 255, 255, 0, 0],
        &[0b1001, 0, 0, 0b0001, 0, 0],
        &[0, 0],
    ];
    assert_eq!(body(level.area_table(|cell| cell.y)), parts.concat());
}

#[test]
fn a_teleporter_in_a_table_is_as_documented() {
    let (mut level, start, goal) = draw("S#G");
    level.add_teleporter(Teleporter::new(start, goal, Cost(12)));
    let body = |kind| level.table(kind).bake().unwrap().bytes.split_off(20);
    // The moves say that three words of costs follow the cells: one teleporter, and no weights.
    let matrix = body(TableKind::Matrix);
    assert_eq!(
        (&matrix[6..10], &matrix[21..33]),
        (&[0x80, 3, 0, 0][..], &[1, 0, 0, 0, 0, 0, 1, 0, 12, 0, 0, 0][..])
    );
    // After the nodes and their records: two targets, and a run for each row.
    assert_eq!(body(TableKind::Compressed)[51..], [2, 0, 0, 0, 0, 0, 1, 0, 1, 0, 16, 1, 0, 255]);
    let area = body(TableKind::Area);
    assert_eq!(area[33..45], [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0]);
    assert!(area.ends_with(&[16, 0, 0, 0, 0]));
}
