//! A move, in two bytes.

use core::fmt;

use super::board::Kind;

/// A move. Castling is the king's move of two squares. It is shown as `e2e4`, or `e7e8q`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move(u16);

impl Move {
    #[inline(always)]
    pub(super) const fn promoting(self, kind: Kind) -> Self {
        Self(self.0 | (kind as u16) << 12)
    }

    #[inline(always)]
    pub(super) const fn promotes(self) -> bool {
        self.0 >> 12 != 0
    }

    #[inline(always)]
    pub(super) const fn squares(self) -> [usize; 2] {
        [self.from() as usize, self.to() as usize]
    }

    /// The piece's square.
    #[inline(always)]
    pub const fn from(self) -> u8 {
        self.0 as u8 % 64
    }

    /// Where it lands.
    #[inline(always)]
    pub const fn to(self) -> u8 {
        (self.0 >> 6) as u8 % 64
    }

    /// What a pawn becomes.
    #[inline(always)]
    pub fn promotion(self) -> Option<Kind> {
        Kind::of((self.0 >> 12).into())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in [self.from(), self.to()] {
            write!(f, "{}{}", char::from(b'a' + square % 8), square / 8 + 1)?;
        }
        self.promotion().map_or(Ok(()), |kind| write!(f, "{}", kind.letter()))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Makes the moves of one piece, or those that all go the same way, from their squares alone: the square times the high
/// half of this, plus the low half. One word keeps it in a register.
#[derive(Clone, Copy)]
pub(super) struct Pattern(u32);

impl Pattern {
    #[inline(always)]
    pub(super) const fn from(square: usize) -> Self {
        Self(64 << 16 | square as u32)
    }

    #[inline(always)]
    pub(super) const fn by(offset: i32) -> Self {
        Self(65 << 16 | -offset as u16 as u32)
    }

    /// The same for squares that are counted from 32.
    #[inline(always)]
    pub(super) const fn for_high_half(self) -> Self {
        Self(self.0 & !0xFFFF | self.to(32).0 as u32)
    }

    #[inline(always)]
    pub(super) const fn to(self, square: usize) -> Move {
        Move((self.0 + (self.0 >> 16) * square as u32) as u16)
    }
}
