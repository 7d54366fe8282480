//! The meter for a workload in C. `include/thimble_meter.h` says what each function does.

use core::ffi::{CStr, c_char, c_void};
use core::task::Poll;

use budget_core::Budget;

use crate::Meter;

/// `THIMBLE_PENDING`.
const PENDING: i32 = 1;

type Work = extern "C" fn(*mut c_void);

/// A `thimble_budget` is its credits.
type Job = extern "C" fn(*mut c_void, &mut i32) -> i32;

// A workload has one thread, which is all that touches these. The meter is taken out while it is in use.
static mut METER: Option<*mut Meter> = None;
static mut PLACE: &CStr = c"";

unsafe extern "C" {
    safe fn thimble_workload();
}

/// Runs C's `thimble_workload`.
pub fn run(meter: &mut Meter) {
    // SAFETY: see `METER`.
    unsafe { METER = Some(meter) };
    crate::board::construct_statics();
    thimble_workload();
}

/// The file and the line of the call that is being timed.
pub(crate) fn place() -> &'static str {
    // SAFETY: see `PLACE`.
    unsafe { PLACE }.to_str().unwrap_or("?")
}

#[inline(always)]
fn with_meter<T>(place: *const c_char, work: impl FnOnce(&mut Meter) -> T) -> T {
    // SAFETY: see `METER`. The header's macros give a string literal for the place.
    unsafe {
        if cfg!(feature = "profile") {
            PLACE = CStr::from_ptr(place);
        }
        let meter = (&raw mut METER)
            .replace(None)
            .unwrap_or_else(|| panic!("a timed function has called the meter"));
        let answer = work(&mut *meter);
        METER = Some(meter);
        answer
    }
}

#[inline(always)]
fn step(job: Job, context: *mut c_void, budget: &mut Budget) -> i32 {
    let mut left = budget.balance();
    let status = job(context, &mut left);
    *budget = Budget::from_balance(left);
    status
}

#[unsafe(no_mangle)]
extern "C" fn thimble_meter_set_frame_credits(credits: u32) {
    with_meter(c"".as_ptr(), |meter| meter.set_frame_credits(credits));
}

#[unsafe(no_mangle)]
extern "C" fn thimble_meter_end_frame() {
    with_meter(c"".as_ptr(), Meter::end_frame);
}

#[unsafe(no_mangle)]
extern "C" fn thimble_meter_answer(value: u32) {
    with_meter(c"".as_ptr(), |meter| meter.answer(value));
}

#[unsafe(no_mangle)]
extern "C" fn thimble_meter_mix(value: u32) {
    with_meter(c"".as_ptr(), |meter| meter.mix(value));
}

#[unsafe(no_mangle)]
extern "C" fn thimble_meter_call(
    credits: u32,
    work: Work,
    context: *mut c_void,
    place: *const c_char,
) {
    with_meter(place, |meter| meter.call(credits, || work(context)));
}

#[unsafe(no_mangle)]
extern "C" fn thimble_meter_finish(job: Job, context: *mut c_void, place: *const c_char) -> i32 {
    let step = |budget: &mut Budget| match step(job, context, budget) {
        PENDING => Poll::Pending,
        status => Poll::Ready(status),
    };
    with_meter(place, |meter| meter.finish(step))
}

#[unsafe(no_mangle)]
extern "C" fn thimble_meter_frame(job: Job, context: *mut c_void, place: *const c_char) -> i32 {
    with_meter(place, |meter| meter.frame(|budget| step(job, context, budget)))
}

#[unsafe(no_mangle)]
extern "C" fn thimble_meter_fail(file: *const c_char, line: u32) {
    // SAFETY: the header's macro gives a string literal.
    let file = unsafe { CStr::from_ptr(file) }.to_str().unwrap_or("?");
    panic!("THIMBLE_METER_ASSERT failed at {file}:{line}");
}
