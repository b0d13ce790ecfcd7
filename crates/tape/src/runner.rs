//! Plays tapes silently in a world of its own: to check them, to index them, and to seek.

use std::sync::Arc;

use bevy::prelude::*;
use sim::{
    Elapsed, End, Games, Hash, Headless, Outcome, Report, Seats, Snapshot, TICKS_PER_SECOND, Ticks,
    ensure, vacate_seats,
};

use crate::file::Replay;
use crate::minds::{Recall, Recalling, show_minds};
use crate::playback::{Fault, Playing};
use crate::plugin::TapePlugin;
use crate::recording::Recording;
use crate::seekable::SeekableReplay;

const NO_MATCH: &str = "it holds no match";
/// How much of a tape is played between two looks at its hashes.
const STRETCH: Ticks = Ticks(20 * TICKS_PER_SECOND);

/// A world with the games' rules and no views, so that nothing played in it is seen or heard.
pub struct ReplayRunner {
    app: Headless,
    games: Games,
}

impl ReplayRunner {
    /// For these games.
    pub fn new(games: &Games) -> Self {
        Self {
            app: games.headless_with(TapePlugin),
            games: games.clone(),
        }
    }

    /// Plays a replay through, and reports on it. An error names the first second that differs.
    pub fn open(&mut self, replay: &Replay) -> Result<(SeekableReplay, Report), String> {
        self.open_to_end(replay).map(|(opened, _)| opened)
    }

    /// The same, with a copy of its last moment.
    fn open_to_end(
        &mut self,
        replay: &Replay,
    ) -> Result<((SeekableReplay, Report), Snapshot), String> {
        let start = replay.tape.start.load(self.app.world_mut())?;
        let match_id = start.spawn(self.app.world_mut());
        let opened = self.play_through(match_id, replay);
        let opened = opened.map(|opened| (opened, Snapshot::take(self.app.world(), match_id)));
        self.app.world_mut().despawn(match_id);
        opened
    }

    /// The match of a save, as it stood, with its bots.
    pub fn resume(&mut self, replay: &Replay) -> Result<(SeekableReplay, Snapshot), String> {
        let ((seekable, report), end) = self.open_to_end(replay)?;
        let world = self.app.world_mut();
        let mut snapshot = replay
            .resume
            .as_ref()
            .ok_or("it is a replay, and not a saved match")?
            .load(world)?;
        let match_id = snapshot.spawn(world);
        let saved = Report::of(world, match_id);
        world.despawn(match_id);
        // The hash leaves out the mode's name and the outcome.
        let gist = |it: Report| (it.game, it.mode, it.hash, it.end, it.winner);
        ensure(
            saved.map(gist) == Some(gist(report)),
            "its match is not the one that its replay leads to",
        )?;
        snapshot.complete_from(&end);
        Ok((seekable, snapshot))
    }

    /// [`Self::show`], by the runner that `world` holds as non-send data.
    pub fn seek(world: &mut World, seekable: &SeekableReplay, at: Ticks, match_id: Entity) {
        if let Some(mut runner) = world.remove_non_send::<Self>() {
            runner.show(seekable, at, world, match_id);
            world.insert_non_send(runner);
        }
    }

    /// Puts a match at some moment of a replay, and has it play on from the tape. While it has
    /// [`PlansOnShow`](sim::PlansOnShow), its bots' seats get their [`Plans`](sim::Plans).
    pub fn show(
        &mut self,
        seekable: &SeekableReplay,
        at: Ticks,
        world: &mut World,
        match_id: Entity,
    ) {
        let at = at.min(seekable.length());
        let (from, keyframe) = seekable.keyframe(at);
        let unseen = keyframe.spawn(self.app.world_mut());
        load(self.app.world_mut(), unseen, &seekable.playing, *from);
        self.app.finish(unseen, at - *from);
        Snapshot::take(self.app.world(), unseen).restore(world, match_id);
        self.app.world_mut().despawn(unseen);
        vacate_seats(world, match_id);
        let (playing, index) = (&seekable.playing, &seekable.recording.index);
        let recall = || Arc::new(Recall::new(&self.games, playing, index));
        let recalling = Recalling(seekable.recall.get_or_init(recall).clone());
        world
            .entity_mut(match_id)
            .remove::<Recording>()
            .insert((playing.clone(), recalling));
        show_minds(world, match_id);
    }

    fn play_through(
        &mut self,
        match_id: Entity,
        Replay { head, tape, .. }: &Replay,
    ) -> Result<(SeekableReplay, Report), String> {
        let world = self.app.world_mut();
        let is_new = world.get::<Elapsed>(match_id) == Some(&Elapsed(Ticks(0)))
            && world.get::<Outcome>(match_id).is_none();
        let seats = world.get::<Seats>(match_id).map(|seats| seats.len());
        ensure(
            is_new && seats == Some(tape.tracks.len()),
            "its start is damaged",
        )?;
        vacate_seats(world, match_id);
        Recording::begin(world, match_id);
        let game = world
            .get::<Recording>(match_id)
            .ok_or(NO_MATCH)?
            .game
            .clone();
        let playing = Playing {
            tape: Arc::new(tape.clone()),
            game,
            end: (head.ticks, last_word(&head.report)),
        };
        load(world, match_id, &playing, Ticks(0));

        let seconds = self.play_to_end(match_id, &tape.hashes)?;
        let mut report = Report::of(self.app.world(), match_id).ok_or(NO_MATCH)?;
        report.copy_fingerprints(&head.report);
        // The game may have gained statistics since the file was written.
        for (seat, stored) in report.seats.iter_mut().zip(&head.report.seats) {
            seat.stats.retain(|name, _| stored.stats.contains_key(name));
        }
        ensure(report.hash == head.report.hash, &differs(seconds + 1))?;
        ensure(
            report == head.report,
            "its result is not the one that its moves lead to",
        )?;

        // Recording it again has found its keyframes. Its changes of seat are in the file alone.
        let mut played = self.app.world_mut().entity_mut(match_id);
        let mut recording = Recording {
            notes: head.notes.clone(),
            tape: tape.clone(),
            ..played.take().ok_or(NO_MATCH)?
        };
        recording.index.mindless = recording.index.keyframes.len();
        let seekable = SeekableReplay {
            playing,
            recording,
            recall: default(),
        };
        Ok((seekable, report))
    }

    /// Plays while each second has the hash that is expected, and counts the seconds.
    fn play_to_end(&mut self, match_id: Entity, expected: &[Hash]) -> Result<usize, String> {
        let mut checked = 0;
        loop {
            let world = self.app.world();
            if let Some(Fault(cause)) = world.get(match_id) {
                return Err(cause.clone());
            }
            let found = &world
                .get::<Recording>(match_id)
                .ok_or(NO_MATCH)?
                .tape
                .hashes;
            for hash in &found[checked..] {
                if expected.get(checked) != Some(hash) {
                    return Err(differs(checked + 1));
                }
                checked += 1;
            }
            if world.get::<Outcome>(match_id).is_some() {
                return Ok(checked);
            }
            self.app.finish(match_id, STRETCH);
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
pub(crate) fn load(world: &mut World, match_id: Entity, playing: &Playing, now: Ticks) {
    vacate_seats(world, match_id);
    world.entity_mut(match_id).insert(playing.clone());
    playing.finish_tick(world, match_id, now);
}
