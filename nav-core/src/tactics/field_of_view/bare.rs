//! For `thimble-capi`, and not API: [`FieldOfView`](super::FieldOfView) without its arrays, whose sizes C gives at run time.

use core::task::Poll;

use budget_core::Budget;

pub use super::beam::Beam;
use super::{Caster, Memory, Viewpoint};
use crate::search::SearchError;
use crate::space::{Grid, Rows};

pub const MAX_RADIUS: usize = super::MAX_RADIUS;

#[derive(Debug)]
pub struct FieldOfView(Caster);

impl FieldOfView {
    pub const IDLE: Self = Self(Caster::IDLE);

    pub fn start(
        &mut self,
        level: &impl Grid,
        viewpoint: Viewpoint,
        most: usize,
    ) -> Result<(), SearchError> {
        self.0.start(level, viewpoint, most)
    }

    /// There is a half width and two beams for each step of the radius. Each row of `seen` begins a word.
    pub fn step(
        &mut self,
        level: &impl Grid,
        (half_widths, beams): (&mut [u8], &mut [Beam]),
        seen: &mut [u32],
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let seen = Rows::covering(level, seen)?;
        self.0.step(level, &mut Memory { seen, half_widths, beams }, budget)
    }
}
