//! Puts recording and playback in the tick.

use bevy::prelude::*;
use sim::{OutsideCommand, Phase, Tick};

use crate::minds;
use crate::playback::{self, end_ticks};
use crate::recording::{Recording, record_drawings, record_ticks};

/// Records the matches that have a [`Recording`], and plays those that a [`SeekableReplay`](crate::SeekableReplay) is shown on.
pub struct TapePlugin;

impl Plugin for TapePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((playback::plugin, minds::plugin))
            .add_systems(
                Tick,
                (
                    record_drawings.run_if(any_with_component::<OutsideCommand>),
                    record_ticks,
                )
                    .chain()
                    .run_if(any_with_component::<Recording>)
                    .after(Phase::Record)
                    .before(end_ticks),
            );
    }
}
