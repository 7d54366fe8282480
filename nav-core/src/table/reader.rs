//! Cuts a table's bytes into its sections, once, so that a look-up has only to index them.

/// The bytes not yet taken.
pub(super) struct Reader<'a>(pub(super) &'a [u8]);

impl<'a> Reader<'a> {
    /// So many records of `N` bytes.
    #[inline]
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
    #[inline]
    pub(super) fn number<const N: usize>(&mut self) -> Option<u32> {
        self.records::<N>(1)?.first().map(|bytes| number(*bytes))
    }

    /// All the rest, if that is whole records.
    #[inline]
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
