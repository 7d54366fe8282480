//! Tells a workload's timed instructions from the harness's, by following the program counter.

use std::ops::Range;

use anyhow::Result;

use crate::budget::image::Image;

/// The harness makes every timed call from one small function, as the first call that it makes.
pub(super) struct TimedCalls {
    caller: Range<u32>,
    place: Place,
    /// The first call is empty: the harness measures its own clock with it.
    returns: u64,
}

#[derive(Clone, Copy)]
enum Place {
    Outside,
    BeforeCall,
    InCall,
}

impl TimedCalls {
    pub(super) fn new(image: &Image) -> Result<Self> {
        Ok(Self { caller: image.function("thimble_timed")?, place: Place::Outside, returns: 0 })
    }

    /// Must be told the address of every instruction that runs, in order.
    #[inline(always)]
    pub(super) fn is_timed(&mut self, address: u32) -> bool {
        let is_in_caller = self.caller.start <= address && address < self.caller.end;
        match self.place {
            Place::Outside if address == self.caller.start => self.place = Place::BeforeCall,
            Place::BeforeCall if !is_in_caller => self.place = Place::InCall,
            Place::InCall if is_in_caller => {
                self.place = Place::Outside;
                self.returns += 1;
            }
            _ => {}
        }
        matches!(self.place, Place::InCall) && self.returns > 0
    }
}
