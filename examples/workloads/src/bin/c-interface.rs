//! The C interface, called as C would call it: A* across the keep, a plan and a game, each with callbacks.
//! An operation is one of those jobs.

#![no_std]
#![no_main]

use core::ffi::c_void;
use core::mem::{MaybeUninit, zeroed};
use core::ptr::null_mut;
use core::task::Poll;

use static_cell::ConstStaticCell;
use thimble_capi::budget::Budget;
use thimble_capi::domain::{Domain, Task};
use thimble_capi::game::{self, Game, MoveList};
use thimble_capi::status::{Status, THIMBLE_OK, THIMBLE_PENDING};
use thimble_capi::{astar, grid, minimax, planner};
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, baked, keep};

thimble_harness::workload!(run);

static MEMORY: ConstStaticCell<[u64; 700]> = ConstStaticCell::new([0; 700]);

fn run(meter: &mut Meter) {
    let (memory, size) = (MEMORY.take().as_mut_ptr().cast(), 8 * 700);
    // SAFETY: every pointer is to a live value of its type, and the jobs use the memory one after another.
    unsafe {
        meter.set_frame_credits(FRAME_CREDITS);
        let (bytes, mut level, mut search) = (baked!("keep.grid"), zeroed(), null_mut());
        check(grid::thimble_grid_open(&mut level, bytes.as_ptr(), bytes.len() as u32));
        check(astar::thimble_astar_init(&mut search, memory, size, keep::CELLS as u32, 256));
        for ends in keep::POSTS.windows(2) {
            check(astar::thimble_astar_start(search, &level, ends[0].into(), ends[1].into()));
            let found =
                finish(meter, |budget, it| astar::thimble_astar_step(search, &level, budget, it));
            meter.answer(found.cost);
        }

        meter.set_frame_credits(FRAME_CREDITS);
        let (context, mut plans) = (null_mut(), null_mut());
        let domain = Domain {
            context,
            methods: Some(methods),
            decompose: Some(decompose),
            apply: Some(apply),
            credits: 0,
        };
        check(planner::thimble_planner_init(&mut plans, memory, size, 4, 48, 24));
        for owed in 20..60_u32 {
            check(planner::thimble_planner_start(
                plans,
                (&raw const owed).cast(),
                &Task::default(),
            ));
            let plan = finish(meter, |budget, it| {
                planner::thimble_planner_step(plans, &domain, budget, it)
            });
            meter.answer(plan.length);
        }

        meter.set_frame_credits(FRAME_CREDITS);
        let (mut opponent, position) = (null_mut(), [20_u8, 0]);
        let rules = Game {
            side: Some(side),
            moves: Some(moves),
            play: Some(play),
            outcome: Some(outcome),
            ..zeroed()
        };
        check(minimax::thimble_minimax_init(&mut opponent, memory, size, 2, 12, 36, 0));
        check(minimax::thimble_minimax_start_fixed(opponent, position.as_ptr().cast(), 12));
        let best =
            finish(meter, |budget, it| minimax::thimble_minimax_step(opponent, &rules, budget, it));
        meter.answer(best.play + best.nodes);
    }
}

fn check(status: Status) {
    assert!(status == THIMBLE_OK);
}

/// Steps a job, whose answer is a `T`, with a budget as C keeps it.
fn finish<T>(meter: &mut Meter, mut step: impl FnMut(*mut Budget, *mut T) -> Status) -> T {
    let mut answer = MaybeUninit::uninit();
    check(meter.finish(|budget| {
        let mut lent = Budget { credits: budget.remaining() as i32 };
        let status = step(&mut lent, answer.as_mut_ptr());
        budget.charge((budget.remaining() as i32 - lent.credits) as u32);
        if status == THIMBLE_PENDING { Poll::Pending } else { Poll::Ready(status) }
    }));
    // SAFETY: a step that is done has written it.
    unsafe { answer.assume_init() }
}

// Task 0 pays what is owed in coins of 7 and 4, and any other task pays its own number.

unsafe extern "C" fn methods(_: *mut c_void, task: *const Task) -> u32 {
    // SAFETY: here and below, the library passes the pointers that its header describes.
    if unsafe { (*task).kind } == 0 { 2 } else { 0 }
}

unsafe extern "C" fn decompose(
    _: *mut c_void,
    owed: *const c_void,
    task: *const Task,
    method: u32,
    into: *mut Task,
) -> i32 {
    // SAFETY: as above.
    unsafe {
        into.cast::<[Task; 2]>()
            .write([Task { kind: if method == 0 { 7 } else { 4 }, ..*task }, *task]);
        if *owed.cast::<u32>() == 0 { 0 } else { 2 }
    }
}

unsafe extern "C" fn apply(_: *mut c_void, owed: *mut c_void, task: *const Task) -> u32 {
    // SAFETY: as above.
    let (owed, coin) = unsafe { (&mut *owed.cast::<u32>(), (*task).kind) };
    owed.checked_sub(coin.into()).map(|left| *owed = left).is_some().into()
}

// A position is some matches and whose turn it is. A move takes one to three, and the last wins.

unsafe extern "C" fn side(_: *mut c_void, position: *const c_void) -> u32 {
    // SAFETY: as above.
    unsafe { position.cast::<[u8; 2]>().read()[1].into() }
}

unsafe extern "C" fn moves(_: *mut c_void, position: *const c_void, list: *mut MoveList) {
    // SAFETY: as above.
    unsafe {
        (0..position.cast::<u8>().read().min(3))
            .for_each(|it| _ = game::thimble_move_list_push(list, u32::from(it) + 1))
    }
}

unsafe extern "C" fn play(_: *mut c_void, position: *mut c_void, taken: u32) {
    // SAFETY: as above.
    let [left, side] = unsafe { &mut *position.cast::<[u8; 2]>() };
    (*left, *side) = (*left - taken as u8, *side ^ 1);
}

unsafe extern "C" fn outcome(_: *mut c_void, position: *const c_void) -> u32 {
    // SAFETY: as above.
    match unsafe { position.cast::<[u8; 2]>().read() } {
        [0, 0] => game::THIMBLE_SECOND_WINS,
        [0, _] => game::THIMBLE_FIRST_WINS,
        _ => game::THIMBLE_GOING_ON,
    }
}
