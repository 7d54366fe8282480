//! State machines, driven by events: with nested states, chance, and a way back.
//!
//! The states and events are your own enums, and the chart is a `match`, so nothing is stored but the
//! current state and those that were interrupted. Nesting follows Harel's statecharts: an event that
//! a state passes over goes to its parent, and a transition leaves and enters only the states that
//! differ.
//!
//! ```
//! use plan_core::machine::{Chart, Machine, Reaction};
//!
//! #[derive(Clone, Copy, PartialEq)]
//! enum State { Walking, Resting, Staring }
//!
//! enum Event { Bored, Noise, Silence }
//!
//! struct Cat;
//!
//! impl Chart for Cat {
//!     type State = State;
//!     type Event = Event;
//!
//!     fn react(&mut self, state: State, event: &Event) -> Reaction<'_, State> {
//!         match (state, event) {
//!             (State::Staring, Event::Silence) => Reaction::Resume,
//!             (State::Staring, _) | (_, Event::Silence) => Reaction::Pass,
//!             (_, Event::Noise) => Reaction::Interrupt(State::Staring),
//!             (_, Event::Bored) => Reaction::Draw(&[(1, State::Walking), (9, State::Resting)]),
//!         }
//!     }
//!
//!     fn name(&self, state: State) -> &'static str {
//!         ["walking", "resting", "staring"][state as usize]
//!     }
//! }
//!
//! let mut machine = Machine::<State, 2>::new();
//! machine.start(&mut Cat, State::Walking, 7)?;
//! machine.send(&mut Cat, &Event::Noise)?;
//! assert_eq!(machine.name(&Cat), "staring");
//! machine.send(&mut Cat, &Event::Silence)?;
//! assert_eq!(machine.name(&Cat), "walking");
//! # Ok::<(), plan_core::machine::MachineError>(())
//! ```

use core::fmt;
use core::iter::successors;

use budget_core::random::draw_weighted;
use heapless::Vec;

/// The most states that can be current at once: one, and those that it lies within.
pub const MAX_DEPTH: usize = 8;

/// An agent's states, and what each does about each event.
pub trait Chart {
    /// Usually an enum. It may carry data: states that differ in that are different states.
    type State: Copy + PartialEq;

    /// Usually an enum.
    type Event;

    /// What `state` does about `event`.
    fn react(&mut self, state: Self::State, event: &Self::Event) -> Reaction<'_, Self::State>;

    /// What to show for a state.
    fn name(&self, state: Self::State) -> &'static str;

    /// The state that this one lies within.
    fn parent(&self, state: Self::State) -> Option<Self::State> {
        let _ = state;
        None
    }

    /// The child to go on to, when a transition ends at this state.
    fn initial(&self, state: Self::State) -> Option<Self::State> {
        let _ = state;
        None
    }

    /// A state has become current. Its parent was entered first.
    fn enter(&mut self, state: Self::State) {
        let _ = state;
    }

    /// A state is no longer current. Its child was left first.
    fn exit(&mut self, state: Self::State) {
        let _ = state;
    }
}

/// What a state does about an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Reaction<'a, S> {
    /// Leave it to the parent.
    Pass,
    /// It has been dealt with, and the state stays.
    Stay,
    /// Go to this state. If that is current already, it is left and entered again.
    Go(S),
    /// Go to one of these, with odds in proportion to its weight.
    Draw(&'a [(u16, S)]),
    /// Go to this state, and remember the current one.
    Interrupt(S),
    /// Go back to the state that was interrupted last.
    Resume,
    /// Go to this state, and forget all that were interrupted.
    Reset(S),
}

/// Why a machine could not do as its chart said. No state has been left or entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MachineError {
    /// `send` was called before `start`.
    NotStarted,
    /// `STACK` states have been interrupted already.
    StackFull,
    /// No state has been interrupted.
    NothingToResume,
    /// The weights of a draw add up to zero.
    NothingToDraw,
    /// States nest more than [`MAX_DEPTH`] deep, or in a circle.
    TooDeep,
}

impl fmt::Display for MachineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotStarted => "the machine has not been started",
            Self::StackFull => "too many states have been interrupted; raise STACK",
            Self::NothingToResume => "no state has been interrupted",
            Self::NothingToDraw => "the weights of the draw add up to zero",
            Self::TooDeep => "states nest more than 8 deep, or in a circle",
        })
    }
}

impl core::error::Error for MachineError {}

/// One agent's place in a [`Chart`], with room to remember `STACK` interrupted states. It takes
/// `STACK` + 1 states and about 8 bytes.
#[derive(Clone, Debug)]
pub struct Machine<S, const STACK: usize = 0> {
    seed: u32,
    current: Vec<S, 1, u8>,
    interrupted: Vec<S, STACK, u8>,
}

/// A state and those that it lies within, innermost first.
type Lineage<S> = Vec<S, MAX_DEPTH>;

impl<S: Copy + PartialEq, const STACK: usize> Machine<S, STACK> {
    /// A machine in no state. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self { seed: 0, current: Vec::new(), interrupted: Vec::new() }
    }

    /// Leaves any current states, and enters `state`. The same `seed` gives the same draws.
    pub fn start<C: Chart<State = S>>(
        &mut self,
        chart: &mut C,
        state: S,
        seed: u32,
    ) -> Result<(), MachineError> {
        self.go(chart, state, true)?;
        self.interrupted.clear();
        self.seed = seed;
        Ok(())
    }

    /// Offers an event to the current state, and then to each that it lies within, until one does not
    /// pass. Returns whether there was one. For work in every frame, send an event every frame.
    pub fn send<C: Chart<State = S>>(
        &mut self,
        chart: &mut C,
        event: &C::Event,
    ) -> Result<bool, MachineError> {
        let current = self.state().ok_or(MachineError::NotStarted)?;
        let mut state = current;
        for _ in 0..MAX_DEPTH {
            let (to, remembered) = match chart.react(state, event) {
                Reaction::Pass => {
                    let Some(parent) = chart.parent(state) else { return Ok(false) };
                    state = parent;
                    continue;
                }
                Reaction::Stay => return Ok(true),
                Reaction::Go(to) => (to, self.interrupted.len()),
                Reaction::Draw(options) => (self.draw(options)?, self.interrupted.len()),
                Reaction::Interrupt(_) if self.interrupted.is_full() => {
                    return Err(MachineError::StackFull);
                }
                Reaction::Interrupt(to) => (to, self.interrupted.len() + 1),
                Reaction::Resume => {
                    let (&to, rest) =
                        self.interrupted.split_last().ok_or(MachineError::NothingToResume)?;
                    (to, rest.len())
                }
                Reaction::Reset(to) => (to, 0),
            };
            self.go(chart, to, false)?;
            let _ = self.interrupted.resize(remembered, current);
            return Ok(true);
        }
        Err(MachineError::TooDeep)
    }

    /// The innermost current state. `None` before `start`.
    pub fn state(&self) -> Option<S> {
        self.current.first().copied()
    }

    /// Whether `state` is that one, or one that it lies within.
    pub fn is_in(&self, chart: &impl Chart<State = S>, state: S) -> bool {
        successors(self.state(), |&it| chart.parent(it)).take(MAX_DEPTH).any(|it| it == state)
    }

    /// The name of the innermost current state. It is empty before `start`.
    pub fn name(&self, chart: &impl Chart<State = S>) -> &'static str {
        self.state().map_or("", |state| chart.name(state))
    }

    fn draw(&mut self, options: &[(u16, S)]) -> Result<S, MachineError> {
        let total = options.iter().fold(0_u32, |sum, option| sum.saturating_add(option.0.into()));
        let place = draw_weighted(total, options.iter().map(|option| option.0), &mut self.seed);
        let drawn = place.and_then(|place| options.get(place));
        drawn.map(|option| option.1).ok_or(MachineError::NothingToDraw)
    }

    fn go<C: Chart<State = S>>(
        &mut self,
        chart: &mut C,
        to: S,
        leaves_all: bool,
    ) -> Result<(), MachineError> {
        let mut innermost = to;
        for steps in 1..=MAX_DEPTH {
            match chart.initial(innermost) {
                Some(_) if steps == MAX_DEPTH => return Err(MachineError::TooDeep),
                Some(child) => innermost = child,
                None => break,
            }
        }
        let (mut left, mut entered) = (Lineage::new(), Lineage::new());
        trace_back(chart, self.state(), &mut left)?;
        trace_back(chart, Some(innermost), &mut entered)?;
        while !leaves_all && left.last().is_some_and(|it| *it != to && Some(it) == entered.last()) {
            left.pop();
            entered.pop();
        }
        left.iter().for_each(|&state| chart.exit(state));
        entered.iter().rev().for_each(|&state| chart.enter(state));
        self.current.clear();
        let _ = self.current.push(innermost);
        Ok(())
    }
}

impl<S: Copy + PartialEq, const STACK: usize> Default for Machine<S, STACK> {
    fn default() -> Self {
        Self::new()
    }
}

fn trace_back<C: Chart>(
    chart: &C,
    state: Option<C::State>,
    lineage: &mut Lineage<C::State>,
) -> Result<(), MachineError> {
    successors(state, |&it| chart.parent(it))
        .try_for_each(|it| lineage.push(it).map_err(|_| MachineError::TooDeep))
}
