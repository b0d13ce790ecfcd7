//! The commands that Tetris adds to the program.

mod flags;
mod perft;
mod solve;
mod tbp;

pub(crate) use {perft::PERFT, solve::SOLVE, tbp::TBP};
