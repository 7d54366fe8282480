//! Judges each frame by the scene's own statement of its rules, and each trip by Dijkstra's algorithm.

use std::collections::HashMap;

use nav_core::pathfind::GroundKind;
use nav_core::{
    Cell, Direction, Grid, Habits, LinkKind, Move, Moves, Point, Progress, SearchError,
};
use thimble_tests::adapters::Promise;
use thimble_tests::scenes::Scene;

use super::players::Seen;

/// A piece is busy for at most 5,000 cycles, and its price errs high.
const PIECE_CREDITS: u32 = 5_500;

/// Beyond 1.5 times the best, a trip may take the time to walk so many cells, and so many frames.
const SPARE_CELLS: u32 = 3;
const SPARE_FRAMES: u32 = 20;

/// A body that takes 20 frames to get up to speed may have to stop in every cell.
const BODY_FRAMES_A_CELL: u32 = 24;

pub(super) struct Referee<'a> {
    pub(super) scenes: [&'a Scene; 2],
    pub(super) promise: Promise,
    pub(super) kind: GroundKind,
    pub(super) label: String,
    /// The one that is being judged.
    pub(super) agent: std::cell::Cell<usize>,
}

/// Whether a point is on an open cell, but for the rounding along a mesh's walls.
fn is_on(level: &impl Grid, at: Point) -> bool {
    [-3, 3].iter().any(|&x| [-3, 3].iter().any(|&y| level.is_open((at + Point { x, y }).cell())))
}

impl Referee<'_> {
    pub(super) fn check_spending(&self, spent: u32, credits: u32, moving: u32) {
        assert!(
            spent <= credits.max(moving) + PIECE_CREDITS,
            "{}: {spent} of {credits}",
            self.label
        );
    }

    pub(super) fn check_move(&self, doors: usize, before: &Seen, after: &Seen, speed: u8) {
        let (scene, [from, to]) = (self.scenes[doors], [before.at.cell(), after.at.cell()]);
        let fault = |what: &str| {
            panic!(
                "{}, agent {}: {what}, from {before:?} to {after:?}",
                self.label,
                self.agent.get()
            )
        };
        let gap = after.at - before.at;
        if before.link.is_some_and(|link| link.kind == LinkKind::Teleport) {
            let is_listed = self.promise == Promise::Links
                || self.kind == GroundKind::Plane
                || scene.teleport_cost(from, to).is_some();
            if gap != Point::default() && !(is_listed && is_on(&scene.now, after.at)) {
                fault("no such teleporter");
            }
            return;
        }
        if before.at.distance(after.at) > u32::from(speed) + 4 {
            fault("too fast");
        }
        let is_allowed = match self.kind {
            GroundKind::Plane => {
                is_on(&scene.now, after.at)
                    || !scene.now.is_open(from) && is_on(&scene.level, after.at)
                    || before.link.is_some()
            }
            _ if from == to => true,
            GroundKind::SideView => {
                let has_floor = !scene.now.is_open(to.neighbour(Direction::South));
                let is_walk =
                    before.link.is_none() && [before, after].iter().all(|it| it.at.y % 256 == 128);
                let leaves_door = self.scenes.iter().any(|it| !it.now.is_open(from));
                scene.now.is_open(to) && (has_floor || !is_walk || leaves_door)
            }
            GroundKind::Cells if scene.now.is_open(from) => scene.step_cost(from, to).is_some(),
            GroundKind::Cells => scene.now.is_open(to) && from.direction_to(to).is_some(),
        };
        if !is_allowed {
            fault("a forbidden move");
        }
        if scene.now.moves() == Moves::Four && gap.x != 0 && gap.y != 0 && !after.is_body {
            fault("a diagonal move");
        }
    }
}

/// One agent's way from where the peace found it.
pub(super) struct Trip<'a> {
    referee: &'a Referee<'a>,
    scene: &'a Scene,
    goal: Point,
    goes_near: bool,
    /// From its start, and the cost of the best route that its pathfinder can be asked for.
    distances: HashMap<Cell, u32>,
    best: Option<u32>,
    frames_allowed: u32,
    last: Cell,
    paid: u32,
    pub(super) is_over: bool,
}

impl<'a> Trip<'a> {
    /// `own` is what the pathfinder gives when it is asked directly, for those that do not promise the cheapest.
    pub(super) fn new(
        referee: &'a Referee<'a>,
        doors: usize,
        (seen, goal): (Seen, Point),
        (speed, habits): (u8, Habits),
        own: Result<Vec<Move>, SearchError>,
    ) -> Self {
        let (scene, start) = (referee.scenes[doors], seen.link.map_or(seen.at, |link| link.to));
        let distances = scene.distances(start.cell());
        let cost_of = |moves: Vec<Move>| {
            let costs = moves.iter().scan(start, |at, step| {
                let (from, to) = (std::mem::replace(at, step.to), step.to);
                let blocks =
                    from.x.abs_diff(to.x) + from.y.abs_diff(to.y) + 512 * u32::from(step.rise);
                Some(blocks.div_ceil(256) * 12 * u32::from(scene.level.weight(to.cell())))
            });
            costs.sum()
        };
        let best = match referee.promise {
            Promise::Cheapest => distances.get(&goal.cell()).copied(),
            _ => own.ok().map(cost_of),
        };
        let link_cells = seen
            .link
            .map_or(0, |link| link.to.distance(seen.at) / 128 + 2 * u32::from(link.rise) + 1);
        // With no way to the goal, it may have to cross the level to get near.
        let cells = best.map_or(200, |cost| cost.div_ceil(8)) + SPARE_CELLS + link_cells;
        // With four moves, a frame ends at each turn.
        let turns = if scene.now.moves() == Moves::Four { cells / 2 } else { 0 };
        let frames_allowed = SPARE_FRAMES
            + turns
            + cells * 256 / u32::from(speed)
            + cells * if seen.is_body { BODY_FRAMES_A_CELL } else { 0 };
        let goes_near = habits != habits.without_partial_routes();
        Self {
            referee,
            scene,
            goal,
            goes_near,
            distances,
            best,
            frames_allowed,
            last: start.cell(),
            paid: 0,
            is_over: false,
        }
    }

    /// `own` is why its pathfinder has no route from where it is now.
    pub(super) fn follow(
        &mut self,
        seen: &Seen,
        (frames, patience): (u32, Option<u32>),
        own: impl Fn() -> Option<SearchError>,
    ) {
        let label = format_args!(
            "{}, agent {}: {seen:?} for {:?}",
            self.referee.label,
            self.referee.agent.get(),
            self.goal
        );
        let last = std::mem::replace(&mut self.last, seen.at.cell());
        let costs =
            [self.scene.step_cost(last, self.last), self.scene.teleport_cost(last, self.last)];
        self.paid += costs.into_iter().flatten().min().filter(|_| last != self.last).unwrap_or(0);
        assert!(frames <= patience.unwrap_or(self.frames_allowed), "{label} is late");
        match seen.progress {
            Progress::Arrived => {
                let is_there = match self.referee.kind {
                    GroundKind::SideView => seen.at.cell().x.abs_diff(self.goal.cell().x) <= 1,
                    // A shove can leave it in the next cell.
                    _ => {
                        seen.at.distance(self.goal)
                            <= if frames == 0 { 3 * 256 } else { 100 * u32::from(seen.is_body) }
                    }
                };
                assert!(is_there, "{label} is not there");
                let is_costed = self.referee.promise == Promise::Cheapest && patience.is_none();
                let most = self
                    .best
                    .filter(|_| is_costed)
                    .map_or(u32::MAX, |best| best * 3 / 2 + 17 * SPARE_CELLS);
                assert!(self.paid <= most, "{label} paid {} for {:?}", self.paid, self.best);
            }
            Progress::Failed(_) if seen.wants_path || patience.is_some() && own().is_none() => {
                return;
            }
            Progress::Failed(why) if patience.is_none() => {
                assert_eq!(self.best, None, "{label} could have arrived");
                assert!(
                    self.is_reason(why, own()),
                    "{label}, though its pathfinder says {:?}",
                    own()
                );
                assert!(self.is_nearest(why, seen), "{label} could be nearer");
            }
            Progress::Failed(_) => {}
            _ => return,
        }
        self.is_over = true;
    }

    fn is_reason(&self, why: SearchError, own: Option<SearchError>) -> bool {
        let (now, goal) = (&self.scene.now, self.goal.cell());
        let is_shut_in = || {
            let sides = [Direction::North, Direction::East, Direction::South, Direction::West];
            !now.is_open(self.last)
                && sides
                    .iter()
                    .all(|&way| !now.is_open(self.last.neighbour(way)) || self.scene.has_one_way)
        };
        match why {
            SearchError::StartInWall | SearchError::StartOffMap => {
                is_shut_in() || self.referee.kind == GroundKind::Plane && !now.is_open(self.last)
            }
            SearchError::GoalInWall | SearchError::GoalOffMap => !now.is_open(goal),
            SearchError::NoPath if self.referee.kind == GroundKind::Cells => {
                now.is_open(goal) && !self.distances.contains_key(&goal)
            }
            _ => own == Some(why),
        }
    }

    /// Of the cells that it can walk to. A shut door cuts the routes of baked data, whatever the cells allow.
    fn is_nearest(&self, why: SearchError, seen: &Seen) -> bool {
        let (scene, promise) = (self.scene, self.referee.promise);
        let is_searched = matches!(promise, Promise::Cheapest | Promise::Any)
            || self.referee.kind == GroundKind::Plane;
        let has_doors = scene.now.open_cells().count() < scene.level.open_cells().count();
        let is_exact = promise != Promise::Links && (is_searched || !has_doors);
        let is_plain = !scene.has_one_way && scene.level.teleporters().is_empty();
        let gap = |cell: Cell| cell.centre().distance(self.goal.cell().centre());
        let least = self.distances.keys().map(|&cell| gap(cell)).min().unwrap_or(0);
        let slack = if self.referee.kind == GroundKind::Plane { 3 * 256 } else { 0 };
        !(self.goes_near && is_exact && is_plain && why != SearchError::StartInWall)
            || gap(seen.at.cell()) <= least + slack
    }
}
