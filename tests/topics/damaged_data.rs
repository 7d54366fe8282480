//! Baked data that is not what it should be. `tests/fuzz` goes further with the same readers.

use budget_core::baked::{HEADER_BYTES, Verifier};
use nav_core::{BakedError, Cost, LinkKind, Moves, Teleporter};
use proptest::prelude::*;
use proptest::sample::Index;
use thimble_tests::graphs::random_graph;
use thimble_tests::grids::{draw, random_query};
use thimble_tests::readers::READERS;
use thimble_tests::tables::{self, KINDS};

#[test]
fn each_way_of_being_wrong_is_refused_by_name() {
    let (level, ..) = draw("..#.. ..... .#...");
    let others = [draw("..#.. ..... ..#..").0, level.clone().with_moves(Moves::Four)];
    for (at, kind) in KINDS.into_iter().enumerate() {
        let bytes = level.table(kind).bake().unwrap().bytes;
        let refusal = |bytes: &[u8]| tables::open(kind, bytes, level.fingerprint()).unwrap_err();
        let with = |at: usize, byte: u8| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
        assert!((0..bytes.len()).all(|length| refusal(&bytes[..length]) == BakedError::CutShort));
        assert_eq!(refusal(b"type octile\nheight 3\nwidth 5\n"), BakedError::NotBaked);
        assert_eq!(refusal(&level.bake_grid()), BakedError::WrongKind);
        assert_eq!(
            refusal(&level.table(KINDS[(at + 1) % 4]).bake().unwrap().bytes),
            BakedError::WrongKind
        );
        assert_eq!(refusal(&with(10, 3)), BakedError::NewerVersion);
        assert_eq!(refusal(&with(HEADER_BYTES + 1, 1)), BakedError::Corrupt);
        for other in &others {
            assert_eq!(refusal(&other.table(kind).bake().unwrap().bytes), BakedError::WrongLevel);
        }
        assert_eq!(Verifier::verify(&bytes), Ok(()));
        for (at, byte) in bytes.iter().enumerate().skip(HEADER_BYTES) {
            assert_eq!(Verifier::verify(&with(at, byte ^ 1)), Err(BakedError::Corrupt));
        }
    }
}

proptest! {
    #![proptest_config(thimble_tests::seeded(120))]

    #[test]
    fn mutated_bytes_cause_no_panic_and_no_endless_walk(
        (level, from, to) in random_query(),
        links in random_graph(30),
        mutants in prop::collection::vec(prop::collection::vec(any::<(Index, u8, u8)>(), 1..40), 12),
    ) {
        let (plain, mut linked) = (level.clone().with_moves(Moves::default()), level.clone());
        linked.add_teleporter(Teleporter::new(from, to, Cost(5)));
        let (graph, mut mesh) = (links.graph(), plain.mesh().unwrap());
        mesh.link(to.centre(), from.centre(), Cost(1), LinkKind::Jump);
        let mut gated = plain.clone();
        gated.add_door([from.neighbour(nav_core::Direction::East)]);
        let hexagons = level.clone().with_hexagons(nav_core::Stagger::EvenColumns);
        let grids = [level.bake_grid(), level.bake_bit_grid(), level.bake_weighted_grid(), hexagons.bake_grid(), hexagons.bake_weighted_grid()];
        let spaces = [level.bake_rooms(4), graph.bake_waypoints(), plain.quadtree().bake(), plain.platform_graph(2, 3).bake(), mesh.bake(), gated.labels().bake()];
        let tables = KINDS.into_iter().flat_map(|kind| [linked.table(kind), graph.table(kind)]);
        let tables = tables.chain([level.area_table(|cell| (cell.x / 3, cell.y / 3))]);
        let all = grids.into_iter().chain(spaces.map(Result::unwrap)).chain(tables.map(|it| it.bake().unwrap().bytes));
        for whole in all.chain([include_bytes!("../released/baked/HD1.bin").into()]) {
            let (_, read) = READERS.iter().find(|(kind, _)| kind.as_bytes() == &whole[8..10]).unwrap();
            for edits in &mutants {
                let mut bytes = whole.clone();
                for &(at, byte, style) in edits {
                    // Half of them fall in the first sections, which are the small ones.
                    let body = &mut bytes[HEADER_BYTES..];
                    let reach = body.len().div_ceil(1 + usize::from(style % 2) * 7);
                    body[at.index(reach)] = [byte, byte % 4, 0, 255][usize::from(style / 2 % 4)];
                    // Heavy damage is mostly refused at once, so some is light.
                    if style == edits[0].2 {
                        read(&bytes, from, to);
                    }
                }
                read(&bytes, from, to);
            }
        }
    }
}
