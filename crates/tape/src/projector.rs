//! Plays tapes silently in a world of its own: to check them, to index them, and to seek.

use std::sync::Arc;

use bevy::prelude::*;
use sim::{
    Elapsed, End, Games, Hash, Headless, Outcome, Report, Seats, Snapshot, TICKS_PER_SECOND, Ticks,
    ensure, vacate_seats,
};

use crate::playback::{Fault, Playing};
use crate::{Recording, Reel, Replay, TapePlugin};

const NO_MATCH: &str = "it holds no match";
/// How much of a tape is played between two looks at its hashes.
const STRETCH: Ticks = Ticks(20 * TICKS_PER_SECOND);

/// A world with the games' rules and no views, so that nothing played in it is seen or heard.
pub struct Projector(Headless);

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
        let saved = Report::of(world, game);
        world.despawn(game);
        // The hash leaves out the mode's name and the outcome.
        let gist = |it: Report| (it.game, it.mode, it.hash, it.end, it.winner);
        ensure(
            saved.map(gist) == Some(gist(report)),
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
        let at = at.min(reel.length());
        let (from, keyframe) = reel.keyframe(at);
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
        let known = world.get::<Recording>(game).ok_or(NO_MATCH)?.game.clone();
        let playing = Playing {
            tape: Arc::new(tape.clone()),
            game: known,
            end: (head.ticks, last_word(&head.report)),
        };
        load(world, game, &playing, Ticks(0));

        let seconds = self.play_to_end(game, &tape.hashes)?;
        let mut report = Report::of(self.0.world(), game).ok_or(NO_MATCH)?;
        report.copy_fingerprints(&head.report);
        ensure(report.hash == head.report.hash, &differs(seconds + 1))?;
        ensure(
            report == head.report,
            "its result is not the one that its moves lead to",
        )?;

        // Recording it again has found its keyframes. Its changes of seat are in the file alone.
        let mut game = self.0.world_mut().entity_mut(game);
        let recording = Recording {
            notes: head.notes.clone(),
            tape: tape.clone(),
            ..game.take().ok_or(NO_MATCH)?
        };
        Ok((Reel { playing, recording }, report))
    }

    /// Plays while each second has the hash that is expected, and counts the seconds.
    fn play_to_end(&mut self, game: Entity, expected: &[Hash]) -> Result<usize, String> {
        let mut checked = 0;
        loop {
            let world = self.0.world();
            if let Some(Fault(cause)) = world.get(game) {
                return Err(cause.clone());
            }
            let found = &world.get::<Recording>(game).ok_or(NO_MATCH)?.tape.hashes;
            for hash in &found[checked..] {
                if expected.get(checked) != Some(hash) {
                    return Err(differs(checked + 1));
                }
                checked += 1;
            }
            if world.get::<Outcome>(game).is_some() {
                return Ok(checked);
            }
            self.0.finish(game, STRETCH);
        }
    }
}

/// How a match ends if it is still going at the end of its tape. Only the rules can finish one.
fn last_word(report: &Report) -> Outcome {
    match report.end {
        End::Finished => Outcome::CUT_SHORT,
        end => Outcome {
            end,
            winner: report.winner,
            reason: report.reason.clone(),
        },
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
