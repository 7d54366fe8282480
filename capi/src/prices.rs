//! What the calls that take no budget cost at most on a Cortex-M0+, beside the game's own callbacks. `cbindgen.toml` has the
//! prices that depend on a size, and `tests/workloads/prices.c` measures them all.

/// Any `_open`, `_grid_set_…` and `thimble_cone_init`, and 12 more for each teleporter.
pub const THIMBLE_OPEN_CREDITS: u32 = 1_800;
/// Any `_start`, and 12 more for each byte of a state or a position.
pub const THIMBLE_START_CREDITS: u32 = 1_000;
/// Any call that reads or sets one thing and has no other price: `_stop`, `_is_open`, `_cost`, `_use_…` and the like.
pub const THIMBLE_READ_CREDITS: u32 = 500;
/// `thimble_table_next` and `thimble_table_next_node`.
pub const THIMBLE_TABLE_CREDITS: u32 = 700;
/// `thimble_field_next`.
pub const THIMBLE_FIELD_NEXT_CREDITS: u32 = 2_500;
/// Any other call about one agent of a crowd.
pub const THIMBLE_AGENT_CREDITS: u32 = 900;
/// `thimble_crowd_set_position` and `thimble_crowd_remove`.
pub const THIMBLE_PLACE_CREDITS: u32 = 2_200;
/// `thimble_executor_tick` and `thimble_executor_abort`.
pub const THIMBLE_TICK_CREDITS: u32 = 3_500;
/// What `thimble_executor_think` takes beside what it charges, even with nothing to do.
pub const THIMBLE_THINK_CREDITS: u32 = 1_200;
