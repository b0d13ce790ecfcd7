//! Puts recording and playback in the tick.

use bevy::prelude::*;
use sim::{Phase, Tick};

use crate::playback::{Playing, end_ticks, play_intents};
use crate::recording::{Recording, record_ticks};

/// Records the matches that have a [`Recording`], and plays those that a [`SeekableReplay`](crate::SeekableReplay) is shown on.
pub struct TapePlugin;

impl Plugin for TapePlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(
            Tick,
            (
                play_intents
                    .in_set(Phase::Decide)
                    .run_if(any_with_component::<Playing>),
                (
                    record_ticks.run_if(any_with_component::<Recording>),
                    end_ticks.run_if(any_with_component::<Playing>),
                )
                    .chain()
                    .after(Phase::Record)
                    .before(Phase::Tidy),
            ),
        );
    }
}
