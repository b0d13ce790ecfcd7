//! The commands that Tetris adds to the program.

mod flags;
mod import;
mod perft;
mod solve;
mod tbp;

pub(crate) use {
    import::{IMPORT, TETRIO_REPLAYS},
    perft::PERFT,
    solve::SOLVE,
    tbp::TBP,
};
