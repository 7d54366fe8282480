//! The transposition table: what is known of positions that have been searched.
//!
//! A position may lie in either of two neighbouring entries. An entry names its best move by its place
//! in the position's list, so whatever it holds, no illegal move is played.

use crate::score::Score;

/// Room to remember one position: 8 bytes. A table is a slice of any number of these.
///
/// It keeps 28 bits of a scrambled key, so about one look-up in 100 million takes another position's
/// score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TableEntry {
    /// From the top: the key's check, the search's age, and the bounds.
    tag: u32,
    /// A win is counted from this position, and not from the root that it was found under.
    score: i16,
    pub(crate) hint: u8,
    /// The plies searched, and `SOLVED`.
    depth: u8,
}

/// The true score is at least the entry's, or at most. With neither, only the hint counts.
pub(crate) const AT_LEAST: u8 = 1;
pub(crate) const AT_MOST: u8 = 2;

const AGE: u32 = 0b1100;
const CHECK: u32 = !0b1111;

/// No estimate went into the score, so it holds at any depth.
const SOLVED: u8 = 0x80;

/// Where a key belongs, in a table of some size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    index: u32,
    check: u32,
}

impl Place {
    pub(crate) const NONE: Self = Self { index: u32::MAX, check: 0 };

    /// For the root, which is never looked up or stored. Zeros take the least code to write.
    pub(crate) const UNUSED: Self = Self { index: 0, check: 0 };

    /// Only 32-bit products, which even a Cortex-M0+ has. Keys need not be well mixed.
    #[inline(always)]
    pub(crate) fn new(key: u64, entries: usize) -> Self {
        let (low, high) = (key as u32, (key >> 32) as u32);
        let check =
            (low ^ high.wrapping_mul(0x9E37_79B9).rotate_left(15)).wrapping_mul(0x85EB_CA6B);
        let spread = (check.rotate_left(15) ^ high).wrapping_mul(0xC2B2_AE35);
        // About `spread * starts >> 32`, and never more.
        let starts = u32::try_from(entries.saturating_sub(1)).unwrap_or(u32::MAX);
        let ([a, b], [c, d]) = ([spread >> 16, spread & 0xFFFF], [starts >> 16, starts & 0xFFFF]);
        Self {
            index: a * c + ((a * d) >> 16) + ((b * c) >> 16),
            check: (check ^ check << 28) & CHECK,
        }
    }

    /// The position's own entry, or else the one of the two that is worth less.
    #[inline(always)]
    pub(crate) fn entry(self, table: &mut [TableEntry], age: u8) -> Option<&mut TableEntry> {
        let (first, rest) =
            table.get_mut(usize::try_from(self.index).ok()?..)?.split_first_mut()?;
        Some(match rest.first_mut() {
            Some(second)
                if !self.owns(first)
                    && (self.owns(second) || second.worth(age) < first.worth(age)) =>
            {
                second
            }
            _ => first,
        })
    }

    #[inline(always)]
    pub(crate) fn find(self, table: &[TableEntry]) -> Option<TableEntry> {
        let (first, rest) = table.get(usize::try_from(self.index).ok()?..)?.split_first()?;
        if self.owns(first) {
            Some(*first)
        } else {
            rest.first().filter(|it| self.owns(it)).copied()
        }
    }

    #[inline(always)]
    const fn owns(self, entry: &TableEntry) -> bool {
        (entry.tag ^ self.check) & CHECK == 0
    }
}

/// What a search of one position came to.
pub(crate) struct Finding {
    pub(crate) score: Score,
    pub(crate) bounds: u8,
    pub(crate) hint: u8,
    pub(crate) depth: u8,
    pub(crate) is_solved: bool,
}

impl TableEntry {
    /// All zeros, so a `static` table takes no flash.
    pub const EMPTY: Self = Self { tag: 0, score: 0, hint: 0, depth: 0 };

    #[inline(always)]
    pub(crate) fn new(place: Place, age: u8, finding: &Finding) -> Self {
        Self {
            tag: place.check | (u32::from(age) << 2 & AGE) | u32::from(finding.bounds),
            score: finding.score.0 as i16,
            hint: finding.hint,
            depth: finding.depth.min(!SOLVED) | if finding.is_solved { SOLVED } else { 0 },
        }
    }

    #[inline(always)]
    pub(crate) fn score(self) -> Score {
        Score(self.score.into())
    }

    /// Which bounds the score is, for a search of this depth.
    #[inline(always)]
    pub(crate) const fn bounds(self, depth: u8) -> u8 {
        if self.is_solved() || self.depth >= depth {
            self.tag as u8 & (AT_LEAST | AT_MOST)
        } else {
            0
        }
    }

    #[inline(always)]
    pub(crate) const fn is_solved(self) -> bool {
        self.depth & SOLVED != 0
    }

    /// What earlier searches left is worth nothing, or deep entries would stay for ever.
    #[inline(always)]
    fn worth(&self, age: u8) -> u8 {
        if (self.tag ^ u32::from(age) << 2) & AGE == 0 { self.depth & !SOLVED } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In a table of two, every key has the same pair of entries.
    fn store(table: &mut [TableEntry; 2], key: u64, age: u8, depth: u8, is_solved: bool) {
        let place = Place::new(key, table.len());
        let finding = Finding { score: Score::DRAW, bounds: AT_LEAST, hint: 0, depth, is_solved };
        *place.entry(table, age).unwrap() = TableEntry::new(place, age, &finding);
    }

    #[test]
    fn a_newcomer_displaces_what_an_earlier_search_left_or_else_the_shallower() {
        for age in 1..=4 {
            for (first, second, kept) in [
                ((age, 9), (age, 2), 1),
                ((age, 2), (age, 9), 2),
                ((age, 5), (age, 5), 2),
                ((age, 2), (age - 1, 9), 1),
            ] {
                let mut table = [TableEntry::EMPTY; 2];
                store(&mut table, 1, first.0, first.1, false);
                table.swap(0, 1);
                store(&mut table, 2, second.0, second.1, false);
                table.swap(0, 1);
                store(&mut table, 3, age, 1, false);
                let is_held = |key| Place::new(key, 2).find(&table).is_some();
                assert_eq!([1, 2, 3].map(is_held), [kept == 1, kept == 2, true]);
            }
        }
    }

    #[test]
    fn only_a_solved_score_serves_a_deeper_search() {
        for (is_solved, deeper) in [(false, 0), (true, AT_LEAST)] {
            let mut table = [TableEntry::EMPTY; 2];
            store(&mut table, 1, 0, 3, is_solved);
            assert_eq!([3, 4, 255].map(|depth| table[0].bounds(depth)), [AT_LEAST, deeper, deeper]);
        }
    }
}
