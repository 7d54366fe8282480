//! One module for each topic, linked once.

mod baked_data;
mod classics;
mod damaged_tables;
mod detours;
mod device_tables;
mod dstar;
mod fields;
mod general_search;
mod grid_benchmarks;
mod grid_search;
mod grid_views;
mod hierarchy;
mod htn;
mod jump_search;
mod minimax;
mod smooth;
mod table_benchmarks;
mod tables;
mod weighted_search;
