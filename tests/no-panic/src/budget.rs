//! `budget-core`.

use core::convert::Infallible;
use core::task::Poll;

use budget_core::baked::Verifier;
use budget_core::{
    Budget, Clock, Deadline, Pace, Pacer, Probe, Queue, Scheduler, Ticket, Turn, Waitlist,
};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{ErrorType, OutputPin};

use crate::{any, copy, keep, own};

struct Hardware;

impl Clock for Hardware {
    const BITS: u32 = 24;

    fn now(&mut self) -> u32 {
        any()
    }
}

impl DelayNs for Hardware {
    fn delay_ns(&mut self, nanoseconds: u32) {
        keep(nanoseconds);
    }
}

impl ErrorType for Hardware {
    type Error = Infallible;
}

impl OutputPin for Hardware {
    fn set_low(&mut self) -> Result<(), Infallible> {
        any()
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        any()
    }
}

pub fn call_everything() {
    let ([hardware, delay], any_number) = (any::<[&mut Hardware; 2]>(), any::<u32>);
    let step = |_: &mut Budget| any::<Poll<()>>();
    call!(Budget: new(_), charge(_, _), spend(_, _), has_credit(_), remaining(_), overdraft(_),
        at_least_one_piece(_, step), with_allowance(_, _, step), eq(_, _));
    call!(Queue: new(), join(_, _), ask(_, _), leave(_, _));
    call!(Ticket: new(), is_in_line(_), is_before(_, _), follows(_, _));
    own::<Queue>();
    own::<Ticket>();
    budget_core::finish(step);
    call!(Deadline: after(hardware, _), has_passed(_, hardware), run(_, hardware, _, step));
    call!(Pacer: new(hardware, _, _), wait(_, hardware, delay));
    call!(Probe<Hardware>: new(_), during(_, any_number), take_error(_), into_pin(_));
    call!(Verifier: new(), verify(_), step(_, _, _), seal(_, _, _));

    let think = |turn: &mut Turn, budget: &mut Budget| {
        (*turn, *budget) = any();
        any()
    };
    call!(Pace: every(_), by_distance(_, _), with_priority(_, _));
    call!(Scheduler<40>: new(), set(_, _, _), remove(_, _), wake(_, _), begin_frame(_), step(_, _, think));
    call!(Waitlist<40>: new(), join(_, _), leave(_, _), contains(_, _), first(_));
    own::<Scheduler<40>>();
    own::<Waitlist<40>>();
    own::<Verifier>();
    copy::<Budget>();
    copy::<Deadline>();
    copy::<Pacer>();
    copy::<Turn>();
}
