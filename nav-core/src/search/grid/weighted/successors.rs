//! Which neighbours of a cell are worth an offer, given the way it was entered and the weights round it.
//!
//! It is the rule of [`canonical`](crate::space::canonical) with the weights put in: a neighbour is skipped if the parent
//! reaches it, round the cell, more cheaply, or as cheaply and by a straight last step. See Carlson and others, "Optimal
//! pathfinding on weighted grid maps", AAAI 2023.
//!
//! A cell that makes an offer to the one at its side also makes one to the diagonal beyond that. Otherwise each of the two
//! could leave it to the other, if the weights changed between their turns.

use super::{DIAGONAL, EXTRA, STRAIGHT};
use crate::geometry::Cell;
use crate::search::place::Place;

/// The turn that goes straight on. Bit `i` of a set of turns is `i` eighths clockwise.
pub(super) const AHEAD: u32 = 1;

/// All but the parent and the two cells beside it, which are cheaper to reach without this one.
const ONWARD: u32 = 0b1100_0111;

/// `allowed` has each turn that the walls allow.
#[cfg_attr(target_pointer_width = "64", inline(always))]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
pub(super) fn turns(place: Place, allowed: u32, weight: &impl Fn(Cell) -> u32) -> u32 {
    let (around, mut turns) = (place.around(), allowed & ONWARD);
    let cost = |length: u32, turn: u32| length.wrapping_mul(weight(around(turn).cell()));
    let are_allowed = |a: u32, b: u32| !allowed & (1 << a | 1 << b) == 0;
    let here = weight(place.cell());
    macro_rules! on_each_side {
        (|$half:ident, $across:ident, $back:ident| $body:expr) => {
            let ($half, $across, $back) = (1, 2, 3);
            $body;
            let ($half, $across, $back) = (7, 6, 5);
            $body;
        };
    }
    if place.is_diagonal() {
        let here = DIAGONAL.wrapping_mul(here);
        on_each_side!(|_half, across, back| if are_allowed(across, back) {
            let round = cost(STRAIGHT, back);
            if round <= here || round <= here.wrapping_add(cost(EXTRA, across)) {
                turns -= 1 << across;
            }
        });
    } else {
        let here = STRAIGHT.wrapping_mul(here);
        on_each_side!(|half, across, back| if are_allowed(across, back) {
            let side = cost(1, across);
            if EXTRA.wrapping_mul(side) < here {
                turns -= 1 << across;
                if are_allowed(half, half)
                    && DIAGONAL.wrapping_mul(side) <= here.wrapping_add(cost(EXTRA, half))
                {
                    turns -= 1 << half;
                }
            }
        });
    }
    turns
}
