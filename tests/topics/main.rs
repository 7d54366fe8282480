//! One module for each topic, linked once.

mod baked_data;
mod classics;
mod dstar;
mod fields;
mod general_search;
mod grid_benchmarks;
mod grid_search;
mod grid_views;
mod hierarchy;
mod htn;
mod indexed_table;
mod jump_search;
mod minimax;
mod smooth;
mod weighted_search;
