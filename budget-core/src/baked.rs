//! The envelope round every kind of baked data, and its pausable check.
//!
//! Each engine's reader opens its own kind in constant time and is safe on any bytes. Only
//! [`Verifier`] reads everything, so only it notices a flipped bit. `docs/formats.md` has the
//! layouts. The hidden items are for the readers and `thimble-bake`, and are not API.

use core::fmt;
use core::task::{Poll, ready};

use crate::Budget;

/// The first four bytes of all baked data.
#[doc(hidden)]
pub const MAGIC: [u8; 4] = *b"THMB";

/// The envelope's size. Its fields, little-endian: [`MAGIC`], the CRC-32 of all that follows it
/// (4), kind (2), version (2), the whole length (4), and the level's fingerprint (4).
#[doc(hidden)]
pub const HEADER_BYTES: usize = 20;

/// Where the bytes that the checksum covers begin.
const CHECKED_FROM: usize = 8;

/// One kind of baked data, at one version of its layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(hidden)]
pub struct Layout {
    /// Two ASCII letters.
    pub kind: [u8; 2],
    /// Counts from 1.
    pub version: u16,
}

impl Layout {
    /// The header for a body of so many bytes, with its checksum left for [`Verifier::seal`].
    pub const fn header(self, body_bytes: u32, fingerprint: u32) -> [u8; HEADER_BYTES] {
        let ([m0, m1, m2, m3], [k0, k1], [v0, v1]) = (MAGIC, self.kind, self.version.to_le_bytes());
        let [l0, l1, l2, l3] = body_bytes.saturating_add(HEADER_BYTES as u32).to_le_bytes();
        let [f0, f1, f2, f3] = fingerprint.to_le_bytes();
        [m0, m1, m2, m3, 0, 0, 0, 0, k0, k1, v0, v1, l0, l1, l2, l3, f0, f1, f2, f3]
    }
}

/// Why baked data was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BakedError {
    /// The bytes do not begin with `THMB`.
    NotBaked,
    /// There are fewer bytes than the header says.
    CutShort,
    /// The data is for another reader.
    WrongKind,
    /// The data was baked by a newer Thimble.
    NewerVersion,
    /// The sizes contradict each other, or the checksum is wrong.
    Corrupt,
    /// The data was baked from another level, or under other rules.
    WrongLevel,
}

impl fmt::Display for BakedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotBaked => "this is not baked Thimble data",
            Self::CutShort => "the baked data is cut short",
            Self::WrongKind => "the baked data is of another kind; check the --algo that baked it",
            Self::NewerVersion => "the data was baked by a newer Thimble; update, or bake it again",
            Self::Corrupt => "the baked data is corrupt; bake it again",
            Self::WrongLevel => "the data was baked from another level; bake it again",
        })
    }
}

impl core::error::Error for BakedError {}

/// Baked data whose header has been read.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Envelope<'a> {
    header: &'a [u8; HEADER_BYTES],
    body: &'a [u8],
}

impl<'a> Envelope<'a> {
    /// Checks the header in constant time, and accepts any version up to the layout's. Bytes past the
    /// stated length, such as a ROM's padding, are ignored.
    #[inline]
    pub fn open(bytes: &'a [u8], layout: Layout) -> Result<Self, BakedError> {
        let envelope = Self::of_any_kind(bytes)?;
        let [.., k0, k1, _, _, _, _, _, _, _, _, _, _] = *envelope.header;
        match envelope.version() {
            _ if [k0, k1] != layout.kind => Err(BakedError::WrongKind),
            version if version > layout.version => Err(BakedError::NewerVersion),
            0 => Err(BakedError::Corrupt),
            _ => Ok(envelope),
        }
    }

    #[inline]
    fn of_any_kind(bytes: &'a [u8]) -> Result<Self, BakedError> {
        if bytes.first_chunk().is_some_and(|&magic: &[u8; 4]| magic != MAGIC) {
            return Err(BakedError::NotBaked);
        }
        let (header, rest) =
            bytes.split_first_chunk::<HEADER_BYTES>().ok_or(BakedError::CutShort)?;
        let [.., l0, l1, l2, l3, _, _, _, _] = *header;
        let length = u32::from_le_bytes([l0, l1, l2, l3]);
        let length = length.checked_sub(HEADER_BYTES as u32).ok_or(BakedError::Corrupt)?;
        let body = usize::try_from(length).ok().and_then(|length| rest.get(..length));
        Ok(Self { header, body: body.ok_or(BakedError::CutShort)? })
    }

    /// The version of the body's layout.
    #[inline]
    pub const fn version(&self) -> u16 {
        let [.., v0, v1, _, _, _, _, _, _, _, _] = *self.header;
        u16::from_le_bytes([v0, v1])
    }

    /// What follows the header.
    #[inline]
    pub const fn body(&self) -> &'a [u8] {
        self.body
    }

    /// A number that is the same in all data baked from one level under the same rules.
    #[inline]
    pub const fn fingerprint(&self) -> u32 {
        let [.., a, b, c, d] = *self.header;
        u32::from_le_bytes([a, b, c, d])
    }
}

/// Checks baked data of any kind against its checksum, a few bytes a piece.
///
/// Use it on data that came from an SD card or a link cable. It takes 8 bytes of RAM.
///
/// ```
/// use budget_core::baked::{BakedError, Verifier};
///
/// assert_eq!(Verifier::verify(b"not a level"), Err(BakedError::NotBaked));
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Verifier {
    checked: usize,
    crc: u32,
}

impl Verifier {
    const PIECE_BYTES: usize = 64;
    const PIECE_CREDITS: u32 = 1_700;

    /// A verifier at the first byte.
    pub const fn new() -> Self {
        Self { checked: 0, crc: 0 }
    }

    /// Checks all of `bytes` at once.
    pub fn verify(bytes: &[u8]) -> Result<(), BakedError> {
        let mut verifier = Self::new();
        crate::finish(|budget| verifier.step(bytes, budget))
    }

    /// Checks some more. Pass the same bytes each time.
    pub fn step(&mut self, bytes: &[u8], budget: &mut Budget) -> Poll<Result<(), BakedError>> {
        let checksum = ready!(self.checksum(bytes, budget))?;
        let is_intact = bytes.get(MAGIC.len()..CHECKED_FROM) == Some(&checksum);
        Poll::Ready(if is_intact { Ok(()) } else { Err(BakedError::Corrupt) })
    }

    /// As [`step`](Self::step), but writes the checksum: for data that is made on the device.
    #[doc(hidden)]
    pub fn seal(&mut self, bytes: &mut [u8], budget: &mut Budget) -> Poll<Result<(), BakedError>> {
        let checksum = ready!(self.checksum(bytes, budget))?;
        if let Some(field) = bytes.get_mut(MAGIC.len()..).and_then(<[u8]>::first_chunk_mut) {
            *field = checksum;
        }
        Poll::Ready(Ok(()))
    }

    fn checksum(&mut self, bytes: &[u8], budget: &mut Budget) -> Poll<Result<[u8; 4], BakedError>> {
        let body = Envelope::of_any_kind(bytes)?.body;
        let covered = bytes.get(CHECKED_FROM..HEADER_BYTES + body.len()).unwrap_or_default();
        let rest = covered.get(self.checked..).unwrap_or_default();
        for piece in rest.chunks(Self::PIECE_BYTES) {
            if !budget.spend(Self::PIECE_CREDITS) {
                return Poll::Pending;
            }
            self.crc = crc32(self.crc, piece);
            self.checked += piece.len();
        }
        Poll::Ready(Ok(self.crc.to_le_bytes()))
    }
}

/// Extends a CRC-32 (the one of zip and PNG), four bits at a time: a table of 64 bytes, not 1 KiB.
fn crc32(crc: u32, bytes: &[u8]) -> u32 {
    const fn entry(nibble: u32) -> u32 {
        let (mut crc, mut bit) = (nibble, 0);
        while bit < 4 {
            crc = (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320);
            bit += 1;
        }
        crc
    }
    static TABLE: [u32; 16] = {
        let mut table = [0; 16];
        let mut rest = table.as_mut_slice();
        while let [earlier @ .., last] = rest {
            *last = entry(earlier.len() as u32);
            rest = earlier;
        }
        table
    };
    let shift = |crc: u32| (crc >> 4) ^ TABLE.get((crc & 15) as usize).unwrap_or(&0);
    !bytes.iter().fold(!crc, |crc, &byte| shift(shift(crc ^ u32::from(byte))))
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use super::*;

    const LAYOUT: Layout = Layout { kind: *b"ZZ", version: 1 };

    fn sample() -> Vec<u8> {
        let body: Vec<u8> = (0..200).collect();
        let checked = [b"ZZ\x01\0\xDC\0\0\0\x78\x56\x34\x12", &body[..]].concat();
        [b"THMB", &crc32fast::hash(&checked).to_le_bytes(), &checked[..]].concat()
    }

    #[test]
    fn padded_data_opens_and_verifies_one_piece_at_a_time() {
        let bytes = [sample(), [0xFF; 9].into()].concat();
        let envelope = Envelope::open(&bytes, LAYOUT).unwrap();
        assert_eq!((envelope.body().len(), envelope.fingerprint()), (200, 0x1234_5678));
        let mut verifier = Verifier::new();
        let polls = [0, 1, 1, 1, 1].map(|credits| verifier.step(&bytes, &mut Budget::new(credits)));
        assert_eq!(polls[..4], [Poll::Pending; 4]);
        assert_eq!(polls[4], Poll::Ready(Ok(())));
    }

    #[test]
    fn every_flipped_bit_is_noticed() {
        for bit in 0..sample().len() * 8 {
            let mut bytes = sample();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert!(Verifier::verify(&bytes).is_err(), "bit {bit}");
        }
    }

    #[test]
    fn each_refusal_has_its_own_name() {
        let with = |at: usize, byte| {
            let mut bytes = sample();
            bytes[at] = byte;
            Envelope::open(&bytes, LAYOUT).unwrap_err()
        };
        assert_eq!(with(0, b'X'), BakedError::NotBaked);
        assert_eq!(with(8, b'X'), BakedError::WrongKind);
        assert_eq!(with(10, 2), BakedError::NewerVersion);
        assert_eq!(with(12, 3), BakedError::Corrupt);
        for length in 0..sample().len() {
            let refusal = Envelope::open(&sample()[..length], LAYOUT).unwrap_err();
            assert_eq!(refusal, BakedError::CutShort);
        }
    }
}
