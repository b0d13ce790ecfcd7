//! One board as TETR.IO plays it, frame by frame: its handling, gravity, garbage and random numbers.
//!
//! Kicks, spins and attacks are the engine's own, under the rules that the board's options give.

mod board;
mod falling;
mod garbage;
mod keys;
mod random;
mod run;

pub(super) use board::Tally;
pub(super) use random::bags;
pub(super) use run::{Played, play};
