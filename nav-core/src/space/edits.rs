//! An overlay's edits, sorted along one axis so that those on a stretch of a line are found fast.
//!
//! Lines fall into 32 groups, by their number modulo 32. A bit for each group spares most of the
//! looking, and a directory of the groups most of the rest.

use super::MAX_SIDE;
use crate::geometry::Cell;

/// With no more edits than this, changing one or reading a line of them is a small piece of work.
pub const MAX_EDITS: usize = 128;

/// What each line adds to a key: one to its group, on top, and one to its number.
const LINE: u32 = 1 << 27 | 1 << 13;

/// Below the line is `place along it << 1 | is open`.
#[inline(always)]
const fn key(line: u32, along: u32) -> u32 {
    line.wrapping_mul(LINE).wrapping_add(along << 1)
}

/// It is odd, so that one more edit or one fewer always changes the sum.
pub(super) const fn edit_hash(key: u32) -> u16 {
    let mixed = key.wrapping_add(1).wrapping_mul(0x9E37_79B1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 16) as u16 | 1
}

/// The keys from the first that is not below `first`. On Thumb, strides beat bisection at this size.
#[inline(always)]
fn skip_below(mut keys: &[u32], first: u32) -> &[u32] {
    while let Some([twelfth, rest @ ..]) = keys.get(11..)
        && *twelfth < first
    {
        keys = rest;
    }
    while let [_, _, third, rest @ ..] = keys
        && *third < first
    {
        keys = rest;
    }
    while let [key, rest @ ..] = keys
        && *key < first
    {
        keys = rest;
    }
    keys
}

#[derive(Clone, Debug)]
#[repr(C)]
#[doc(hidden)]
pub struct Sorted<T: ?Sized> {
    /// Where each group begins, and where the last ends.
    starts: [u8; 33],
    /// Of all the keys, in any order.
    pub(super) hash: u16,
    /// A bit for each group that has edits.
    groups: u32,
    keys: T,
}

/// Of any capacity, so that all share the code.
pub type Edits = Sorted<[u32]>;

impl<const EDITS: usize> Sorted<[u32; EDITS]> {
    pub const EMPTY: Self = Self { starts: [0; 33], hash: 0, groups: 0, keys: [0; EDITS] };

    pub(super) const fn clear(&mut self) {
        (self.starts, self.hash, self.groups) = ([0; 33], 0, 0);
    }
}

impl Edits {
    pub(super) const fn len(&self) -> u32 {
        let [.., end] = self.starts;
        end as u32
    }

    /// An edit's line, its place along that, and whether it opens the cell.
    pub(super) fn get(&self, index: u32) -> Option<(u16, u16, bool)> {
        let &key = self.keys.get(index as usize)?;
        Some(((key >> 13) as u16 % MAX_SIDE, (key >> 1) as u16 % MAX_SIDE, key & 1 == 1))
    }

    /// Whether the lines before, at and after this one may have edits, in bits 0 to 2.
    #[inline(always)]
    pub(super) fn near(&self, line: u16) -> u32 {
        self.groups.rotate_right(u32::from(line).wrapping_sub(1)) & 7
    }

    /// Applies the edits to so many cells from `first` on, a bit each, in the lines before, at and
    /// after `line`. The map has so many lines of that length, and cells off it stay as they are.
    #[inline(always)]
    pub(super) fn patch_three(
        &self,
        bits: &mut [u32; 3],
        line: u16,
        (first, count): (i32, i32),
        [lines, length]: [u16; 2],
    ) {
        let end = first.wrapping_add(count).min(length.min(MAX_SIDE).into());
        let span = (end.wrapping_sub(first.max(0)).max(0) as u32) << 1;
        let (mut line, mut near) = (u32::from(line).wrapping_sub(1), self.near(line));
        for bits in bits {
            if near & 1 == 1 && line < lines.min(MAX_SIDE).into() {
                let turned = bits.rotate_left(first as u32);
                *bits = self
                    .patch(turned, key(line, first.max(0) as u32), span)
                    .rotate_right(first as u32);
            }
            (line, near) = (line.wrapping_add(1), near >> 1);
        }
    }

    /// Applies the edit to a cell on the map, if it has one.
    #[inline(never)]
    pub(super) fn patch_one(&self, is_open: bool, line: u16, along: u16) -> bool {
        let (bit, span) =
            (u32::from(is_open) << (along % 32), 2 * u32::from(line.max(along) < MAX_SIDE));
        self.patch(bit, key(line.into(), along.into()), span) != 0
    }

    /// Applies the edits to 32 cells of a row, of which the first is on the map.
    #[inline(never)]
    pub(super) fn patch_stretch(&self, bits: u32, first: Cell, most: u16) -> u32 {
        let count =
            if first.y < MAX_SIDE { MAX_SIDE.saturating_sub(first.x).min(most.min(32)) } else { 0 };
        let (turn, key) = (u32::from(first.x), key(first.y.into(), first.x.into()));
        self.patch(bits.rotate_left(turn), key, 2 * u32::from(count)).rotate_right(turn)
    }

    /// Applies the edits to so many columns and rows, which are on the map.
    #[inline(never)]
    pub(super) fn patch_square(&self, square: &mut [u8], first: Cell, [columns, rows]: [u16; 2]) {
        let within = |count: u16, first: u16| count.min(MAX_SIDE.saturating_sub(first));
        let (span, mut edited) =
            (2 * u32::from(within(columns, first.x)), self.lines(first.y, within(rows, first.y)));
        let (turn, mut key) = (u32::from(first.x), key(first.y.into(), first.x.into()));
        for bits in square {
            if edited == 0 {
                break;
            } else if edited & 1 == 1 {
                *bits = self.patch(u32::from(*bits).rotate_left(turn), key, span).rotate_right(turn)
                    as u8;
            }
            (key, edited) = (key.wrapping_add(LINE), edited >> 1);
        }
    }

    /// How many edits there are in a line's group.
    #[inline(always)]
    pub(super) fn group_len(&self, line: u16) -> u32 {
        match self.starts.get(usize::from(line % 32)..) {
            Some(&[start, end, ..]) => end.wrapping_sub(start).into(),
            _ => 0,
        }
    }

    /// Which of up to 15 lines from this one may have edits, with the first in bit 0.
    #[inline(always)]
    pub(super) fn lines(&self, first: u16, count: u16) -> u32 {
        self.groups.rotate_right(first.into()) & ((1 << (count % 16)) - 1)
    }

    #[inline(always)]
    pub(super) fn touches(&self, first: u16, count: u16) -> bool {
        self.lines(first, count) != 0
    }

    /// Applies the edits whose keys are within `span` of `first`. A cell's bit is its place along
    /// the line, modulo 32.
    #[inline(always)]
    fn patch(&self, mut bits: u32, first: u32, span: u32) -> u32 {
        if let Some(&[start, end, ..]) = self.starts.get((first >> 27) as usize..)
            && let Some(group) = self.keys.get(start.into()..end.into())
        {
            let mut keys = skip_below(group, first);
            while let [key, rest @ ..] = keys
                && key.wrapping_sub(first) < span
            {
                (bits, keys) =
                    ((bits.rotate_right(key >> 1) & !1 | key & 1).rotate_left(key >> 1), rest);
            }
        }
        bits
    }

    /// Adds, replaces or removes one edit. `None` if there is no room.
    pub(super) fn set(&mut self, line: u16, along: u16, is_open: Option<bool>) -> Option<()> {
        let (key, old) = (key(line.into(), along.into()), self.keys.get(..self.len() as usize)?);
        let at = old.len().wrapping_sub(skip_below(old, key).len());
        let before = old.get(at).copied().filter(|other| other & !1 == key);
        let is_there = before.is_some();
        let end = old.len() + usize::from(is_open.is_some() && !is_there);
        let tail = self.keys.get_mut(at..end)?.iter_mut();
        let added = is_open.map_or(0, |is_open| edit_hash(key | u32::from(is_open)));
        self.hash = self.hash.wrapping_add(added).wrapping_sub(before.map_or(0, edit_hash));
        // `copy_within` would link 800 bytes of `memmove`.
        let pass = |carried, slot: &mut u32| core::mem::replace(slot, carried);
        let (_, growth) = match (is_open, is_there) {
            (Some(is_open), true) => (tail.take(1).fold(key | u32::from(is_open), pass), 0),
            (Some(is_open), false) => (tail.fold(key | u32::from(is_open), pass), 1),
            (None, true) => (tail.rev().fold(0, pass), -1),
            (None, false) => (0, 0),
        };
        let group = line % 32;
        let [start, later @ ..] = self.starts.get_mut(group.into()..)? else { return None };
        later.iter_mut().for_each(|start| *start = start.wrapping_add_signed(growth));
        self.groups = self.groups & !(1 << group) | u32::from(later.first()? != start) << group;
        Some(())
    }
}
