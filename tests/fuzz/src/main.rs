//! One fuzzer for every target, chosen by `THIMBLE_FUZZ`: the two letters of a kind of baked data, or the
//! name of a file format. `tests/fuzz/run` builds and starts it.

#![no_main]

mod files;
#[path = "../../support/readers.rs"]
mod readers;

use std::sync::LazyLock;

use budget_core::baked::HEADER_BYTES;
use nav_core::Cell;

static TARGET: LazyLock<String> =
    LazyLock::new(|| std::env::var("THIMBLE_FUZZ").expect("THIMBLE_FUZZ names the target"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match readers::READERS.iter().find(|(kind, _)| *kind == *TARGET) {
        Some(&(_, reader)) => read_baked(reader, bytes),
        None => files::read(&TARGET, bytes),
    }
});

/// Opening does not look at the checksum, so its four bytes choose the trip. The stated length is put
/// right unless they say otherwise, or few inputs would get past the header.
fn read_baked(reader: readers::Reader, bytes: &[u8]) {
    let mut bytes = bytes.to_vec();
    let length = bytes.len() as u32;
    let Some(header) = bytes.first_chunk_mut::<HEADER_BYTES>() else {
        return reader(&bytes, Cell::default(), Cell::default());
    };
    if header[4] != u8::MAX {
        header[12..16].copy_from_slice(&length.to_le_bytes());
    }
    let cell = |at: usize| Cell::new((header[at] % 32).into(), (header[at + 1] % 16).into());
    let (from, to) = (cell(4), cell(6));
    reader(&bytes, from, to);
}
