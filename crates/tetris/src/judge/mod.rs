//! What says who is ahead, and puts highlights in words.

mod deeds;
mod race;
mod signs;
mod stack;

pub(crate) use signs::read;
pub(crate) use stack::Stack;

pub(crate) const JUDGE: sim::Judge = sim::Judge {
    signs: signs::Signs::NAMES,
    file: include_str!("../../../../assets/judges/tetris.toml"),
    tell: deeds::tell,
};
