//! A bar on the terminal, for work that turns out to take more than a second.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);

/// The bar's length, in its own units.
const STEPS: u64 = 1_000;

/// Until it is told how much is done, it shows only that time passes.
pub(crate) struct Bar(ProgressBar);

impl Bar {
    /// From 0 to 1, from any thread.
    pub(crate) fn set(&self, done: f64) {
        let position = (done * STEPS as f64) as u64;
        if position > self.0.position() {
            self.0.set_position(position);
        }
    }

    /// Takes the bar off the screen while something is printed.
    pub(crate) fn pause<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

/// Nothing is drawn unless standard error is a terminal.
pub(crate) fn while_doing<T>(what: impl Into<String>, work: impl FnOnce(&Bar) -> T) -> T {
    let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden());
    let (progress, (working, ended)) = (Bar(bar.with_message(what.into())), mpsc::channel::<()>());
    thread::scope(|scope| {
        let bar = &progress.0;
        // The bar is a courtesy, so the work goes on if there is no thread for it.
        _ = thread::Builder::new().spawn_scoped(scope, move || {
            let goes_on = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if goes_on(PATIENCE) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while goes_on(REDRAW) {
                    bar.set_style(style(bar.position() > 0));
                    bar.tick();
                }
                bar.finish_and_clear();
            }
        });
        let _working = working;
        work(&progress)
    })
}

fn style(is_measured: bool) -> ProgressStyle {
    let template = match is_measured {
        true => "{msg} {wide_bar} {percent:>3}% {elapsed}",
        false => "{msg} {spinner} {elapsed}",
    };
    ProgressStyle::with_template(template).expect("the templates are valid")
}
