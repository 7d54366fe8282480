use std::task::{Poll, ready};

use nav_core::space::CellSet;
use nav_core::tactics::{FieldOfView, Viewpoint};
use nav_core::turns::{Battle, Reach, Strikes, Tactician, Threat, reach_cells};
use nav_core::{Cell, Point, SearchError};
use thimble_tests::battles::{MOST_POINTS, Melee, random_melee};
use thimble_tests::contract::{Trial, trials, trials_with_little_memory};
use thimble_tests::grids::{RANDOM_CELLS, all_cells, random_query_of_any_shape};

const REACH: usize = reach_cells(MOST_POINTS);

fn first_unit(melee: &Melee) -> (usize, Cell, u8) {
    melee
        .standing()
        .next()
        .map_or((0, Cell::new(0, 0), 1), |(number, it)| (number, it.cell, it.points))
}

fn reach<const CELLS: usize>(trial: &Trial<Melee>) -> Result<Vec<(Cell, u8)>, SearchError> {
    trial.check(
        Reach::<CELLS>::new(),
        |job, melee| job.start(&melee.level, first_unit(melee).1, first_unit(melee).2),
        |job, melee, budget| {
            let passage = |cell| melee.passage(first_unit(melee).0, cell);
            job.step(&melee.level, passage, budget).map_ok(|()| job.cells().collect())
        },
    )
}

#[test]
fn reaches() {
    trials_with_little_memory(random_melee, SearchError::is_out_of_memory, |trial| {
        [reach::<REACH>(&trial), reach::<{ reach_cells(1) }>(&trial)]
    });
}

#[test]
fn strikes_threats_and_turns() {
    trials(random_melee, |trial| {
        let reached = trial.map(|melee| {
            let (mut reach, (number, from, points)) = (Reach::<REACH>::new(), first_unit(melee));
            reach.find(&melee.level, |cell| melee.passage(number, cell), from, points).unwrap();
            (&melee.level, reach)
        });
        let _ = reached.check_new(
            |_| (Strikes::new(2..=3), CellSet::<1, 20>::new()),
            |(job, set), (level, reach), budget| {
                job.step(*level, reach, set, budget).map_ok(|()| set.clone())
            },
        );
        let _ = trial.check(
            Threat::<RANDOM_CELLS, REACH>::new(),
            |job, melee| job.start(&melee.level, 0),
            |job, melee, budget| {
                let sums = |job: &Threat<_, _>| {
                    Vec::from_iter(all_cells(&melee.level).map(|it| job.at(it)))
                };
                job.step(&melee.level, melee, budget).map_ok(|()| sums(job))
            },
        );
        let _ = trial.check(
            (Tactician::<RANDOM_CELLS, REACH>::new(), Vec::new()),
            |(job, orders), melee| (orders.clear(), job.start(&melee.level, 0)),
            |(job, orders), melee, budget| {
                while let Some(order) = ready!(job.step(&melee.level, melee, budget))? {
                    orders.push(order);
                }
                Poll::Ready(Ok::<_, SearchError>(orders.clone()))
            },
        );
    });
}

#[test]
fn fields_of_view() {
    trials(random_query_of_any_shape, |trial| {
        let _ = trial.check(
            (FieldOfView::<20>::new(), CellSet::<1, 20>::new()),
            |(job, seen), (level, eye, other)| {
                seen.clear();
                job.start(
                    level,
                    Viewpoint::new(*eye, other.x as u8)
                        .with_cone(Point::from_units(1, 2), 30 * other.y),
                )
            },
            |(job, seen), (level, ..), budget| {
                job.step(level, seen, budget).map_ok(|()| seen.clone())
            },
        );
    });
}
