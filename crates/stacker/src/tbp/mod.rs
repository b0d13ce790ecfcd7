//! The Tetris Bot Protocol: its messages, and our searcher as any host's guest.

mod guest;
mod lenient;
mod messages;
mod position;
#[cfg(test)]
mod tests;

pub use self::{
    guest::{GuestProfile, serve, serve_with},
    messages::{BotMessage, HostMessage, MoveInfo, Randomizer, RandomizerKind, Start},
};

/// The earlier name of [`GuestProfile`].
#[deprecated = "it is now `GuestProfile`"]
pub type Guest = GuestProfile;
