//! Answers the queries, by any pathfinder or any table.

#![allow(dead_code, unused_imports, unused_variables)]

use nav_core::pathfind::*;
use nav_core::search::*;
use nav_core::space::SideView;
use nav_core::*;
use static_cell::ConstStaticCell;
use thimble_harness::Meter;

/// An operation is one query, with its route written out for an agent.
fn find_routes<W, R: Route>(
    meter: &mut Meter,
    (finder, start_credits): (&mut impl Pathfinder<W, Part = R::Part>, u32),
    world: &W,
    route: &mut R,
    queries: impl Iterator<Item = [Point; 2]>,
) {
    for [start, goal] in queries {
        let _ = meter.call(start_credits, || finder.start(world, start, goal));
        let answer = meter.finish(|budget| finder.write(world, route, budget));
        meter.answer(answer.map_or_else(|why| why as u32, |()| u32::MAX));
        while let Some(step) = route.peek_move() {
            meter.mix((step.to.x ^ step.to.y << 16) as u32);
            route.advance();
        }
    }
}

/// An operation is one move. Agents keep node numbers, so finding those is not timed.
fn follow<T: BakedTable>(meter: &mut Meter, table: &T, queries: impl Iterator<Item = [Point; 2]>) {
    for ends in queries {
        let [Some(mut at), Some(goal)] = ends.map(|end| table.node_at(end.cell())) else {
            continue;
        };
        while at != goal {
            let next = meter.call(T::NEXT_CREDITS, || NextMove::next(table, at, goal));
            meter.answer(next.map_or(u32::MAX, |node| node.0));
            at = next.unwrap_or(goal);
        }
    }
}

fn cell_at(&[x0, x1, y0, y1]: &[u8; 4]) -> Point {
    Cell::new(u16::from_le_bytes([x0, x1]), u16::from_le_bytes([y0, y1])).centre()
}

fn point_at(&[a, b, c, d, y @ ..]: &[u8; 8]) -> Point {
    Point { x: i32::from_le_bytes([a, b, c, d]), y: i32::from_le_bytes(y) }
}
