//! The cache in front of the RP2040's flash, as its datasheet describes it under "XIP Cache".
//!
//! It has 16 KiB, in 1,024 sets of two lines. A line has two words, and a miss fills only one of
//! them. No source gives the rule of replacement, so the line used longest ago makes way.

/// What a word from flash costs on a Pico: 20 clocks of the flash at half the core's speed, and the
/// way through the bus.
const MISS_CYCLES: u64 = 50;

const SETS: usize = 1_024;
const LINE_BYTES: u32 = 8;

#[derive(Clone, Copy, Default)]
struct Line {
    /// The address, in lines. No flash lies at zero.
    number: u32,
    /// A bit for each word that it holds.
    words: u8,
}

/// In each set, the line that was used last comes first.
pub(super) struct FlashCache(Box<[[Line; 2]; SETS]>);

impl FlashCache {
    pub(super) fn new() -> Self {
        Self(Box::new([[Line::default(); 2]; SETS]))
    }

    /// Reads the word that holds this address. Returns the cycles that the core waits for it.
    #[inline(always)]
    pub(super) fn read(&mut self, address: u32) -> u64 {
        let (number, word) = (address / LINE_BYTES, 1 << (address / 4 % 2));
        let [last, other] = &mut self.0[number as usize % SETS];
        if last.number != number {
            let line = if other.number == number { *other } else { Line { number, words: 0 } };
            *other = std::mem::replace(last, line);
        }
        let is_hit = last.words & word != 0;
        last.words |= word;
        if is_hit { 0 } else { MISS_CYCLES }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn misses<const N: usize>(offsets: [u32; N]) -> [u64; N] {
        let mut cache = FlashCache::new();
        offsets.map(|offset| cache.read(0x1000_0000 + offset) / MISS_CYCLES)
    }

    #[test]
    fn a_miss_fills_one_word_of_its_line() {
        assert_eq!(misses([0, 3, 4, 7, 0]), [1, 0, 1, 0, 0]);
    }

    #[test]
    fn a_third_line_in_a_set_replaces_the_one_used_longest_ago() {
        let [a, b, c] = [0, 8_192, 16_384];
        assert_eq!(misses([a, b, a, c, a, b, a + 8, a, c]), [1, 1, 0, 1, 0, 1, 1, 0, 1]);
    }

    #[test]
    fn a_line_that_is_replaced_loses_both_its_words() {
        assert_eq!(misses([0, 4, 8_192, 16_384, 16_388, 4]), [1; 6]);
    }
}
