//! One file for each subcommand, and the options that they share.

pub(crate) mod bake;
pub(crate) mod budget;
pub(crate) mod crowd;
pub(crate) mod level;
pub(crate) mod path;
pub(crate) mod plan;
pub(crate) mod rom;
pub(crate) mod sdk;
pub(crate) mod view;
