//! Showing AI time on a logic analyser.

use embedded_hal::digital::OutputPin;

/// A pin that is high while AI runs.
///
/// ```
/// # use embedded_hal_mock::eh1::digital::{Mock, State, Transaction};
/// # let mut pin = Mock::new(&[Transaction::set(State::High), Transaction::set(State::Low)]);
/// let mut probe = budget_core::Probe::new(&mut pin);
/// assert_eq!(probe.during(|| 6 * 7), 42);
/// # pin.done();
/// ```
#[derive(Debug)]
pub struct Probe<P: OutputPin> {
    pin: P,
    error: Option<P::Error>,
}

impl<P: OutputPin> Probe<P> {
    /// Takes a pin, which should be low.
    pub const fn new(pin: P) -> Self {
        Self { pin, error: None }
    }

    /// Holds the pin high while `work` runs. A pin that fails does not stop the game: the work
    /// is done all the same, and the error waits in [`take_error`](Self::take_error).
    pub fn during<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let raised = self.pin.set_high();
        let result = work();
        let lowered = self.pin.set_low();
        self.error = self.error.take().or(raised.err()).or(lowered.err());
        result
    }

    /// The pin's first error since this was last called.
    pub fn take_error(&mut self) -> Option<P::Error> {
        self.error.take()
    }

    /// Gives the pin back.
    pub fn into_pin(self) -> P {
        self.pin
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use embedded_hal_mock::eh1::MockError;
    use embedded_hal_mock::eh1::digital::{Mock, State, Transaction};

    use super::*;

    #[test]
    fn a_failing_pin_loses_neither_the_work_nor_the_error() {
        let error = MockError::Io(std::io::ErrorKind::Other);
        let mut probe = Probe::new(Mock::new(&[
            Transaction::set(State::High).with_error(error.clone()),
            Transaction::set(State::Low),
        ]));
        assert_eq!(probe.during(|| "ran"), "ran");
        assert_eq!(probe.take_error(), Some(error));
        assert_eq!(probe.take_error(), None);
        probe.into_pin().done();
    }
}
