//! The command line, run as a user runs it. `budget` cross-compiles and runs the emulator.

mod bake;
mod budget;
mod budget_flash;
mod budget_frames;
mod budget_level;
mod budget_map;
mod c_header;
mod crowd;
mod hexagons;
mod levels;
mod path;
mod plan;
mod released;
mod run;
#[cfg(unix)]
mod toolchain;
