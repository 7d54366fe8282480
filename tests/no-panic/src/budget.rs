//! `budget-core`.

use core::convert::Infallible;
use core::task::Poll;

use budget_core::baked::{Envelope, Verifier};
use budget_core::{Budget, Clock, Deadline, Pacer, Probe};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{ErrorType, OutputPin};

use crate::{any, keep};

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
    let budget: &mut Budget = any();
    budget.charge(any());
    keep((Budget::new(any()), budget.spend(any()), budget.remaining(), budget.overdraft()));
    keep(Deadline::after(&mut Hardware, any()).run(&mut Hardware, any(), |_| any::<Poll<()>>()));
    keep(Pacer::new(&mut Hardware, any(), any()));
    keep(any::<&mut Pacer>().wait(&mut Hardware, &mut Hardware));
    keep(Probe::new(Hardware).during(any::<u32>));
    keep(Envelope::open(any(), any()).map(|envelope| (envelope.body(), envelope.fingerprint())));
    keep((
        Verifier::verify(any()),
        any::<&mut Verifier>().seal(any(), any()),
        any::<&mut Verifier>().step(any(), any()),
    ));
}
