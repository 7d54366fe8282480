//! One module for each topic, linked once.

mod adapters;
mod area_routes;
mod baked_data;
mod classics;
mod contract;
mod crowds;
mod damaged_data;
mod detours;
mod device_tables;
mod difficulty;
mod dstar;
mod editor_samples;
mod executor;
mod executor_features;
mod executor_progress;
mod executor_reference;
mod field_kernels;
mod fields;
mod flocks;
mod games;
mod general_search;
mod goap;
mod goap_executor;
mod grid_benchmarks;
mod grid_search;
mod grid_views;
mod ground;
mod hddl;
mod hddl_goal;
mod hierarchy;
mod hostile_games;
mod htn;
mod htn_recursion;
mod htn_search;
mod jump_search;
mod labels;
mod ldtk;
mod level_files;
mod losses;
mod machines;
mod meshes;
mod minimax;
mod monte_carlo;
mod moving_fields;
mod navigation;
mod own_engine;
mod queues;
mod released;
mod roadmaps;
mod scheduling;
mod senses;
mod smart_terrain;
mod smooth;
mod squads;
mod steering;
mod table_benchmarks;
mod tables;
mod tiled;
mod trees;
mod weighted_search;

// The domains that the workloads measure.
#[path = "../../examples/workloads/src/camp.rs"]
pub mod camp;
#[path = "../../examples/workloads/src/guard.rs"]
pub mod guard;
