//! The arc of a jump.
//!
//! The jumper chooses how high to go, and steers in the air at up to a steady speed: that which carries a full
//! jump its whole reach. Time is counted so that a fall of `n` cells takes `√n`.

/// So that rounding does not spoil a jump that just arrives.
const SLACK: f64 = 1e-9;

/// How many cells a full jump goes up, and across.
pub(super) struct Jumper {
    pub(super) height: u8,
    pub(super) reach: u8,
}

impl Jumper {
    /// Whether a jump that goes `up` so many cells can come down `across` so many columns, `rise` cells higher
    /// than it began. `floor` is how high the ground stands in each column on the way.
    pub(super) fn lands(
        &self,
        up: u32,
        across: u32,
        rise: f64,
        floor: impl Fn(u32) -> f64,
    ) -> bool {
        let (up, apex) = (f64::from(up), f64::from(up).sqrt());
        let per_column = 2.0 * f64::from(self.height).sqrt() / f64::from(self.reach);
        // For how long before and after the apex the jumper's middle is above such ground.
        let clearance = |ground: f64| (up - ground + 0.5).sqrt();
        let mut now = per_column / 2.0;
        for column in 1..across {
            let clear = clearance(floor(column));
            now = now.max(apex - clear) + per_column;
            if now > apex + clear + SLACK {
                return false;
            }
        }
        across == 1
            || now.max(apex - clearance(rise)) + per_column / 2.0
                <= apex + (up - rise).sqrt() + SLACK
    }
}
