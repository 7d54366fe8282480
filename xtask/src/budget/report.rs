//! What a run of a workload said, in the lines that `thimble-harness` defines.

use std::collections::HashMap;
use std::mem::take;
use std::ops::{AddAssign, ControlFlow};

use indexmap::IndexMap;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cycles {
    pub(crate) busy: u64,
    /// Spent waiting for flash. Zero on a board that does not tell them apart.
    pub(crate) stalls: u64,
}

impl Cycles {
    pub(crate) fn total(self) -> u64 {
        self.busy + self.stalls
    }
}

impl AddAssign for Cycles {
    fn add_assign(&mut self, other: Self) {
        self.busy += other.busy;
        self.stalls += other.stalls;
    }
}

/// What the timed calls spent at each address.
pub(crate) type Instructions = HashMap<u32, Cycles>;

/// The metered calls from one line of the workload.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Calls {
    pub(crate) count: u64,
    pub(crate) credits: u64,
    pub(crate) cycles: Cycles,
    /// The busy cycles of the costliest one, and its credits.
    pub(crate) worst: (u64, u64),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub(crate) cycles: Cycles,
    /// The frame's budget, and how much the work charged to it.
    pub(crate) credits: u64,
    pub(crate) spent: u64,
}

#[derive(Debug)]
pub(crate) struct Report {
    pub(crate) frames: Vec<Frame>,
    pub(crate) operations: u64,
    pub(crate) checksum: u64,
    pub(crate) worst_call: u64,
    /// Only a run that watches the stack knows it.
    pub(crate) stack: u64,
    /// By their place in the source. Only firmware that was built for a profile tells them.
    pub(crate) calls: IndexMap<String, Calls>,
    pub(crate) instructions: Option<Instructions>,
}

impl Report {
    pub(crate) fn worst_frame(&self) -> Option<Frame> {
        self.frames.iter().copied().max_by_key(|frame| frame.cycles.total())
    }

    pub(crate) fn answers_as(&self, other: &Self) -> bool {
        (self.checksum, self.operations) == (other.checksum, other.operations)
    }
}

/// Why a workload has no figures. Each reads on from the workload's name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("hangs: {0}")]
    Hang(String),
    #[error("hangs: its frames never end")]
    Endless,
    #[error("faults: {0}")]
    Fault(String),
    #[error("overflows its stack: it has {0} bytes, and went past them")]
    StackOverflow(u32),
    #[error("panics")]
    Panic,
    #[error("{0}")]
    OnHost(String),
    #[error("does not fit the board: {0}")]
    DoesNotFit(String),
    #[error("gives other answers")]
    OtherAnswers,
    #[error("meters whole frames")]
    WholeFrames,
}

pub(crate) type Outcome = Result<Report, Failure>;

/// Gathers a run's lines as they come.
#[derive(Default)]
pub(crate) struct Listener {
    frames: Vec<Frame>,
    calls: IndexMap<String, Calls>,
    /// The stalls since the last frame, and the last call, that the firmware reported.
    frame_stalls: u64,
    call_stalls: u64,
    max_frames: usize,
    stack_size: u32,
}

impl Listener {
    pub(crate) fn new(max_frames: usize, stack_size: u32) -> Self {
        Self { max_frames, stack_size, ..Self::default() }
    }

    pub(crate) fn frames(&self) -> usize {
        self.frames.len()
    }

    /// The firmware's clock leaves stalls out, so the runner adds them before a call is reported.
    pub(crate) fn add_stalls(&mut self, stalls: u64) {
        self.frame_stalls += stalls;
        self.call_stalls += stalls;
    }

    /// Breaks when the run is over. Continues with whether the line was the harness's.
    pub(crate) fn hear(&mut self, line: &str) -> ControlFlow<Outcome, bool> {
        let Some(line) = line.strip_prefix("thimble: ") else {
            return ControlFlow::Continue(false);
        };
        let mut words = line.split(' ');
        let kind = words.next();
        let numbers = Vec::from_iter(words.map_while(|word| word.parse::<u64>().ok()));
        ControlFlow::Break(match (kind, &numbers[..]) {
            (Some("call"), &[busy, credits, ..]) => {
                let place = line.splitn(4, ' ').nth(3).unwrap_or_default();
                let calls = self.calls.entry(place.into()).or_default();
                calls.count += 1;
                calls.credits += credits;
                calls.cycles += Cycles { busy, stalls: take(&mut self.call_stalls) };
                calls.worst = calls.worst.max((busy, credits));
                return ControlFlow::Continue(true);
            }
            (Some("frame"), &[busy, credits, spent]) if self.frames.len() < self.max_frames => {
                let cycles = Cycles { busy, stalls: take(&mut self.frame_stalls) };
                self.frames.push(Frame { cycles, credits, spent });
                return ControlFlow::Continue(true);
            }
            (Some("done"), &[operations, checksum, worst_call, stack]) => Ok(Report {
                frames: take(&mut self.frames),
                operations,
                checksum,
                worst_call,
                stack,
                calls: take(&mut self.calls),
                instructions: None,
            }),
            (Some("frame" | "endless"), _) => Err(Failure::Endless),
            (Some("panic"), _) => Err(Failure::Panic),
            (Some("whole"), _) => Err(Failure::WholeFrames),
            (Some("overflow"), _) => Err(Failure::StackOverflow(self.stack_size)),
            (Some("fault"), &[address]) => {
                Err(Failure::Fault(format!("at address {address:#010x}")))
            }
            _ => return ControlFlow::Continue(false),
        })
    }
}
