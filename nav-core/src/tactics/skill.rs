//! One setting for how hard an agent is to beat.

use crate::motion::{Fixed, Scalar};

/// How well an agent aims, how soon it reacts, and how much it may know without sensing it.
///
/// | Level | Aim error | Reaction | Hunch | Sixth sense |
/// |---|---|---|---|---|
/// | 0 | 0.25 | 60 frames | none | none |
/// | 50 | 0.125 | 35 frames | 60 frames | 2 cells |
/// | 100 | none | 10 frames | 120 frames | 4 cells |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Skill(u8);

impl Skill {
    /// A level from 0 to 100. More counts as 100.
    pub const fn new(level: u8) -> Self {
        Self(if level > 100 { 100 } else { level })
    }

    /// For [`Shot::with_error`](crate::motion::Shot::with_error).
    pub fn aim_error<S: Scalar>(self) -> S {
        S::from_fixed(Fixed::from_bits(16_384 - self.share(16_384) as i32))
    }

    /// The frames between sensing something and acting on it.
    pub const fn reaction(self) -> u16 {
        60 - self.share(50) as u16
    }

    /// For how many frames after losing a target it still knows where that is.
    pub const fn hunch(self) -> u16 {
        self.share(120) as u16
    }

    /// How near a target may come unsensed before it is noticed anyway, in 256ths of a unit.
    pub const fn sixth_sense(self) -> u32 {
        self.share(1_024)
    }

    /// The level's hundredths of a number up to 2¹⁴, with no division.
    #[inline]
    const fn share(self, whole: u32) -> u32 {
        (whole * ((self.0 as u32 * 83_887) >> 7)) >> 16
    }
}
