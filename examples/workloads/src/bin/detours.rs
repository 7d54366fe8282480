//! Crowds cross the keep and the mansion with every fifth portal closed and one area patched. An
//! operation is one move, with its share of finding the ways round.

#![no_std]
#![no_main]

use nav_core::table::{Detours, PortalId};
use nav_core::{AreaTable, BakedTable, NextMove, NodeId, TableError};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, baked, tables};

thimble_harness::workload!(run);

type Job = Detours<1_024, 64>;

static DETOURS: ConstStaticCell<[Job; 2]> = ConstStaticCell::new([Job::new(), Job::new()]);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let levels = [baked!("keep.area"), baked!("mansion.area")];
    for (bytes, detours) in levels.into_iter().zip(DETOURS.take()) {
        let Ok(table) = AreaTable::open(bytes) else { panic!("not a table") };
        for portal in (0..table.portal_count()).step_by(5).map(PortalId) {
            assert!(meter.call(Job::CHANGE_CREDITS, || detours.close(&table, portal)).is_ok());
        }
        let area = table.area_of(NodeId(table.node_count() / 2));
        let inside = (0..table.node_count()).map(NodeId).filter(|&it| table.area_of(it) == area);
        for (count, node) in inside.step_by(2).enumerate().take(2 * Job::MAX_CUTS) {
            let change = meter.call(Job::CHANGE_CREDITS, || match count % 2 {
                0 => detours.cut(&table, node, NodeId(node.0 + 1)),
                _ => detours.block(&table, node),
            });
            assert!(change.is_ok());
        }
        for (mut at, goal) in tables::trips(40, table.node_count()) {
            while at != goal {
                match meter.call(Job::NEXT_CREDITS, || detours.on(&table).next(at, goal)) {
                    Err(TableError::NotReady) => {
                        assert!(meter.finish(|budget| detours.step(&table, budget)).is_ok());
                    }
                    next => at = tables::count(meter, next, goal),
                }
            }
        }
    }
}
