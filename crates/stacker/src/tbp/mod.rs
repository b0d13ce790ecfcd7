//! The Tetris Bot Protocol: its messages, and our searcher as any host's guest.

mod guest;
mod messages;
mod position;
#[cfg(test)]
mod tests;

pub use self::{
    guest::{Guest, serve},
    messages::{BotMessage, HostMessage, MoveInfo, Randomizer, RandomizerKind, Start},
};
