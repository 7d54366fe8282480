//! What carries out the actions that a plan or a tree has chosen.

/// How an action, or a whole behaviour, stands after a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Status {
    /// It needs more frames.
    Running,
    /// It is done.
    Success,
    /// It cannot be done.
    Failure,
}

/// `true` is success.
impl From<bool> for Status {
    #[inline]
    fn from(is_success: bool) -> Self {
        if is_success { Self::Success } else { Self::Failure }
    }
}

/// The game's side of actions of type `A`: moving, animating, shooting.
///
/// An action gets one [`start`](Self::start), then one [`tick`](Self::tick) a frame from that frame
/// on. It ends when a tick says so, or else with one [`abort`](Self::abort).
pub trait Actor<A> {
    /// The action begins.
    fn start(&mut self, action: A) {
        let _ = action;
    }

    /// Does one frame of the action.
    fn tick(&mut self, action: A) -> Status;

    /// The action was still running, and will get no more ticks.
    fn abort(&mut self, action: A) {
        let _ = action;
    }

    /// A step of a plan will never start, because the plan has ended or been replaced. Each is told once, in order,
    /// after any `abort` and before anything else starts. It may be a task that was left for later.
    fn cancel(&mut self, step: A) {
        let _ = step;
    }
}
