//! Optimal reciprocal collision avoidance (van den Berg and others, 2011), in 32-bit integers.
//!
//! Each neighbour and each wall allows a half-plane of velocities, and a body takes the one that is nearest to its wish. Points
//! here count 65,536ths of a unit. Each sum is scaled down until its products fit, so the size of the unit does not matter.

use budget_core::Budget;

use crate::geometry::{InverseRoot, NORMAL_BITS as BITS, Point, root, split};

/// What each kind of work costs on a Cortex-M0+, rounded up.
pub(super) mod credits {
    pub(in crate::navigator::steer) const PLANE: u32 = 760;
    pub(super) const SOLVE: u32 = 60;
    pub(super) const CHECK: u32 = 30;
    pub(super) const EDGE: u32 = 130;
    pub(super) const CROSSING: u32 = 55;
    pub(super) const DIVISION: u32 = 130;
    pub(super) const ROOT: u32 = 110;
    pub(super) const SPLIT: u32 = 150;
}

pub(super) const ONE: i32 = 1 << BITS;

/// How many times it halves its step as it looks for the least slack.
const HALVINGS: u32 = 6;

/// The velocities that have at least so much along a normal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub(super) normal: Point,
    pub(super) least: i32,
}

impl Plane {
    pub(super) const ZERO: Self = Self { normal: Point { x: 0, y: 0 }, least: 0 };

    /// By how much a velocity falls short.
    #[inline(always)]
    pub(super) const fn lack(&self, velocity: Point) -> i32 {
        self.least.wrapping_sub(dot(self.normal, velocity) >> BITS)
    }

    /// The nearest velocity that it allows.
    #[inline(always)]
    pub(super) fn clip(&self, velocity: Point) -> Point {
        velocity + along(self.normal, self.lack(velocity).max(0))
    }
}

#[inline(always)]
pub(super) const fn dot(a: Point, b: Point) -> i32 {
    a.x.wrapping_mul(b.x).wrapping_add(a.y.wrapping_mul(b.y))
}

#[inline(always)]
pub(super) const fn shrunk(point: Point, bits: u32) -> Point {
    Point { x: point.x.wrapping_shr(bits), y: point.y.wrapping_shr(bits) }
}

#[inline(always)]
pub(super) const fn times(point: Point, factor: i32) -> Point {
    Point { x: point.x.wrapping_mul(factor), y: point.y.wrapping_mul(factor) }
}

#[inline(always)]
const fn along(normal: Point, length: i32) -> Point {
    // Rounding down would pull every body to the north-west.
    shrunk(
        Point {
            x: normal.x.wrapping_mul(length).wrapping_add(ONE / 2),
            y: normal.y.wrapping_mul(length).wrapping_add(ONE / 2),
        },
        BITS,
    )
}

/// A number as long as its longer part.
#[inline(always)]
pub(super) const fn span(point: Point) -> u32 {
    point.x.unsigned_abs() | point.y.unsigned_abs()
}

/// An offset, or one that way of length `most`.
#[inline(always)]
pub(super) fn limited(offset: Point, most: u16, budget: &mut Budget) -> Point {
    if offset.x.unsigned_abs().saturating_add(offset.y.unsigned_abs()) <= most.into() {
        return offset;
    }
    budget.charge(credits::SPLIT);
    let (normal, length) = split(offset);
    if length <= most.into() { offset } else { along(normal, most.into()) }
}

/// Another body, as one sees it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Other {
    /// Whether it will do its half of the avoiding.
    pub(super) gives_way: bool,
    /// A normal, and how far off it is that way.
    pub(super) way: Point,
    pub(super) distance: i32,
    pub(super) velocity: Point,
    /// The sum of their radii.
    pub(super) room: i32,
}

impl Other {
    /// The velocities that keep clear of it for so many frames, or that part the two in as many. `inverse` is 256 over those frames.
    #[inline(never)]
    pub(super) fn plane(&self, own: &Point, (frames, inverse): (i32, i32), plane: &mut Plane) {
        // How much nearer it will be by then, along the way to it and across that.
        let (way, mut closing, mut shift) = (self.way, times(*own - self.velocity, frames), 4);
        while (span(closing) | (self.distance | self.room) as u32).wrapping_shr(shift) >> 14 != 0 {
            shift += 2;
        }
        closing = shrunk(closing, shift);
        let (distance, room) = (self.distance.wrapping_shr(shift), self.room.wrapping_shr(shift));
        let closing = Point {
            x: dot(way, closing) >> BITS,
            y: dot(Point { x: -way.y, y: way.x }, closing) >> BITS,
        };
        let miss = Point { x: closing.x.wrapping_sub(distance), y: closing.y };
        // The velocities that collide fill a cone with a round end.
        let (leg, normal, change);
        let square = distance.wrapping_mul(distance);
        leg = if distance > room {
            root(square.wrapping_sub(room.wrapping_mul(room)) as u32)
        } else {
            0
        };
        if leg == 0 || miss.x.wrapping_mul(leg) < -miss.y.wrapping_abs().wrapping_mul(room) {
            let length;
            (normal, length) = split(miss);
            change = room.wrapping_sub(length);
        } else {
            // Two that meet head on both keep to the right.
            let inverse = InverseRoot::of(square as u32);
            normal = Point {
                x: -inverse.times(room, BITS),
                y: inverse.times(if miss.y >= 0 { leg } else { -leg }, BITS),
            };
            change = -(dot(normal, closing) >> BITS);
        }
        plane.normal = shrunk(
            Point {
                x: dot(normal, Point { x: way.x, y: -way.y }),
                y: dot(normal, Point { x: way.y, y: way.x }),
            },
            BITS,
        );
        let change = (change.wrapping_mul(inverse) >> 4)
            .clamp(-(1 << 16), 1 << 16)
            .wrapping_shl(shift.min(18) - 4);
        // Each does half of what must be done. Room to spare is not shared, since the other may not need it.
        plane.least = (dot(plane.normal, *own) >> BITS)
            .wrapping_add(change >> u32::from(self.gives_way && change > 0));
    }
}

/// The velocity within `speed` that is nearest to `wish` and keeps to every plane. If none does, all but the first `walls` are
/// eased by as little as will do. There is no answer if the budget cannot pay for each pass.
#[inline(never)]
pub(super) fn choose(
    planes: &mut [Plane],
    walls: usize,
    (wish, speed): (Point, i32),
    budget: &mut Budget,
) -> Option<Point> {
    let mut shift = 0;
    while speed >> shift >= ONE / 2 {
        shift += 1;
    }
    let (wish, speed) = (shrunk(wish, shift), speed >> shift);
    for plane in &mut *planes {
        plane.least = (plane.least >> shift).max(-ONE).min(speed * 3 / 4);
    }
    let (mut best, mut too_little) = (Point::default(), 0);
    let mut more = 0;
    for pass in 1..=HALVINGS + 1 {
        if budget.remaining() < MOST_PASS_CREDITS {
            return None;
        }
        match solve(planes, (walls, too_little + more), (wish, speed), budget) {
            Some(velocity) if more == 0 => return Some(times(velocity, 1 << shift)),
            Some(velocity) => best = velocity,
            None => too_little += more,
        }
        more = speed >> pass;
    }
    Some(times(best, 1 << shift))
}

/// More than a pass takes in practice.
pub(super) const MOST_PASS_CREDITS: u32 = 2_000;

#[inline(never)]
fn solve(
    planes: &[Plane],
    (walls, slack): (usize, i32),
    (wish, speed): (Point, i32),
    budget: &mut Budget,
) -> Option<Point> {
    let (mut best, mut spent) = (wish, credits::SOLVE);
    let least_of = |index: usize, plane: &Plane| {
        plane.least.wrapping_sub(if index < walls { 0 } else { slack })
    };
    let mut solve = || {
        for (index, plane) in planes.iter().enumerate() {
            let least = least_of(index, plane);
            spent += credits::CHECK;
            if dot(plane.normal, best) >> BITS >= least {
                continue;
            }
            // The answer is on this plane's edge, between `low` and `high`.
            spent += credits::EDGE;
            let (base, edge) =
                (along(plane.normal, least), Point { x: -plane.normal.y, y: plane.normal.x });
            let (mut low, mut high) = (-speed, speed);
            for (index, other) in planes.iter().enumerate().take(index) {
                spent += credits::CROSSING;
                let rate = dot(other.normal, edge) >> BITS;
                let lack = (least_of(index, other) << BITS).wrapping_sub(dot(other.normal, base));
                let end = match (rate.wrapping_mul(low) < lack, rate.wrapping_mul(high) < lack) {
                    (true, true) => return None,
                    (true, false) => &mut low,
                    (false, true) => &mut high,
                    (false, false) => continue,
                };
                spent += credits::DIVISION;
                let inverse = InverseRoot::of(rate.wrapping_mul(rate) as u32);
                *end = inverse.times(lack >> 8, 8).wrapping_mul(rate.signum());
            }
            let mut aside = (dot(edge, wish) >> BITS).max(low).min(high);
            let rest =
                u32::try_from(speed.wrapping_mul(speed).wrapping_sub(least.wrapping_mul(least)))
                    .ok()?;
            if aside.wrapping_mul(aside) as u32 > rest {
                spent += credits::ROOT;
                aside = Some(root(rest) * aside.signum()).filter(|it| (low..=high).contains(it))?;
            }
            best = base + along(edge, aside);
        }
        Some(best)
    };
    let answer = solve();
    budget.charge(spent);
    answer
}
