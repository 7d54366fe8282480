//! Directions and lengths to about twelve bits, with no division: a small core takes 200 cycles over one.

use super::Point;

/// The bits of a normal's fraction.
pub(crate) const NORMAL_BITS: u32 = 12;

/// 2²³ over the root of the middle of each 64th of 2¹⁶, from the 16th on.
const GUESSES: [u16; 48] = {
    let (mut guesses, mut rest): ([u16; 48], _) = ([0; 48], 48);
    let mut places = guesses.as_mut_slice();
    while let [place, others @ ..] = places {
        *place = ((1_u64 << 46) / ((64 - rest) * 1_024 + 512)).isqrt() as u16;
        (places, rest) = (others, rest - 1);
    }
    guesses
};

/// One over a square root.
#[derive(Clone, Copy)]
#[repr(C, align(4))]
pub(crate) struct InverseRoot {
    /// From 2¹⁴ to 2¹⁵, and by how many bits a product with that is too large.
    factor: u16,
    shift: u16,
}

impl InverseRoot {
    /// That of zero is finite.
    #[inline(never)]
    pub(crate) fn of(mut square: u32) -> Self {
        let mut shift = 30;
        if square >> 16 == 0 {
            (square, shift) = (square << 16, shift - 8);
        }
        if square >> 24 == 0 {
            (square, shift) = (square << 8, shift - 4);
        }
        if square >> 28 == 0 {
            (square, shift) = (square << 4, shift - 2);
        }
        if square >> 30 == 0 {
            (square, shift) = (square << 2, shift - 1);
        }
        let guess =
            GUESSES.get(((square >> 26) as usize).wrapping_sub(16)).map_or(0, |&it| u32::from(it));
        // One step of Newton's method.
        let product = (guess.wrapping_mul(guess) >> 16).wrapping_mul(square >> 16) >> 16;
        Self {
            factor: (guess.wrapping_mul((3_u32 << 14).wrapping_sub(product)) >> 16) as u16,
            shift,
        }
    }

    /// A number below 2¹⁶ over the root, with so many bits of fraction.
    #[inline(always)]
    pub(crate) const fn times(self, value: i32, bits: u32) -> i32 {
        value.wrapping_mul(self.factor as i32).wrapping_shr((self.shift as u32).wrapping_sub(bits))
    }
}

/// The root of a number, within a 4,000th and one.
#[inline(never)]
pub(crate) fn root(square: u32) -> i32 {
    let inverse = InverseRoot::of(square);
    let spare = u32::from(inverse.shift).saturating_sub(14).min(15);
    inverse.times((square >> spare) as i32, spare)
}

/// A vector's direction, one unit long with twelve bits of fraction, and its length. Both are zero if it is.
#[inline(never)]
pub(crate) fn split(mut vector: Point) -> (Point, i32) {
    let mut shift = 0;
    while (vector.x.unsigned_abs() | vector.y.unsigned_abs()) >> 15 != 0 {
        (vector, shift) = (Point { x: vector.x >> 2, y: vector.y >> 2 }, shift + 2);
    }
    let Point { x, y } = vector;
    let inverse = InverseRoot::of(x.wrapping_mul(x).wrapping_add(y.wrapping_mul(y)) as u32);
    let normal = Point { x: inverse.times(x, NORMAL_BITS), y: inverse.times(y, NORMAL_BITS) };
    let length = x
        .wrapping_mul(normal.x)
        .wrapping_add(y.wrapping_mul(normal.y))
        .wrapping_add(1 << (NORMAL_BITS - 1));
    (normal, (length >> NORMAL_BITS).wrapping_shl(shift))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roots_and_normals_are_within_a_few_bits_at_every_size() {
        for square in (0..30).flat_map(|bits| [1, 3, 5, 7].map(|it| (it << bits >> 1) + bits)) {
            assert!(
                root(square).abs_diff(square.isqrt() as i32) <= 1 + square.isqrt() / 2_000,
                "{square}"
            );
        }
        for scale in (0..26).map(|bits| 1 << bits) {
            let (normal, length) = split(Point { x: -5 * scale, y: 12 * scale });
            assert!(normal.x.abs_diff(-1_575) <= 2 && normal.y.abs_diff(3_781) <= 3, "{scale}");
            assert!(length.abs_diff(13 * scale) <= 13 * scale as u32 / 1_000, "{scale}");
        }
        assert_eq!(split(Point::default()), (Point::default(), 0));
    }
}
