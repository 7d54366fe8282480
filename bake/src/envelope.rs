//! Writes the header that `budget_core::baked` reads.

use budget_core::baked::{HEADER_BYTES, Layout, MAGIC};

/// A header with `body` behind it. The bakers' limits keep every body far below 4 GiB.
pub(crate) fn seal(layout: Layout, fingerprint: u32, body: &[u8]) -> Vec<u8> {
    let length = (HEADER_BYTES + body.len()) as u32;
    let fields = [
        &layout.kind[..],
        &layout.version.to_le_bytes(),
        &length.to_le_bytes(),
        &fingerprint.to_le_bytes(),
    ]
    .concat();
    let mut crc = crc32fast::Hasher::new();
    crc.update(&fields);
    crc.update(body);
    [&MAGIC[..], &crc.finalize().to_le_bytes(), &fields, body].concat()
}

/// A level's fingerprint, from the body of its baked grid or graph.
pub(crate) fn fingerprint(body: &[u8]) -> u32 {
    crc32fast::hash(body)
}
