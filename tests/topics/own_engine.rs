//! An engine from outside the library, in one file: it then serves a router, and keeps the contract.

use std::task::{Poll, ready};

use nav_core::navigator::{Destination, Habits, Navigator, Progress, Router};
use nav_core::route::Stride;
use nav_core::{Budget, Cell, Cost, Found, Grid, Path, Pathfinder, Point, Route, SearchError};
use thimble_tests::contract::trials;
use thimble_tests::grids::{draw, random_query};

/// Goes along the row and then along the column, like a rook, or not at all.
#[derive(Clone, Default)]
struct Rook {
    ends: [Cell; 2],
    /// How far the way is known to be clear, and how far it has been written.
    checked: Cell,
    written: Option<Cell>,
}

impl Rook {
    fn after(&self, Cell { x, y }: Cell) -> Option<Cell> {
        let towards = |at: u16, goal: u16| if at < goal { at + 1 } else { at - 1 };
        match self.ends[1] {
            goal if x != goal.x => Some(Cell::new(towards(x, goal.x), y)),
            goal => (y != goal.y).then(|| Cell::new(x, towards(y, goal.y))),
        }
    }
}

impl<G: Grid> Pathfinder<G> for Rook {
    type Part = Stride;

    fn start(&mut self, _: &G, from: Point, to: Point) -> Result<(), SearchError> {
        *self = Self { ends: [from.cell(), to.cell()], checked: from.cell(), written: None };
        Ok(())
    }

    fn step(&mut self, grid: &G, budget: &mut Budget) -> Poll<Result<Found<Point>, SearchError>> {
        while let Some(next) = self.after(self.checked) {
            if !budget.spend(100) {
                return Poll::Pending;
            }
            self.checked = Some(next).filter(|&it| grid.is_open(it)).ok_or(SearchError::NoPath)?;
        }
        let [from, to] = self.ends;
        let steps = u32::from(from.x.abs_diff(to.x) + from.y.abs_diff(to.y));
        Poll::Ready(Ok(Found::new(to.centre(), Cost(steps * Cost::STRAIGHT.0))))
    }

    fn write(
        &mut self,
        grid: &G,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        ready!(self.step(grid, budget))?;
        while budget.spend(100) {
            self.written = match self.written {
                None => {
                    route.restart(self.ends[0].centre());
                    Some(self.ends[0])
                }
                Some(at) => self.after(at).filter(|&next| route.push(Stride::between(at, next))),
            };
            if self.written.is_none() {
                return Poll::Ready(Ok(()));
            }
        }
        Poll::Pending
    }
}

#[test]
fn it_takes_a_navigator_round_a_corner() {
    let (level, start, goal) = draw("S....... #######. #######. #######G");
    let (mut router, mut agents) = (Router::<_, 1>::new(Rook::default()), [Navigator::new()]);
    let mut position = start.centre();
    agents[0].go(position, Destination::At(goal.centre()));
    for _ in 0..100 {
        let mut budget = Budget::new(2_000);
        agents[0].walk(&level, &mut position, &Habits::new(64), &mut budget);
        if agents[0].wants_path() {
            router.request(0).unwrap();
        }
        let _ = router.step(&level, &[], &mut agents, &mut budget);
    }
    assert_eq!((agents[0].progress(), position), (Progress::Arrived, goal.centre()));
}

#[test]
fn it_keeps_the_contract() {
    trials(random_query, |trial| {
        let answer = trial.check(
            (Rook::default(), Path::<4>::new()),
            |(rook, _), (level, from, to)| rook.start(level, from.centre(), to.centre()),
            |(rook, path), (level, ..), budget| {
                rook.write(level, path, budget).map_ok(|()| path.clone().last())
            },
        );
        let (_, from, to) = trial.worlds()[0];
        assert!([Ok((from != to).then_some(*to)), Err(SearchError::NoPath)].contains(&answer));
    });
}
