//! A measurement set against its limits.

use serde::Serialize;
use thousands::Separable;

use super::board::{Board, Spec};
use super::config::Workload;
use super::report::{Failure, Frame};
use super::{Measurement, Runs};
use crate::exit::Exit;

pub(crate) struct Verdict {
    pub(crate) workload: Workload,
    /// What is wrong. Each reads on from the workload's name.
    pub(crate) faults: Vec<String>,
    pub(super) figures: Figures,
    pub(super) frames: Vec<Frame>,
    does_not_fit: bool,
}

/// The JSON row. What a failure kept from being measured is `null`.
#[derive(Serialize)]
pub(super) struct Figures {
    board: &'static str,
    workload: String,
    unit: &'static str,
    pub(super) code_bytes: Option<u64>,
    pub(super) data_bytes: Option<u64>,
    ram_bytes: Option<u64>,
    stack_bytes: Option<u64>,
    frames: Option<usize>,
    pub(super) total_cycles: Option<u64>,
    worst_frame_cycles: Option<u64>,
    worst_piece_cycles: Option<u64>,
    pub(super) cycles_per_credit: Option<f64>,
    pub(super) operations: Option<u64>,
    checksum: Option<u64>,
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
        board: &dyn Board,
        Measurement { sizes, runs }: Measurement,
        workload: Workload,
    ) -> Self {
        let Spec { name, unit, .. } = board.spec();
        let report = runs.as_ref().ok().map(|runs| &runs.frames);
        let frames = report.map(|report| report.frames.clone()).unwrap_or_default();
        let worst = frames.iter().max_by_key(|frame| frame.cycles);
        let figures = Figures {
            board: name,
            workload: workload.name.clone(),
            unit,
            code_bytes: sizes.map(|sizes| sizes.code),
            data_bytes: sizes.map(|sizes| sizes.data),
            ram_bytes: sizes.map(|sizes| sizes.ram),
            stack_bytes: report.map(|report| report.stack),
            frames: report.map(|_| frames.len()),
            total_cycles: report.map(|_| frames.iter().map(|frame| frame.cycles).sum()),
            worst_frame_cycles: report.map(|_| worst.map_or(0, |frame| frame.cycles)),
            worst_piece_cycles: runs.as_ref().ok().map(|runs| runs.pieces.worst_call),
            cycles_per_credit: worst
                .filter(|frame| frame.spent > 0)
                .map(|frame| (frame.cycles as f64 / frame.spent as f64 * 1e3).round() / 1e3),
            operations: report.map(|report| report.operations),
            checksum: report.map(|report| report.checksum),
        };
        let does_not_fit = matches!(runs, Err(Failure::DoesNotFit(_)));
        let faults =
            runs.map_or_else(|failure| Some(failure.to_string()), |runs| disagreement(&runs));
        let mut verdict =
            Self { workload, faults: Vec::from_iter(faults), figures, frames, does_not_fit };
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
        let (figures, limits) = (&self.figures, &self.workload.limits);
        let sum = |a: Option<u64>, b: Option<u64>| Some(a? + b?);
        [
            ("flash", "bytes", sum(figures.code_bytes, figures.data_bytes), limits.flash),
            ("ram", "bytes", sum(figures.ram_bytes, figures.stack_bytes), limits.ram),
            ("stack", "bytes", figures.stack_bytes, limits.stack),
            ("frame", figures.unit, figures.worst_frame_cycles, limits.frame),
            ("piece", figures.unit, figures.worst_piece_cycles, limits.piece),
        ]
        .map(|(key, unit, figure, limit)| Check { key, unit, figure, limit })
    }

    pub(crate) fn exit(&self) -> Exit {
        match self {
            Self { does_not_fit: true, .. } => Exit::OutOfMemory,
            Self { faults, .. } if faults.is_empty() => Exit::Done,
            _ => Exit::Unmet,
        }
    }

    pub(crate) fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Row<'a> {
            #[serde(flatten)]
            figures: &'a Figures,
            ok: bool,
            errors: &'a [String],
        }
        let row = Row { figures: &self.figures, ok: self.faults.is_empty(), errors: &self.faults };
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
