//! Rules for `adversary-core` to play by. Each file is a starting point for a game of your own.

#![no_std]
#![forbid(unsafe_code)]

pub mod connect_four;
pub mod tic_tac_toe;
