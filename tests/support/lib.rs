//! What the tests and benchmarks share: data, oracles and ways of running a job.

pub mod adapters;
pub mod battles;
pub mod contract;
pub mod data;
pub mod domain;
pub mod files;
pub mod games;
pub mod graphs;
pub mod grids;
pub mod hddl;
pub mod jobs;
pub mod motion;
pub mod networks;
pub mod plane;
pub mod readers;
pub mod rooms;
pub mod scenes;
pub mod tables;
pub mod worlds;

/// Makes the Rust samples in a copy of the manual into tests.
macro_rules! samples {
    ($module:ident, $readme:literal, $pages:literal) => {
        #[cfg(doctest)]
        mod $module {
            #[doc = include_str!($readme)]
            struct Readme;
            #[doc = include_str!(concat!($pages, "/navigation.md"))]
            struct Navigation;
            #[doc = include_str!(concat!($pages, "/levels.md"))]
            struct Levels;
            #[doc = include_str!(concat!($pages, "/tables.md"))]
            struct Tables;
            #[doc = include_str!(concat!($pages, "/agents.md"))]
            struct Agents;
            #[doc = include_str!(concat!($pages, "/planning.md"))]
            struct Planning;
            #[doc = include_str!(concat!($pages, "/adversary.md"))]
            struct Adversary;
        }
    };
}

samples!(manual, "../../README.md", "../../docs");
#[cfg(doctest)]
#[doc = include_str!("../../docs/crowds.md")]
struct Crowds;
#[cfg(doctest)]
#[doc = include_str!("../../docs/routes.md")]
struct Routes;
#[cfg(doctest)]
#[doc = include_str!("../../docs/labels.md")]
struct Labels;
#[cfg(doctest)]
#[doc = include_str!("../../docs/fields.md")]
struct Fields;
#[cfg(doctest)]
#[doc = include_str!("../../docs/avoidance.md")]
struct Avoidance;
#[cfg(doctest)]
#[doc = include_str!("../../docs/tactics.md")]
struct Tactics;
#[cfg(doctest)]
#[doc = include_str!("../../docs/hexagons.md")]
struct Hexagons;
samples!(released_manual, "../released/manual/README.md", "../released/manual");

/// Settings for a property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(0x7815_B1E5);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        // A job that hangs would be run again and again.
        max_shrink_time: 10_000,
        ..Default::default()
    }
}
