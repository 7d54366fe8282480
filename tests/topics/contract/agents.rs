use std::task::{Poll, ready};

use budget_core::{Pace, Scheduler};
use nav_core::motion::{Body, Fixed, Flock, Flocking, Following, Formation, Neighbours, Slot};
use nav_core::navigator::{Destination, Navigator, Offer, Progress, Router};
use nav_core::tactics::{Chokes, Cover, Hunt, InfluenceMap, Probability, Signal, Spread};
use nav_core::{Cell, Cost, GridSearch, SearchError};
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::contract::{Trial, trials, trials_with_little_memory};
use thimble_tests::grids::{RANDOM_CELLS, all_cells, random_query};

type Query = (Level, Cell, Cell);

#[test]
fn signal() {
    fn with<const OPEN: usize>(trial: &Trial<Query>) -> Result<Vec<u8>, SearchError> {
        trial.check(
            Signal::<RANDOM_CELLS, OPEN>::new(),
            |job, (level, source, _)| job.start(level, *source, 12),
            |job, (level, ..), budget| {
                job.step(level, budget)
                    .map_ok(|()| all_cells(level).map(|cell| job.strength(cell)).collect())
            },
        )
    }
    trials_with_little_memory(random_query, SearchError::is_out_of_memory, |trial| {
        [with::<256>(&trial), with::<6>(&trial)]
    });
}

#[test]
fn cover_chokes_influence_and_hunts() {
    trials(random_query, |trial| {
        trial.check_items(|_| Chokes::new(3), |job, (level, ..), budget| job.step(level, budget));
        trial.check_new(
            |(_, a, b)| {
                let mut map = InfluenceMap::<20, 20>::new();
                assert!(map.add(*a, 250) && map.add(*b, 90));
                map
            },
            |map, (level, ..), budget| {
                map.step(level, Spread::new(200, 3), budget)
                    .map(|()| Vec::from_iter(all_cells(level).map(|cell| map.at(cell))))
            },
        );
        let trial = trial.map(|(level, a, b)| {
            let mut reach = Signal::<RANDOM_CELLS, 256>::new();
            reach.start(level, *a, 40).and_then(|()| reach.finish(level)).unwrap();
            (level, reach, [*b, *a])
        });
        trial.check_new(
            |(.., [threat, _])| Cover::new(threat.centre()),
            |job, (level, reach, _), budget| job.step(*level, reach, budget),
        );
        trial.check(
            Hunt::<2, 2>::new(),
            |job, _| {
                *job.probabilities_mut() = [Probability::ratio(1, 2), Probability::ratio(1, 3)];
                job.start();
            },
            |job, (level, reach, guards), budget| {
                let distance =
                    |room, cell: Cell| [reach.distance(cell), Some(cell.x + cell.y)][room];
                job.step(*level, guards, distance, budget).map(|()| [job.next(0), job.next(1)])
            },
        );
    });
}

#[test]
fn flocking_and_following() {
    trials(random_query, |trial| {
        let trial = trial.map(|(level, follower, _)| {
            let (mut neighbours, mut formation) =
                (Neighbours::<30, 8>::new(), Formation::<8>::new());
            let points = Vec::from_iter(level.open_cells().take(30).map(Cell::centre));
            for (body, &point) in points.iter().enumerate() {
                neighbours.place(body, point).unwrap();
                formation.lead(point);
            }
            let bodies =
                Vec::from_iter(points.iter().map(|&point| Body::<Fixed>::new(point.into())));
            (level, follower.centre(), formation, neighbours, bodies)
        });
        let flock = Flock::new(Fixed::from_int(3), Fixed::from_int(2));
        let _ = trial.check_new(
            |(.., bodies)| Flocking::new(bodies.len() / 2),
            |job, (.., neighbours, bodies), budget| job.step(&flock, neighbours, bodies, budget),
        );
        trial.check_new(
            |(_, follower, ..)| {
                Following::new(Slot { behind: 2, right: 300, in_file: 3 }, *follower)
            },
            |job, (level, _, formation, ..), budget| job.step(formation, *level, budget),
        );
    });
}

#[test]
fn router() {
    fn with<const OPEN: usize>(trial: &Trial<Query>) -> Result<Vec<Cell>, SearchError> {
        trial.check(
            (Router::<_, 1>::new(GridSearch::<RANDOM_CELLS, OPEN>::new()), [Navigator::new()]),
            |(router, [agent]), (_, from, to)| {
                router.cancel(0);
                agent.abort();
                agent.go(
                    from.centre(),
                    [Destination::Best, Destination::At(to.centre())][usize::from(to.x % 2)],
                );
                router.request(0)
            },
            |(router, agents), (level, _, to), budget| {
                let offers =
                    [Offer::new(*to, Cost(0)), Offer::new(Cell::new(to.y, to.x), Cost(20))];
                ready!(router.step(level, &offers, agents, budget));
                Poll::Ready(match agents[0].progress() {
                    Progress::Failed(why) => Err(why),
                    _ => Ok(agents[0].path().cloned().into_iter().flatten().collect()),
                })
            },
        )
    }
    trials_with_little_memory(random_query, SearchError::is_out_of_memory, |trial| {
        [with::<512>(&trial), with::<6>(&trial)]
    });
}

#[test]
fn a_frame_of_the_scheduler() {
    trials(
        || prop::collection::vec(0..3_000_u32, 20),
        |trial| {
            let turns = trial.check_new(
                |_| {
                    let mut scheduler = Scheduler::<20>::new();
                    (0..20).for_each(|agent| scheduler.set(agent, Pace::every(1)).unwrap());
                    scheduler.begin_frame();
                    (scheduler, Vec::new())
                },
                |(scheduler, turns), prices, budget| {
                    ready!(scheduler.step(budget, |turn, budget| {
                        budget.charge(prices[turn.agent]);
                        turns.push(turn.agent);
                        Poll::Ready(())
                    }));
                    Poll::Ready(turns.clone())
                },
            );
            assert_eq!(turns.len(), 20);
        },
    );
}
