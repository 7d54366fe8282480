//! Takes the parts of a baked body off its front, one after another.

pub(crate) struct Sections<'a>(pub(crate) &'a [u8]);

impl<'a> Sections<'a> {
    /// A number of four bytes.
    #[inline]
    pub(crate) fn word(&mut self) -> Option<u32> {
        let (&word, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(u32::from_le_bytes(word))
    }

    /// A length in bytes, and so many bytes.
    pub(crate) fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.word()?.try_into().ok()?;
        let section;
        (section, self.0) = self.0.split_at_checked(length)?;
        Some(section)
    }

    /// The same, as records of `N` bytes.
    pub(crate) fn records<const N: usize>(&mut self) -> Option<&'a [[u8; N]]> {
        Some(self.bytes()?.as_chunks().0)
    }
}

/// The record at an index that may not fit a `usize`.
pub(super) fn record<T>(records: &[T], index: u32) -> Option<&T> {
    records.get(usize::try_from(index).ok()?)
}

/// The records between two such indices: none if those are out of order.
pub(super) fn between<T>(records: &[T], first: u32, end: u32) -> &[T] {
    let range = usize::try_from(first).ok().zip(usize::try_from(end).ok());
    range.and_then(|(first, end)| records.get(first..end)).unwrap_or_default()
}
