//! Recording, replays, rewind and saved matches, for any game.
//!
//! A [`Recording`] on a match keeps its starting state and every seat's intents. A [`Replay`] is
//! that as a file. A [`ReplayRunner`] plays one silently in a world of its own, to check it and to
//! find the state at any moment.

mod command;
mod drawings;
mod file;
mod minds;
mod notes;
mod playback;
mod playthrough;
mod plugin;
mod recording;
mod runner;
mod seekable;
#[cfg(test)]
mod tests;
mod track;

pub use command::{COMMAND, VIEWER};
pub use file::{Head, Replay};
pub use notes::Notes;
pub use playthrough::Playthrough;
pub use plugin::TapePlugin;
pub use recording::{Mark, Recording, change_seat};
pub use runner::ReplayRunner;
pub use seekable::SeekableReplay;
pub use track::Track;

/// The earlier name of [`ReplayRunner`].
#[deprecated = "it is now `ReplayRunner`"]
pub type Projector = ReplayRunner;
/// The earlier name of [`SeekableReplay`].
#[deprecated = "it is now `SeekableReplay`"]
pub type Reel = SeekableReplay;
