//! A measurement set against its limits.

use serde::{Deserialize, Serialize};
use thousands::Separable;

use super::board::Board;
use super::config::Workload;
use super::largest::Footprint;
use super::report::{Failure, Frame};
use super::{Measurement, Runs};
use crate::exit::Exit;

pub(crate) struct Verdict {
    pub(crate) workload: Workload,
    /// What is wrong. Each reads on from the workload's name.
    pub(crate) faults: Vec<String>,
    pub(super) costs: Costs,
    pub(super) cycles_per_credit: Option<f64>,
    pub(super) operations: Option<u64>,
    pub(super) frames: Vec<Frame>,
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
    worst_frame_cycles: Option<u64>,
    worst_piece_cycles: Option<u64>,
}

impl Costs {
    pub(super) fn named(&self) -> [(&'static str, Option<u64>); 8] {
        [
            ("code_bytes", self.code_bytes),
            ("data_bytes", self.data_bytes),
            ("ram_bytes", self.ram_bytes),
            ("stack_bytes", self.stack_bytes),
            ("frames", self.frames),
            ("total_cycles", self.total_cycles),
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
    pub(crate) fn new(
        board: &'static Board,
        Measurement { footprint, runs }: Measurement,
        workload: Workload,
    ) -> Self {
        let (runs, fault) = match runs {
            Ok(runs) => (runs, None),
            Err(failure) => (None, Some(failure)),
        };
        let fault = fault.as_ref().map(Failure::to_string).or_else(|| disagreement(runs.as_ref()?));
        let report = runs.as_ref().map(|runs| &runs.frames);
        let timed = runs.as_ref().filter(|_| board.timer.is_some());
        let frames = timed.map(|runs| runs.frames.frames.clone()).unwrap_or_default();
        let worst = frames.iter().max_by_key(|frame| frame.cycles);
        let sizes = footprint.as_ref().map(|footprint| footprint.sizes);
        let mut verdict = Self {
            costs: Costs {
                code_bytes: sizes.map(|sizes| sizes.code),
                data_bytes: sizes.map(|sizes| sizes.data),
                ram_bytes: sizes.map(|sizes| sizes.ram),
                stack_bytes: timed.map(|runs| runs.frames.stack),
                frames: report.map(|report| report.frames.len() as u64),
                total_cycles: timed.map(|_| frames.iter().map(|frame| frame.cycles).sum()),
                worst_frame_cycles: timed.map(|_| worst.map_or(0, |frame| frame.cycles)),
                worst_piece_cycles: timed.map(|runs| runs.pieces.worst_call),
            },
            cycles_per_credit: worst
                .filter(|frame| frame.spent > 0)
                .map(|frame| (frame.cycles as f64 / frame.spent as f64 * 1e3).round() / 1e3),
            operations: report.map(|report| report.operations),
            checksum: report.map(|report| report.checksum),
            faults: Vec::from_iter(fault),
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
            .chain(self.worst_frame().filter(|_| frame.is_broken()))
            .collect()
    }

    fn worst_frame(&self) -> Option<String> {
        let spent = self.frames.iter().max_by_key(|frame| frame.cycles)?.spent;
        let (each, unit) = (self.cycles_per_credit?, self.board.timer?.unit);
        Some(format!(
            "Its worst frame spent {} credits, at {each:.2} {unit} each. Give a frame fewer credits or, \
             if one takes over a cycle on the RP2040, raise what your callbacks say that they cost\n",
            spent.separate_with_commas()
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
            operations: Option<u64>,
            checksum: Option<u64>,
            run: bool,
            ok: bool,
            errors: &'a [String],
        }
        let row = Row {
            board: self.board.name,
            workload: &self.workload.name,
            unit: self.board.timer.map(|timer| timer.unit),
            costs: &self.costs,
            cycles_per_credit: self.cycles_per_credit,
            operations: self.operations,
            checksum: self.checksum,
            run: self.board.emulator.is_some() && self.footprint.is_some(),
            ok: self.faults.is_empty(),
            errors: &self.faults,
        };
        serde_json::to_string(&row).expect("numbers and strings are JSON")
    }
}

fn disagreement(Runs { host, frames, pieces }: &Runs) -> Option<String> {
    let runs = [(host, "on the host"), (pieces, "when stepped one piece at a time")];
    let (other, how) = runs.iter().find(|(other, _)| {
        (other.checksum, other.operations) != (frames.checksum, frames.operations)
    })?;
    Some(format!(
        "gives other answers {how}: the checksum is {}, against {} on the board",
        other.checksum, frames.checksum
    ))
}
