//! Writes the header that `budget_core::baked` reads.

use budget_core::baked::{Layout, MAGIC};
use nav_core::Moves;

/// A header with `body` behind it. The bakers' limits keep every body below 4 GiB.
pub(crate) fn seal(layout: Layout, fingerprint: u32, body: &[u8]) -> Vec<u8> {
    let mut bytes = [&layout.header(body.len() as u32, fingerprint), body].concat();
    let (checksum, covered) = bytes[MAGIC.len()..].split_at_mut(4);
    checksum.copy_from_slice(&crc32fast::hash(covered).to_le_bytes());
    bytes
}

/// A level's fingerprint, from the body of its baked grid or graph.
pub(crate) fn fingerprint(body: &[u8]) -> u32 {
    crc32fast::hash(body)
}

/// Adds a part to a body: its length, and then its bytes.
pub(crate) fn section(body: &mut Vec<u8>, bytes: impl IntoIterator<Item = u8>) {
    let bytes = Vec::from_iter(bytes);
    body.extend((bytes.len() as u32).to_le_bytes());
    body.extend(bytes);
}

/// The number by which baked data knows a rule of movement.
pub(crate) fn rule(moves: Moves) -> u8 {
    Moves::ALL.iter().take_while(|&&rule| rule != moves).count() as u8
}

pub(crate) fn grid_header(width: u16, height: u16, rule: u8) -> Vec<u8> {
    [&width.to_le_bytes()[..], &height.to_le_bytes(), &[rule]].concat()
}

/// The most nodes, vertices or polygons: each has 20 bits, and the last value means none.
pub(crate) const MAX_COUNT: usize = (1 << 20) - 2;
