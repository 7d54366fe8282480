//! What comes from a board: the `defmt` bytes of its report, and the process that sends them.

use std::ops::ControlFlow;
use std::process::Child;

use anyhow::{Context, Result, bail};
use defmt_decoder::{DecodeError, StreamDecoder, Table};

use crate::budget::image::Image;
use crate::budget::report::{Listener, Outcome};

pub(super) fn table(image: &Image) -> Result<Table> {
    Table::parse(&image.file)?.context("the firmware has no defmt table")
}

pub(super) struct Channel<'a> {
    board: &'static str,
    decoder: Box<dyn StreamDecoder + Send + Sync + 'a>,
    listener: Listener,
}

impl<'a> Channel<'a> {
    pub(super) fn new(image: &Image, table: &'a Table, max_frames: usize) -> Self {
        let listener =
            Listener::new(max_frames, image.stack().map_or(0, |stack| stack.len() as u32));
        Self { board: image.board, decoder: table.new_stream_decoder(), listener }
    }

    /// Breaks when the run is over. Continues with whether a frame ended.
    pub(super) fn receive(&mut self, bytes: &[u8]) -> Result<ControlFlow<Outcome, bool>> {
        self.decoder.received(bytes);
        let mut has_frame_ended = false;
        loop {
            let line = match self.decoder.decode() {
                Ok(frame) => frame.display_message().to_string(),
                Err(DecodeError::UnexpectedEof) => {
                    return Ok(ControlFlow::Continue(has_frame_ended));
                }
                Err(DecodeError::Malformed) => {
                    bail!("the firmware sent something other than defmt")
                }
            };
            match self.listener.hear(&line) {
                ControlFlow::Continue(true) => has_frame_ended = true,
                ControlFlow::Continue(false) => eprintln!("{}: {line}", self.board),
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
