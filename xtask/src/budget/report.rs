//! What a run of a workload said, in the lines that `thimble-harness` defines.

use std::ops::ControlFlow;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub(crate) cycles: u64,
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
    pub(crate) stack: u64,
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
}

pub(crate) type Outcome = Result<Report, Failure>;

/// Gathers a run's lines as they come.
pub(crate) struct Listener {
    frames: Vec<Frame>,
    max_frames: usize,
    stack_size: u32,
}

impl Listener {
    pub(crate) fn new(max_frames: usize, stack_size: u32) -> Self {
        Self { frames: Vec::new(), max_frames, stack_size }
    }

    /// Breaks when the run is over. Continues with whether the line was the harness's.
    pub(crate) fn hear(&mut self, line: &str) -> ControlFlow<Outcome, bool> {
        let Some(line) = line.strip_prefix("thimble: ") else {
            return ControlFlow::Continue(false);
        };
        let mut words = line.split(' ');
        let (kind, numbers) = (words.next(), words.flat_map(str::parse).collect::<Vec<u64>>());
        ControlFlow::Break(match (kind, &numbers[..]) {
            (Some("frame"), &[cycles, credits, spent]) if self.frames.len() < self.max_frames => {
                self.frames.push(Frame { cycles, credits, spent });
                return ControlFlow::Continue(true);
            }
            (Some("done"), &[operations, checksum, worst_call, stack]) => {
                let frames = std::mem::take(&mut self.frames);
                Ok(Report { frames, operations, checksum, worst_call, stack })
            }
            (Some("frame" | "endless"), _) => Err(Failure::Endless),
            (Some("panic"), _) => Err(Failure::Panic),
            (Some("overflow"), _) => Err(Failure::StackOverflow(self.stack_size)),
            (Some("fault"), &[address]) => {
                Err(Failure::Fault(format!("at address {address:#010x}")))
            }
            _ => return ControlFlow::Continue(false),
        })
    }
}
