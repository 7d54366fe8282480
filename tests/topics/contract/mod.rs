//! Every pausable job, through the one test of `support/contract.rs`.

mod agents;
mod deciding;
mod searches;
mod shaping;
mod tables;
mod turns;

use nav_core::Cell;
use thimble_tests::worlds::World;

type Trip = (World, Cell, Cell);
