//! Cuts a table's bytes into its sections, once, so that a look-up has only to index them.

/// The bytes not yet taken.
pub(super) struct Reader<'a>(pub(super) &'a [u8]);

impl<'a> Reader<'a> {
    /// So many records of `N` bytes.
    pub(super) fn records<const N: usize>(&mut self, count: u32) -> Option<&'a [[u8; N]]> {
        Some(self.bytes(count, N as u32)?.as_chunks().0)
    }

    #[inline(never)]
    fn bytes(&mut self, count: u32, each: u32) -> Option<&'a [u8]> {
        // A checked product would link a 64-bit multiplication, and records are short.
        let size = (count < 1 << 28).then(|| count.wrapping_mul(each));
        self.0.split_off(..usize::try_from(size?).ok()?)
    }

    /// A number of `N` bytes.
    pub(super) fn number<const N: usize>(&mut self) -> Option<u32> {
        self.records::<N>(1)?.first().map(|bytes| number(*bytes))
    }

    /// All the rest, if that is whole records.
    pub(super) fn rest<const N: usize>(self) -> Option<&'a [[u8; N]]> {
        let (records, []) = self.0.as_chunks() else { return None };
        Some(records)
    }
}

/// A little-endian number of up to four bytes.
#[inline(always)]
pub(super) fn number<const N: usize>(bytes: [u8; N]) -> u32 {
    let byte = |at: usize| u32::from(*bytes.get(at).unwrap_or(&0));
    byte(0) | byte(1) << 8 | byte(2) << 16 | byte(3) << 24
}

/// The number of `N` bytes that lies so far into a record.
#[inline(always)]
pub(super) fn field<const AT: usize, const N: usize>(record: &[u8]) -> u32 {
    record.get(AT..).and_then(<[u8]>::first_chunk::<N>).map_or(0, |&bytes| number(bytes))
}

/// The record with a 32-bit index, whatever the width of `usize`.
#[inline(always)]
pub(super) fn at<T>(records: &[T], index: u32) -> Option<&T> {
    records.get(usize::try_from(index).ok()?)
}

/// The half byte with that index: the low half comes first.
#[inline(always)]
pub(super) fn nibble(bytes: &[u8], index: u32) -> Option<u32> {
    Some(u32::from(*at(bytes, index / 2)?) >> (index % 2 * 4) & 15)
}

/// Of runs that each begin with a number of two bytes, in order: the last that begins by `key`, or else the first.
/// This is a bisection by fixed strides, written out, since a step then takes half the cycles of a loop's.
#[inline(always)]
pub(super) fn last_run_by<const N: usize>(mut runs: &[[u8; N]], key: u32) -> Option<&[u8; N]> {
    if runs.len() > 8 {
        if runs.len() > 32 {
            runs = skip(skip(narrow(runs, key), 64, key), 32, key);
        }
        runs = skip(skip(runs, 16, key), 8, key);
    }
    skip(skip(skip(runs, 4, key), 2, key), 1, key).first()
}

/// Passes over so many runs if the one after them begins at or before a key.
#[inline(always)]
fn skip<const N: usize>(runs: &[[u8; N]], count: usize, key: u32) -> &[[u8; N]] {
    match runs.get(count) {
        Some(run) if field::<0, 2>(run) <= key => runs.get(count..).unwrap_or(runs),
        _ => runs,
    }
}

/// Halves a long row until the run for a key is among its first 128.
#[inline(always)]
fn narrow<const N: usize>(mut runs: &[[u8; N]], key: u32) -> &[[u8; N]] {
    while runs.len() > 128
        && let Some((early, late @ [middle, ..])) = runs.split_at_checked(runs.len() / 2)
    {
        runs = if field::<0, 2>(middle) <= key { late } else { early };
    }
    runs
}
