//! Between the numbers of `motion` and plain floats.

use nav_core::motion::{Body, Fixed, Scalar, Vector};

/// The nearest number.
pub fn number<S: Scalar>(value: f64) -> S {
    S::from_fixed(Fixed::from_bits((value * 65_536.0).round() as i32))
}

/// The other way round.
pub fn real<S: Scalar>(value: S) -> f64 {
    f64::from(value.to_fixed().to_bits()) / 65_536.0
}

/// The nearest vector.
pub fn vector<S: Scalar>([x, y]: [f64; 2]) -> Vector<S> {
    Vector::new(number(x), number(y))
}

/// The other way round.
pub fn reals<S: Scalar>(vector: Vector<S>) -> [f64; 2] {
    [vector.x, vector.y].map(real)
}

/// A body of radius 0.3, with a top speed of 0.2 that takes it ten frames to reach.
pub fn body<S: Scalar>(position: [f64; 2], velocity: [f64; 2]) -> Body<S> {
    let body = Body::new(vector(position)).with_velocity(vector(velocity));
    body.with_limits(number(0.2), number(0.02)).with_radius(number(0.3))
}
