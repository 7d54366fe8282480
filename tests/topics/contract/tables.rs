use std::task::{Poll, ready};

use budget_core::baked::Verifier;
use nav_core::table::{Detours, PortalId, RouteCache, TableBuilder};
use nav_core::{AreaTable, Cell, NextMove, TableError, Terrain};
use proptest::prelude::*;
use thimble_tests::contract::{Trial, trials, trials_with_little_memory};
use thimble_tests::grids::random_query;
use thimble_tests::worlds::random_trip;

use super::Trip;

#[test]
fn table_builder() {
    fn with<const OPEN: usize>(trial: &Trial<Trip>, bytes: usize) -> Result<Vec<u8>, TableError> {
        trial.check(
            (TableBuilder::<OPEN>::new(), vec![0xAA; bytes]),
            |(job, _), _| job.start(),
            |(job, bytes), (world, ..), budget| {
                job.step(&Terrain::new(&world.level), bytes, budget)
                    .map_ok(|length| bytes[..length].to_vec())
            },
        )
    }
    let small =
        || random_trip().prop_filter("quick to build", |trip| trip.0.level.tiles().len() < 50);
    trials_with_little_memory(small, TableError::is_out_of_memory, |trial| {
        [with::<512>(&trial, 4_000), with::<9>(&trial, 700)]
    });
}

/// The goals that it holds are meant to last, so a restart is a `clear`.
#[test]
fn route_cache() {
    fn with<const OPEN: usize>(trial: &Trial<Trip>) -> Result<Vec<Cell>, TableError> {
        trial.check(
            RouteCache::<2_048, OPEN>::new(),
            |job, (world, from, to)| {
                job.clear();
                job.on(&world.terrain(&world.level)).next(*from, *to)
            },
            |job, (world, from, to), budget| {
                let terrain = world.terrain(&world.level);
                ready!(job.step(&terrain, budget))?;
                Poll::Ready(job.on(&terrain).route(*from, *to).collect())
            },
        )
    }
    trials_with_little_memory(random_trip, TableError::is_out_of_memory, |trial| {
        [with::<4_096>(&trial), with::<9>(&trial)]
    });
}

/// What is closed is meant to last, so there is no restart.
#[test]
fn detours() {
    fn with<const OPEN: usize>(
        trial: &Trial<(AreaTable<'_>, Cell, Cell)>,
    ) -> Result<Vec<Cell>, TableError> {
        trial.check_new(
            |(table, from, to)| {
                let mut job = Detours::<4_096, OPEN>::new();
                let _ = (job.close(table, PortalId(from.x.into())), job.close(table, PortalId(0)));
                let _ = job.on(table).next(*from, *to);
                job
            },
            |job, (table, from, to), budget| {
                ready!(job.step(table, budget))?;
                Poll::Ready(job.on(table).route(*from, *to).collect())
            },
        )
    }
    trials_with_little_memory(random_query, TableError::is_out_of_memory, |trial| {
        let baked = trial.map(|(level, from, to)| {
            (level.area_table(|it| (it.x / 5, it.y / 5)).bake().unwrap().bytes, *from, *to)
        });
        let trial = baked.map(|(bytes, from, to)| (AreaTable::open(bytes).unwrap(), *from, *to));
        [with::<1_024>(&trial), with::<3>(&trial)]
    });
}

#[test]
fn verifier() {
    trials(random_query, |trial| {
        let trial = trial.map(|(level, ..)| level.bake_weighted_grid());
        assert_eq!(
            trial.check_new(|_| Verifier::new(), |job, bytes, budget| job.step(bytes, budget)),
            Ok(())
        );
    });
}
