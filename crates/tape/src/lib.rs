//! Recording, replays, rewind and saved matches, for any game.
//!
//! A [`Recording`] on a match keeps its starting state and every seat's intents. A [`Replay`] is
//! that as a file. A [`Projector`] plays one silently in a world of its own, to check it and to
//! find the state at any moment.

mod command;
mod file;
mod notes;
mod playback;
mod projector;
mod recording;
mod reel;
mod track;

use bevy::prelude::*;
use sim::{Phase, Tick};

pub use command::{COMMAND, VIEWER};
pub use file::{Head, Replay};
pub use notes::Notes;
pub use projector::Projector;
pub use recording::{Mark, Recording, change_seat};
pub use reel::Reel;

/// Records the matches that have a [`Recording`], and plays those that a [`Reel`] is shown on.
pub struct TapePlugin;

impl Plugin for TapePlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(
            Tick,
            (
                playback::play_intents
                    .in_set(Phase::Decide)
                    .run_if(any_with_component::<playback::Playing>),
                (
                    recording::record_ticks.run_if(any_with_component::<Recording>),
                    playback::end_ticks.run_if(any_with_component::<playback::Playing>),
                )
                    .chain()
                    .after(Phase::Record)
                    .before(Phase::Tidy),
            ),
        );
    }
}
