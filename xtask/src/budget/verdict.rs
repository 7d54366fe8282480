//! A measurement set against its limits.

use serde::{Deserialize, Serialize};
use thousands::Separable;

use super::board::Board;
use super::config::Workload;
use super::largest::Footprint;
use super::map::Routes;
use super::profile::Profile;
use super::report::{Failure, Frame};
use super::runs::Runs;
use crate::exit::Exit;

pub(crate) struct Verdict {
    pub(crate) workload: Workload,
    /// What is wrong. Each reads on from the workload's name.
    pub(crate) faults: Vec<String>,
    /// What is missing from its figures, though no limit needs it. These read on from it too.
    pub(crate) warnings: Vec<String>,
    /// For `--map`.
    pub(crate) routes: Option<Routes>,
    pub(super) costs: Costs,
    pub(super) cycles_per_credit: Option<f64>,
    pub(super) credits_that_fit: Option<u32>,
    pub(super) operations: Option<u64>,
    pub(super) frames: Vec<Frame>,
    pub(super) worst_frame: Option<Frame>,
    pub(super) profile: Option<Profile>,
    checksum: Option<u64>,
    board: &'static Board,
    /// `None` if it does not fit the board.
    footprint: Option<Footprint>,
}

/// The figures of which less is better. What the board or a failure left unmeasured is `None`.
#[derive(Serialize, Deserialize)]
pub(super) struct Costs {
    pub(super) code_bytes: Option<u64>,
    data_bytes: Option<u64>,
    ram_bytes: Option<u64>,
    stack_bytes: Option<u64>,
    frames: Option<u64>,
    pub(super) total_cycles: Option<u64>,
    pub(super) stall_cycles: Option<u64>,
    worst_frame_cycles: Option<u64>,
    worst_piece_cycles: Option<u64>,
}

impl Costs {
    pub(super) fn named(&self) -> [(&'static str, Option<u64>); 9] {
        [
            ("code_bytes", self.code_bytes),
            ("data_bytes", self.data_bytes),
            ("ram_bytes", self.ram_bytes),
            ("stack_bytes", self.stack_bytes),
            ("frames", self.frames),
            ("total_cycles", self.total_cycles),
            ("stall_cycles", self.stall_cycles),
            ("worst_frame_cycles", self.worst_frame_cycles),
            ("worst_piece_cycles", self.worst_piece_cycles),
        ]
    }
}

/// One figure that can have a limit.
pub(super) struct Check {
    pub(super) key: &'static str,
    pub(super) unit: &'static str,
    pub(super) figure: Option<u64>,
    pub(super) limit: Option<u64>,
}

impl Check {
    pub(super) fn is_broken(&self) -> bool {
        self.limit.is_some() && self.figure > self.limit
    }
}

impl Verdict {
    /// `footprint` is `None` if it does not fit the board, and `runs` if the board is not run.
    pub(super) fn new(
        board: &'static Board,
        workload: Workload,
        footprint: Option<Footprint>,
        runs: Result<Option<Runs>, Failure>,
    ) -> Self {
        let (runs, fault) = match runs {
            Ok(runs) => (runs, None),
            Err(failure) => (None, Some(failure.to_string())),
        };
        let report = runs.as_ref().map(|runs| &runs.frames);
        let timed = report.filter(|_| board.timer.is_some());
        let frames = timed.map(|report| report.frames.clone()).unwrap_or_default();
        let sum = |part: fn(&Frame) -> u64| timed.map(|_| frames.iter().map(part).sum());
        let worst = timed.and_then(|report| report.worst_frame());
        let piece = runs.as_ref().and_then(|runs| runs.worst_piece.as_ref()).map(Result::as_ref);
        let sizes = footprint.as_ref().map(|footprint| footprint.sizes);
        let has_stalls = board.timer.is_some_and(|timer| timer.has_cache);

        let mut faults = Vec::from_iter(fault.or_else(|| disagreement(runs.as_ref()?)));
        let mut warnings = Vec::new();
        match (piece.and_then(Result::err), workload.limits.piece) {
            (None, _) | (Some(Failure::WholeFrames), None) => {}
            (Some(why), None) => {
                warnings.push(format!("has no figure for its worst piece: {}", no_piece(why)));
            }
            (Some(why), Some(_)) => {
                faults.push(format!("cannot be held to its piece limit: {}", no_piece(why)));
            }
        }
        let mut verdict = Self {
            costs: Costs {
                code_bytes: sizes.map(|sizes| sizes.code),
                data_bytes: sizes.map(|sizes| sizes.data),
                ram_bytes: sizes.map(|sizes| sizes.ram),
                stack_bytes: timed.map(|report| report.stack),
                frames: report.map(|report| report.frames.len() as u64),
                total_cycles: sum(|frame| frame.cycles.total()),
                stall_cycles: sum(|frame| frame.cycles.stalls).filter(|_| has_stalls),
                worst_frame_cycles: timed.map(|_| worst.map_or(0, |frame| frame.cycles.total())),
                worst_piece_cycles: piece.and_then(Result::ok).copied(),
            },
            cycles_per_credit: worst
                .filter(|frame| frame.spent > 0)
                .map(|it| (it.cycles.total() as f64 / it.spent as f64 * 1e3).round() / 1e3),
            credits_that_fit: runs.as_ref().and_then(|runs| runs.credits_that_fit),
            operations: report.map(|report| report.operations),
            checksum: report.map(|report| report.checksum),
            worst_frame: worst,
            profile: runs.and_then(|runs| runs.profile),
            routes: None,
            faults,
            warnings,
            workload,
            frames,
            board,
            footprint,
        };
        for Check { key, unit, figure, limit } in
            verdict.checks().into_iter().filter(Check::is_broken)
        {
            let [figure, limit] =
                [figure, limit].map(|number| number.unwrap_or(0).separate_with_commas());
            verdict.faults.push(format!(
                "breaks its {key} limit: it takes {figure} {unit}, and {limit} are allowed"
            ));
        }
        verdict
    }

    pub(super) fn checks(&self) -> [Check; 5] {
        let (costs, limits) = (&self.costs, &self.workload.limits);
        let sum = |a: Option<u64>, b: Option<u64>| Some(a? + b?);
        let (unit, stack) =
            self.board.timer.map_or(("", Some(0)), |it| (it.unit, costs.stack_bytes));
        [
            ("flash", "bytes", sum(costs.code_bytes, costs.data_bytes), limits.flash),
            ("ram", "bytes", sum(costs.ram_bytes, stack), limits.ram),
            ("stack", "bytes", costs.stack_bytes, limits.stack),
            ("frame", unit, costs.worst_frame_cycles, limits.frame),
            ("piece", unit, costs.worst_piece_cycles, limits.piece),
        ]
        .map(|(key, unit, figure, limit)| Check { key, unit, figure, limit })
    }

    /// What is behind the broken limits: the largest symbols, and the worst frame's credits.
    pub(crate) fn causes(&self) -> String {
        let ([flash, ram, _, frame, _], Some(footprint)) = (self.checks(), &self.footprint) else {
            return String::new();
        };
        let lists = [
            (flash, footprint.largest(|sizes| sizes.code + sizes.data, None)),
            (ram, footprint.largest(|sizes| sizes.ram, self.costs.stack_bytes)),
        ];
        let broken = lists.iter().filter(|(check, _)| check.is_broken());
        broken
            .map(|(check, list)| format!("The most bytes of its {}:\n{list}", check.key))
            .chain(self.frame_cause().filter(|_| frame.is_broken()))
            .collect()
    }

    fn frame_cause(&self) -> Option<String> {
        let (Frame { cycles, spent, .. }, timer) = (self.worst_frame?, self.board.timer?);
        let [spent, busy, stalls] =
            [spent, cycles.busy, cycles.stalls].map(|number| number.separate_with_commas());
        let took = match cycles.stalls {
            0 => format!("took {busy} {}", timer.unit),
            _ => format!(
                "was busy for {busy} cycles and waited for flash for {stalls}, which `in_ram` can save"
            ),
        };
        let fit = match self.credits_that_fit.map(|credits| credits.separate_with_commas()) {
            Some(credits) => format!("About {credits} credits a frame fit the limit"),
            None => "No number of credits was found at which it runs and keeps the limit".into(),
        };
        Some(format!(
            "Its worst frame spent {spent} credits, and {took}.\n{fit}. --profile shows whether a price is too low\n"
        ))
    }

    /// In a word or three.
    pub(super) fn result(&self) -> &'static str {
        match self.exit() {
            Exit::Done if self.board.emulator.is_none() => "not run",
            Exit::Done => "ok",
            Exit::OutOfMemory => "DOES NOT FIT",
            _ => "FAILED",
        }
    }

    pub(crate) fn exit(&self) -> Exit {
        match self {
            Self { footprint: None, .. } => Exit::OutOfMemory,
            Self { faults, .. } if faults.is_empty() => Exit::Done,
            _ => Exit::Unmet,
        }
    }

    pub(crate) fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Row<'a> {
            board: &'a str,
            workload: &'a str,
            unit: Option<&'a str>,
            #[serde(flatten)]
            costs: &'a Costs,
            cycles_per_credit: Option<f64>,
            credits_that_fit: Option<u32>,
            operations: Option<u64>,
            checksum: Option<u64>,
            run: bool,
            ok: bool,
            errors: &'a [String],
            warnings: &'a [String],
            #[serde(skip_serializing_if = "Option::is_none")]
            profile: Option<serde_json::Value>,
            #[serde(flatten)]
            routes: Option<&'a Routes>,
        }
        let row = Row {
            board: self.board.name,
            workload: &self.workload.name,
            unit: self.board.timer.map(|timer| timer.unit),
            costs: &self.costs,
            cycles_per_credit: self.cycles_per_credit,
            credits_that_fit: self.credits_that_fit,
            operations: self.operations,
            checksum: self.checksum,
            run: self.board.emulator.is_some() && self.footprint.is_some(),
            ok: self.faults.is_empty(),
            errors: &self.faults,
            warnings: &self.warnings,
            profile: self.profile.as_ref().map(Profile::to_json),
            routes: self.routes.as_ref(),
        };
        serde_json::to_string(&row).expect("numbers and strings are JSON")
    }
}

fn disagreement(Runs { host, frames, .. }: &Runs) -> Option<String> {
    (!host.answers_as(frames)).then(|| {
        format!(
            "gives other answers on the host: the checksum is {}, against {} on the board",
            host.checksum, frames.checksum
        )
    })
}

fn no_piece(failure: &Failure) -> String {
    match failure {
        Failure::WholeFrames => format!("it {failure}"),
        _ => format!(
            "when stepped one piece at a time, it {failure}. If it meters a whole frame's work, use `Meter::frame`"
        ),
    }
}
