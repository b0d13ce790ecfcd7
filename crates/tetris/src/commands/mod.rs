//! The commands that Tetris adds to the program.

mod flags;
mod import;
mod perft;
mod solve;
mod tbp;

pub(crate) use {import::IMPORT, perft::PERFT, solve::SOLVE, tbp::TBP};
