//! A tape that can be shown at any moment, and played on from there.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use sim::{Elapsed, End, Outcome, Script, Seat, Snapshot, Ticks};

use crate::minds::{Recall, Recalling};
use crate::playback::Playing;
use crate::recording::{Mark, Recording, stop_if_full};

/// A tape that is known to play, with its keyframes.
#[derive(Clone)]
pub struct SeekableReplay {
    pub(crate) playing: Playing,
    pub(crate) recording: Recording,
    /// From when it is first shown.
    pub(crate) recall: OnceLock<Arc<Recall>>,
}

impl SeekableReplay {
    /// What has been recorded of a match so far, unless the recording has stopped short of it.
    pub fn of(world: &World, match_id: Entity) -> Option<Self> {
        let recording = world
            .get::<Recording>(match_id)
            .filter(|it| it.stop.is_none())?
            .clone();
        let end = (
            world.get::<Elapsed>(match_id)?.0,
            world
                .get::<Outcome>(match_id)
                .cloned()
                .unwrap_or(Outcome::CUT_SHORT),
        );
        Some(Self {
            playing: Playing {
                tape: Arc::new(recording.tape.clone()),
                game: recording.game.clone(),
                end,
            },
            recording,
            recall: OnceLock::new(),
        })
    }

    /// How long it is.
    pub fn length(&self) -> Ticks {
        self.playing.end.0
    }

    /// All of it, as it was recorded.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Its highlights, in order.
    pub fn marks(&self) -> &[Mark] {
        &self.recording.index.marks
    }

    /// A seat's intents after one moment and up to another. From then on it does nothing.
    pub fn script(&self, seat: Seat, [after, until]: [Ticks; 2]) -> Script {
        let (track, until) = (
            self.playing.tape.tracks.get(seat.index()),
            until.min(self.length()),
        );
        let intent = |tick| Some((Ticks(tick), track?.at(Ticks(tick))?.to_vec()));
        let intents = (after.0 + 1..=until.0).filter_map(intent);
        intents.chain([(until + Ticks(1), Vec::new())]).collect()
    }

    /// The last keyframe up to a moment. There is always the one of the start.
    pub(crate) fn keyframe(&self, at: Ticks) -> &(Ticks, Snapshot) {
        let keyframes = &self.recording.index.keyframes;
        &keyframes[keyframes.partition_point(|&(tick, _)| tick <= at) - 1]
    }

    /// Makes a match that is at some moment of this replay a live one, recorded on from there.
    pub fn play_on(&self, world: &mut World, match_id: Entity) {
        let mut recording = self.recording.clone();
        recording.cut(world.get::<Elapsed>(match_id).map_or(Ticks(0), |now| now.0));
        let mut entity = world.entity_mut(match_id);
        entity.remove::<(Playing, Recalling)>().insert(recording);
        if entity
            .get::<Outcome>()
            .is_some_and(|outcome| outcome.end != End::Finished)
        {
            entity.remove::<Outcome>();
        }
        stop_if_full(world, match_id);
    }
}
