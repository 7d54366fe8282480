//! The yardstick for `reach`: the same moves by a flood as one would write it by hand, which cannot pause and gives no paths.

#![no_std]
#![no_main]

use nav_core::Cell;
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::skirmish::{self, CELLS, WIDTH};

thimble_harness::workload!(run);

static MEMORY: ConstStaticCell<([u8; CELLS], [[u8; 2]; 256])> =
    ConstStaticCell::new(([0; CELLS], [[0; 2]; 256]));

#[inline(never)]
fn flood(
    ground: &[u8; CELLS],
    from: Cell,
    points: u8,
    (costs, queue): &mut ([u8; CELLS], [[u8; 2]; 256]),
) {
    let (width, height) = (usize::from(WIDTH), CELLS / usize::from(WIDTH));
    costs.fill(u8::MAX);
    (costs[usize::from(from.y * WIDTH + from.x)], queue[0]) = (0, [from.x as u8, from.y as u8]);
    let (mut head, mut tail) = (0_u8, 1_u8);
    while head != tail {
        let [x, y] = queue[usize::from(head)].map(usize::from);
        let here = costs[y * width + x];
        head = head.wrapping_add(1);
        for (x, y) in [(x, y.wrapping_sub(1)), (x.wrapping_sub(1), y), (x + 1, y), (x, y + 1)] {
            if x < width && y < height && ground[y * width + x] > 0 {
                let cost = here + ground[y * width + x];
                if cost <= points && cost < costs[y * width + x] {
                    (costs[y * width + x], queue[usize::from(tail)]) = (cost, [x as u8, y as u8]);
                    tail = tail.wrapping_add(1);
                }
            }
        }
    }
}

fn run(meter: &mut Meter) {
    let (ground, memory) = (&skirmish::ground(), MEMORY.take());
    for (from, points) in skirmish::moves(ground) {
        meter.call(0, || flood(ground, from, points, memory));
        let cells = (0..).map(|at: u16| Cell::new(at % WIDTH, at / WIDTH)).zip(memory.0);
        skirmish::report(meter, cells.filter(|&(_, cost)| cost != u8::MAX));
        meter.end_frame();
    }
}
