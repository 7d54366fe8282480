//! What comes from a board: the `defmt` bytes of its report, and the process that sends them.

use std::ops::ControlFlow;
use std::process::Child;

use anyhow::{Context, Result, bail};
use defmt_decoder::{DecodeError, StreamDecoder, Table};

use super::{Run, Watch};
use crate::budget::image::Image;
use crate::budget::report::{Listener, Outcome};

pub(super) fn table(image: &Image) -> Result<Table> {
    Table::parse(&image.file)?.context("the firmware has no defmt table")
}

pub(super) struct Channel<'a> {
    /// The board's name, if the workload's own lines are to be shown.
    echo: Option<&'static str>,
    decoder: Box<dyn StreamDecoder + Send + Sync + 'a>,
    pub(super) listener: Listener,
}

impl<'a> Channel<'a> {
    pub(super) fn new(image: &Image, table: &'a Table, run: Run<'_>) -> Self {
        let listener =
            Listener::new(run.max_frames, image.stack().map_or(0, |stack| stack.len() as u32));
        let echo = (run.watch == Watch::Stack).then_some(image.board);
        Self { echo, decoder: table.new_stream_decoder(), listener }
    }

    /// Breaks when the run is over. Continues with whether the harness said anything.
    pub(super) fn receive(&mut self, bytes: &[u8]) -> Result<ControlFlow<Outcome, bool>> {
        self.decoder.received(bytes);
        let mut has_spoken = false;
        loop {
            let line = match self.decoder.decode() {
                Ok(frame) => frame.display_message().to_string(),
                Err(DecodeError::UnexpectedEof) => {
                    return Ok(ControlFlow::Continue(has_spoken));
                }
                Err(DecodeError::Malformed) => {
                    bail!("the firmware sent something other than defmt")
                }
            };
            match self.listener.hear(&line) {
                ControlFlow::Continue(true) => has_spoken = true,
                ControlFlow::Continue(false) => {
                    if let Some(board) = self.echo {
                        eprintln!("{board}: {line}");
                    }
                }
                over => return Ok(over),
            }
        }
    }
}

/// An emulator's process, which ends when this is dropped.
pub(super) struct Process(pub(super) Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
