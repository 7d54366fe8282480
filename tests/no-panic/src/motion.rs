//! `nav-core`'s smoothing and motion.

use core::ops::{Add, Div, Mul, Neg, Sub};

use nav_core::motion::{
    Body, Fixed, Flock, Flocking, Following, Formation, Neighbours, Scalar, Shot, Vector,
    WallFollower, Wander, Wish, ramp,
};
use nav_core::search::MeshSearch;
use nav_core::smooth::{Curve, Funnel, Shortcut, Sight, Straightener};
use nav_core::{BitGrid, Grid, NodeId, Path, Point, Wide};

use crate::{any, copy, keep, own};

pub fn call_everything() {
    let grid = any::<&BitGrid>();
    smooth(any::<&Wide<BitGrid, 3>>());
    call!(Fixed: from_bits(_), from_f32(_), from_int(_), to_bits(_), add(_, _), sub(_, _), mul(_, _),
        div(_, _), neg(_));
    bodies::<Fixed>(grid);
    bodies::<f32>(grid);

    let formation = any::<&Formation<8>>();
    call!(Neighbours<20, 8>: new(), set_reach(_, _), place(_, _, _), remove(_, _));
    walk!(Neighbours<20, 8>: near(_, _));
    call!(Formation<8>: new(), lead(_, _));
    call!(Following: new(_, _), step(_, formation, grid, _), finish(_, formation, grid));
    call!(WallFollower: new(_, _), next(_, grid, _));
    own::<Neighbours<20, 8>>();
    own::<Formation<8>>();
    copy::<Following>();
    copy::<WallFollower>();
}

fn smooth(grid: &impl Grid) {
    let (path, polygons, search) =
        (any::<&mut Path<16>>(), any::<&[NodeId]>(), any::<&MeshSearch<100, 30>>());
    call!(Sight: new(_, _), step(_, grid, _), finish(_, grid), is_clear(grid, _, _));
    call!(Straightener: new(path), step(_, grid, path, _), next_corner(_, grid, path));
    call!(Curve: new(), step(_, grid, _, _), next_point(_, grid, _));
    call!(Shortcut: new(_), step(_, grid, _, _), next_move(_, grid, _));
    call!(Funnel: new(_, _), step(_, _, polygons, _), next_move(_, _, search));
    copy::<Sight>();
    copy::<Straightener>();
    copy::<Curve>();
    copy::<Shortcut>();
    copy::<Funnel>();
}

fn bodies<S: Scalar + 'static>(grid: &impl Grid) {
    let (neighbours, point, wishes) =
        (any::<&Neighbours<20, 8>>(), any::<Point>(), any::<[Wish<S>; 3]>());
    call!(S: from_fixed(_), to_fixed(_));
    keep(ramp::<S>(any(), any(), any()));
    call!(Vector<S>: new(_, _), from(point), point(_), cell(_), dot(_, _), length(_), is_within(_, _),
        limited(_, _), with_length(_, _), turned_right(_), add(_, _), sub(_, _), mul(_, _), neg(_));
    call!(Wish<S>: new(_), weighted(_, _), blend(wishes), or_else(_, any));
    call!(Wander<S>: new(_, _));
    call!(Body<S>: new(_), with_limits(_, _, _), with_radius(_, _), with_velocity(_, _), predict(_, _),
        seek(_, _), flee(_, _), arrive(_, _), pursue(_, _), evade(_, _), wander(_, _), avoid(_, _, _),
        avoid_walls(_, grid, _), accelerate(_, _), advance(_), advance_on(_, grid));
    call!(Shot<S>: lead(_, _, _, _), with_error(_, _, _));
    call!(Flock<S>: new(_, _));
    call!(Flocking<S>: new(_), step(_, _, neighbours, _, _), finish(_, _, neighbours, _));
    copy::<Wander<S>>();
    copy::<Flocking<S>>();
}
