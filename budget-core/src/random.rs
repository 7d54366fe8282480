//! Randomness by hashing a counter, for the engines to share. It is not part of the API.

/// Steps a seed through all 2³² values: the odd number nearest to 2³² over the golden ratio.
pub const STRIDE: u32 = 0x9E37_79B9;

/// The finaliser of MurmurHash3: one to one, and each bit of the input flips about half the output.
#[inline]
pub const fn scramble(number: u32) -> u32 {
    let number = (number ^ number >> 16).wrapping_mul(0x85EB_CA6B);
    let number = (number ^ number >> 13).wrapping_mul(0xC2B2_AE35);
    number ^ number >> 16
}

/// A number below `count`, with no division.
#[inline]
pub const fn below(count: u16, seed: u32) -> u16 {
    (((scramble(seed) >> 16) * count as u32) >> 16) as u16
}

/// Steps `seed` on, and draws a number below `count` from it.
#[inline]
pub const fn draw(count: u16, seed: &mut u32) -> u16 {
    *seed = seed.wrapping_add(STRIDE);
    below(count, *seed)
}

/// Steps `seed` on, and draws a place among `weights`, which come to `total`. `None` if that is 0.
pub fn draw_weighted(
    total: u32,
    mut weights: impl Iterator<Item = u16>,
    seed: &mut u32,
) -> Option<usize> {
    *seed = seed.wrapping_add(STRIDE);
    // All 32 bits, since 16 would favour some of many thousands.
    let mut left = ((u64::from(scramble(*seed)) * u64::from(total)) >> 32) as u32;
    weights.position(|weight| {
        let is_drawn;
        (left, is_drawn) = left.overflowing_sub(weight.into());
        is_drawn
    })
}
