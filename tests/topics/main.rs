//! One module for each topic, linked once.

mod baked_data;
mod grid_benchmarks;
mod grid_search;
mod htn;
mod indexed_table;
mod minimax;
