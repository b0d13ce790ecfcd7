//! Plays tapes silently in a world of its own: to check them, to index them, and to seek.

use std::sync::Arc;

use bevy::prelude::*;
use sim::{
    Elapsed, End, Games, Hash, Headless, Outcome, Report, Seats, Snapshot, TICKS_PER_SECOND, Ticks,
    ensure, vacate_seats,
};

use crate::playback::{Fault, Playing};
use crate::{Index, Recording, Replay, TapePlugin};

/// How much of a tape is played between two looks at its hashes.
const STRETCH: Ticks = Ticks(20 * TICKS_PER_SECOND);

/// A world with the games' rules and no views, so that nothing played in it is seen or heard.
pub struct Projector(Headless);

/// A tape that is known to play, with its keyframes.
#[derive(Clone)]
pub struct Reel {
    playing: Playing,
    recording: Recording,
}

impl Projector {
    /// For these games.
    pub fn new(games: &Games) -> Self {
        Self(games.headless_with(TapePlugin))
    }

    /// Plays a replay through, and reports on it. An error names the first second that differs.
    pub fn open(&mut self, replay: &Replay) -> Result<(Reel, Report), String> {
        let start = replay.tape.start.load(self.0.world_mut())?;
        let game = start.spawn(self.0.world_mut());
        let opened = self.play_through(game, replay);
        self.0.world_mut().despawn(game);
        opened
    }

    /// The match of a save, as it stood, with its bots.
    pub fn resume(&mut self, replay: &Replay) -> Result<(Reel, Snapshot), String> {
        let (reel, report) = self.open(replay)?;
        let world = self.0.world_mut();
        let snapshot = replay
            .resume
            .as_ref()
            .ok_or("it is a replay, and not a saved match")?
            .load(world)?;
        let game = snapshot.spawn(world);
        let found = Report::of(world, game).map(|saved| (saved.game, saved.hash));
        world.despawn(game);
        ensure(
            found == Some((report.game, report.hash)),
            "its match is not the one that its replay leads to",
        )?;
        Ok((reel, snapshot))
    }

    /// [`Self::show`], by the projector that `world` holds as non-send data.
    pub fn seek(world: &mut World, reel: &Reel, at: Ticks, game: Entity) {
        if let Some(mut projector) = world.remove_non_send::<Self>() {
            projector.show(reel, at, world, game);
            world.insert_non_send(projector);
        }
    }

    /// Makes `game` the match of `reel` at some moment, and has it play on from the tape.
    pub fn show(&mut self, reel: &Reel, at: Ticks, world: &mut World, game: Entity) {
        let (at, keyframes) = (at.min(reel.length()), &reel.recording.index.keyframes);
        let (from, keyframe) = &keyframes[keyframes.partition_point(|&(tick, _)| tick <= at) - 1];
        let unseen = keyframe.spawn(self.0.world_mut());
        load(self.0.world_mut(), unseen, &reel.playing, *from);
        self.0.finish(unseen, at - *from);
        Snapshot::take(self.0.world(), unseen).restore(world, game);
        self.0.world_mut().despawn(unseen);
        vacate_seats(world, game);
        world
            .entity_mut(game)
            .remove::<Recording>()
            .insert(reel.playing.clone());
    }

    fn play_through(
        &mut self,
        game: Entity,
        Replay { head, tape, .. }: &Replay,
    ) -> Result<(Reel, Report), String> {
        let world = self.0.world_mut();
        let is_new = world.get::<Elapsed>(game) == Some(&Elapsed(Ticks(0)))
            && world.get::<Outcome>(game).is_none();
        let seats = world.get::<Seats>(game).map(|seats| seats.len());
        ensure(
            is_new && seats == Some(tape.tracks.len()),
            "its start is damaged",
        )?;
        vacate_seats(world, game);
        Recording::begin(world, game);
        let known = world
            .get::<Recording>(game)
            .ok_or("it holds no match")?
            .game
            .clone();

        let Report {
            end,
            winner,
            ref reason,
            ..
        } = head.report;
        // Only the rules can finish a match.
        let stop = if end == End::Finished {
            limit()
        } else {
            Outcome {
                end,
                winner,
                reason: reason.clone(),
            }
        };
        let playing = Playing {
            tape: Arc::new(tape.clone()),
            game: known,
            end: (head.ticks, stop),
        };
        load(world, game, &playing, Ticks(0));
        let mut checked = 0;
        let report = loop {
            if let Some(Fault(cause)) = self.0.world().get(game) {
                return Err(cause.clone());
            }
            let hashes = self
                .0
                .world()
                .get::<Recording>(game)
                .map_or(&[][..], |it| &it.tape.hashes);
            if let Some(index) =
                (checked..hashes.len()).find(|&index| tape.hashes.get(index) != hashes.get(index))
            {
                return Err(differs(index + 1));
            }
            checked = hashes.len();
            if self.0.world().get::<Outcome>(game).is_some() {
                break Report::of(self.0.world(), game).ok_or("it holds no match")?;
            }
            self.0.finish(game, STRETCH);
        };
        ensure(
            Hash::of(self.0.world(), game) == head.report.hash,
            &differs(checked + 1),
        )?;
        ensure(
            report == head.report,
            "its result is not the one that its moves lead to",
        )?;

        let recording = self
            .0
            .world_mut()
            .entity_mut(game)
            .take::<Recording>()
            .ok_or("it holds no match")?;
        Ok((
            Reel {
                recording: Recording {
                    notes: head.notes.clone(),
                    tape: tape.clone(),
                    ..recording
                },
                playing,
            },
            report,
        ))
    }
}

fn limit() -> Outcome {
    Outcome {
        end: End::Limit,
        winner: None,
        reason: None,
    }
}

fn differs(second: usize) -> String {
    format!("the match first differs from its recording in second {second}")
}

/// Hands a match that stands at the end of the tick `now` to a tape.
fn load(world: &mut World, game: Entity, playing: &Playing, now: Ticks) {
    vacate_seats(world, game);
    world.entity_mut(game).insert(playing.clone());
    playing.finish_tick(world, game, now);
}

impl Reel {
    /// What has been recorded of a match so far.
    pub fn of(world: &World, game: Entity) -> Option<Self> {
        let recording = world.get::<Recording>(game)?.clone();
        let end = (
            world.get::<Elapsed>(game)?.0,
            world.get::<Outcome>(game).cloned().unwrap_or_else(limit),
        );
        Some(Self {
            playing: Playing {
                tape: Arc::new(recording.tape.clone()),
                game: recording.game.clone(),
                end,
            },
            recording,
        })
    }

    /// How long it is.
    pub fn length(&self) -> Ticks {
        self.playing.end.0
    }

    /// Its highlights and chart.
    pub fn index(&self) -> &Index {
        &self.recording.index
    }

    /// Makes a match that is at some moment of this reel a live one, recorded on from there.
    pub fn play_on(&self, world: &mut World, game: Entity) {
        let mut recording = self.recording.clone();
        recording.cut(world.get::<Elapsed>(game).map_or(Ticks(0), |now| now.0));
        let mut game = world.entity_mut(game);
        game.remove::<Playing>().insert(recording);
        if game
            .get::<Outcome>()
            .is_some_and(|outcome| outcome.end != End::Finished)
        {
            game.remove::<Outcome>();
        }
    }
}
