//! A replay that is played from its start in a world of its own, for someone to watch closely.

use bevy::prelude::*;
use sim::{Elapsed, Games, Outcome, Ticks, run_ticks};

use crate::plugin::TapePlugin;
use crate::runner::load;
use crate::seekable::SeekableReplay;

/// It can be moved to another thread.
pub struct Playthrough {
    world: World,
    match_id: Entity,
}

impl Playthrough {
    /// At the start of a replay.
    pub fn new(games: &Games, replay: &SeekableReplay) -> Self {
        let mut world = std::mem::take(games.headless_with(TapePlugin).world_mut());
        let match_id = replay.keyframe(Ticks(0)).1.spawn(&mut world);
        load(&mut world, match_id, &replay.playing, Ticks(0));
        Self { world, match_id }
    }

    /// Its match.
    pub fn entity(&mut self) -> EntityWorldMut<'_> {
        self.world.entity_mut(self.match_id)
    }

    /// How far it has got.
    pub fn now(&self) -> Ticks {
        self.world
            .get::<Elapsed>(self.match_id)
            .map_or(Ticks(0), |now| now.0)
    }

    /// Plays on for some ticks, unless it is over, and says whether it did.
    pub fn advance(&mut self, ticks: Ticks) -> bool {
        let goes_on = self.world.get::<Outcome>(self.match_id).is_none();
        run_ticks(&mut self.world, self.match_id, ticks);
        // This drops old messages.
        self.world.try_run_schedule(First).ok();
        goes_on
    }
}
