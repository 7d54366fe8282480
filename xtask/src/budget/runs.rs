//! The runs of one workload: on the host, frame by frame, piece by piece, at other credits, and for
//! a profile.

use std::path::Path;

use anyhow::{Context, Result};

use super::board::{Emulator, Run, Timer, Watch};
use super::config::{Cache, Credits, Workload};
use super::image::Image;
use super::profile::Profile;
use super::report::{Failure, Outcome, Report};
use super::{fit, host};

/// As the credits for a frame, this leaves the workload its own.
const OWN_CREDITS: u32 = 0;

pub(super) struct Runs {
    pub(super) host: Report,
    pub(super) frames: Report,
    /// The costliest piece, or why stepping each job one piece at a time failed. `None` on a board
    /// that is not timed.
    pub(super) worst_piece: Option<Result<u64, Failure>>,
    pub(super) credits_that_fit: Option<u32>,
    pub(super) profile: Option<Profile>,
}

pub(super) struct Runner<'a> {
    pub(super) workload: &'a Workload,
    pub(super) emulator: &'a dyn Emulator,
    pub(super) tools: &'a Path,
    pub(super) host: &'a Path,
    pub(super) image: &'a Image,
}

impl Runner<'_> {
    pub(super) fn measure(
        &self,
        timer: Option<Timer>,
        profiled: Option<&Image>,
    ) -> Result<Result<Runs, Failure>> {
        let fitted = match self.workload.credits {
            Credits::Fitted => self.fit_from_own()?,
            _ => None,
        };
        let credits = match self.workload.credits {
            Credits::Given(credits) => credits.get(),
            _ => fitted.unwrap_or(OWN_CREDITS),
        };
        // The board says best why a workload fails, but only the host is fast enough to find out
        // that one never ends.
        let host = host::run(self.host, credits)?;
        if matches!(host, Err(Failure::Endless)) {
            return Ok(Err(Failure::Endless));
        }
        let run = self.run_like(&host);
        let pieces = || {
            let image = self.image.with("THIMBLE_PIECE_RUN", 1)?;
            self.on_board(&image, credits, Run { cache: Cache::Perfect, ..run })
        };
        let (frames, pieces) = rayon::join(
            || self.on_board(self.image, credits, Run { watch: Watch::Stack, ..run }),
            || timer.map(|_| pieces()).transpose(),
        );
        let (frames, host) = match (frames?, host) {
            (Ok(frames), Ok(host)) => (frames, host),
            // A board has no room for a panic's message.
            (Err(Failure::Panic), Err(failure @ Failure::OnHost(_)))
            | (Err(failure), _)
            | (_, Err(failure)) => return Ok(Err(failure)),
        };
        let worst_piece = pieces?.map(|pieces| {
            let pieces = pieces?;
            pieces.answers_as(&frames).then_some(pieces.worst_call).ok_or(Failure::OtherAnswers)
        });
        let profile = profiled.zip(timer).map(|(image, timer)| {
            let report =
                self.on_board(image, credits, Run { watch: Watch::Instructions, ..run })?;
            let name = &self.workload.name;
            Profile::new(
                report.with_context(|| format!("for its profile, `{name}`"))?,
                image,
                timer,
            )
        });
        let credits_that_fit = if fitted.is_some() { fitted } else { self.fit(&frames)? };
        Ok(Ok(Runs { host, frames, worst_piece, credits_that_fit, profile: profile.transpose()? }))
    }

    fn fit_from_own(&self) -> Result<Option<u32>> {
        if self.workload.limits.frame.is_none() {
            return Ok(None);
        }
        self.trial(OWN_CREDITS)?.map_or(Ok(None), |report| self.fit(&report))
    }

    fn fit(&self, first: &Report) -> Result<Option<u32>> {
        let Some(limit) = self.workload.limits.frame else { return Ok(None) };
        fit::credits(&first.frames, limit, |credits| Ok(self.trial(credits)?.map(|it| it.frames)))
    }

    /// `None` if the workload fails at these credits, as one with deadlines of its own may.
    fn trial(&self, credits: u32) -> Result<Option<Report>> {
        let host = host::run(self.host, credits)?;
        if host.is_err() {
            return Ok(None);
        }
        Ok(self.on_board(self.image, credits, self.run_like(&host))?.ok())
    }

    /// A plain run, which may take rather more frames than the host did.
    fn run_like(&self, host: &Outcome) -> Run<'_> {
        Run {
            tools: self.tools,
            max_frames: host.as_ref().map_or(10_000, |host| 2 * host.frames.len() + 100),
            cache: self.workload.cache,
            watch: Watch::Nothing,
        }
    }

    fn on_board(&self, image: &Image, credits: u32, run: Run<'_>) -> Result<Outcome> {
        self.emulator.run(&image.with("THIMBLE_FRAME_CREDITS", credits)?, run)
    }
}
