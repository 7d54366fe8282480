//! Tables that are not what they should be.

use budget_core::baked::{HEADER_BYTES, Verifier};
use nav_core::table::{Detours, PortalId};
use nav_core::{BakedError, Cell, Moves, NextMove, NodeId};
use proptest::prelude::*;
use proptest::sample::Index;
use thimble_tests::graphs::random_graph;
use thimble_tests::grids::{draw, random_query};
use thimble_tests::jobs::run_sliced;
use thimble_tests::tables::{self, Any, KINDS};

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
        assert_eq!(refusal(&with(10, 2)), BakedError::NewerVersion);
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

/// Far more than a route of distinct two-byte nodes and one turn of its circle.
const ENDLESS: usize = 400_000;

fn check_ends(table: &(impl NextMove<NodeId> + NextMove<Cell>), from: NodeId, to: NodeId) {
    assert!(table.route(from, to).take(ENDLESS).count() < ENDLESS);
    let [from, to] = [from, to].map(|NodeId(node)| Cell::new(node as u16 % 7, node as u16 / 7));
    assert!(table.route(from, to).take(ENDLESS).count() < ENDLESS);
}

proptest! {
    #![proptest_config(thimble_tests::seeded(120))]

    #[test]
    fn mutated_bytes_cause_no_panic_and_no_endless_walk(
        (level, ..) in random_query(),
        links in random_graph(30),
        mutants in prop::collection::vec(prop::collection::vec(any::<(Index, u8, u8)>(), 1..40), 12),
    ) {
        let graph = links.graph();
        let bakers = KINDS.into_iter().flat_map(|kind| {
            [(kind, level.table(kind), level.fingerprint()), (kind, graph.table(kind), graph.fingerprint())]
        });
        let squares = (KINDS[2], level.area_table(|cell| (cell.x / 3, cell.y / 3)), level.fingerprint());
        for (kind, baker, fingerprint) in bakers.chain([squares]) {
            let whole = baker.bake().unwrap().bytes;
            for edits in &mutants {
                let mut bytes = whole.clone();
                for &(at, byte, style) in edits {
                    // Half of them fall in the first sections, which are the small ones.
                    let body = &mut bytes[HEADER_BYTES..];
                    let reach = body.len().div_ceil(1 + usize::from(style % 2) * 7);
                    body[at.index(reach)] = [byte, byte % 4, 0, 255][usize::from(style / 2 % 4)];
                }
                let Ok(table) = tables::open(kind, &bytes, fingerprint) else { continue };
                let trips = || edits.iter().map(|edit| (NodeId(edit.0.index(50) as u32), NodeId((edit.1 % 32).into())));
                trips().for_each(|(from, to)| check_ends(&table, from, to));

                let Any::Area(table) = table else { continue };
                let mut detours = Detours::<1_024, 64>::new();
                for (from, to) in trips().take(6) {
                    let _ = (table.portal_between(from, to), detours.close(&table, PortalId(to.0 / 4)));
                    let _ = (detours.block(&table, NodeId(to.0 + 1)), detours.on(&table).next(from, to));
                    let _ = run_sliced(&[10_000], |budget| detours.step(&table, budget));
                    let _ = detours.find(&table, to, from);
                    check_ends(&detours.on(&table), from, to);
                }
            }
        }
    }
}
