//! Plays cues in a match of ours, and records it.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::*;
use sim::{
    Elapsed, Games, Headless, InMatch, Launch, Phase, Player, SeatSetup, Seats, Setup, Tick, Ticks,
};
use tape::{Recording, Replay, TapePlugin};

use super::model::{Tally, bags};
use super::options::Settings;
use crate::info::TETRIS;
use crate::rules::{COUNTDOWN, Cue, KeyPresses, Queue, Tetris, Totals};

const NO_MATCH: &str = "its match could not be recorded";
/// The pieces that are dealt and not placed: the previews, the falling one and the held one.
const ON_SHOW: u32 = 7;

/// A seat's part in a round.
#[derive(Component)]
pub(super) struct Part {
    pub name: String,
    /// Each with its time in the round.
    pub cues: VecDeque<(Ticks, Cue)>,
    pub pieces: u32,
}

/// A world in which rounds are played silently.
pub(super) struct Recorder(Headless);

impl Recorder {
    pub(super) fn new(games: &Games) -> Self {
        let cueing = |app: &mut App| {
            app.add_systems(Tick, give_cues.after(Phase::Decide).before(Phase::Act));
        };
        Self(games.headless_with((TapePlugin, cueing)))
    }

    /// The replay of a round that lasts some `time`, and each seat's totals in it.
    pub(super) fn record(
        &mut self,
        settings: &Settings,
        parts: Vec<Part>,
        time: Ticks,
    ) -> Result<(Replay, Vec<Tally>), String> {
        let (setup, world) = (setup_of(settings, &parts), self.0.world_mut());
        let started = Launch::new(world, &setup).and_then(|it| it.start(world, settings.seed));
        let match_id = started.map_err(|cause| cause.to_string())?;
        let recorded = self.play(match_id, settings, parts, time);
        self.0.world_mut().despawn(match_id);
        let (mut replay, tallies) = recorded.ok_or(NO_MATCH)?;
        let notes = &mut replay.head.notes;
        (notes.setup, notes.custom) = (setup, true);
        // A rematch has pieces of its own.
        notes.setup.options.remove("queue");
        Ok((replay, tallies))
    }

    fn play(
        &mut self,
        match_id: Entity,
        settings: &Settings,
        parts: Vec<Part>,
        time: Ticks,
    ) -> Option<(Replay, Vec<Tally>)> {
        let world = self.0.world_mut();
        let mut rules = world.get_mut::<Tetris>(match_id)?;
        (rules.ruleset, rules.is_imported) = (Arc::new(settings.ruleset.clone()), true);
        let seats = Seats::of(world, match_id).to_vec();
        for (&seat, part) in seats.iter().zip(parts) {
            let mut seat = world.entity_mut(seat);
            let mut queue = seat.get_mut::<Queue>()?;
            queue.bag = queue
                .previews
                .iter()
                .fold(queue.bag, |bag, &it| bag.after(it));
            seat.get_mut::<Player>()?.name.clone_from(&part.name);
            seat.insert(part);
        }
        Recording::begin(world, match_id)?;
        self.0.finish(match_id, COUNTDOWN + Ticks(1) + time)?;
        let world = self.0.world();
        let tally = |&seat: &Entity| {
            let &Totals {
                pieces,
                lines,
                attack,
                dug,
                ..
            } = world.get(seat)?;
            Some(Tally {
                pieces,
                lines,
                attack,
                dug,
            })
        };
        Replay::of(world, match_id).zip(seats.iter().map(tally).collect())
    }
}

fn setup_of(settings: &Settings, parts: &[Part]) -> Setup {
    let mut setup = Setup {
        game: TETRIS.name.into(),
        mode: match (parts.len(), settings.goal) {
            (1, Some(_)) => "sprint",
            (1, None) => "endless",
            _ => "versus",
        }
        .into(),
        seats: vec![SeatSetup::new("human"); parts.len()],
        ..default()
    };
    let placed = parts.iter().map(|part| part.pieces).max().unwrap_or(0);
    let dealt = (placed + ON_SHOW).next_multiple_of(stacker::Piece::ALL.len() as u32);
    let pieces = bags(settings.seed, settings.opens_flat).take(dealt as usize);
    setup
        .options
        .set("queue", String::from_iter(pieces.map(|it| it.letter())));
    setup.options.set("rules", "league");
    if let Some(goal) = settings.goal {
        setup.options.set("goal", goal.to_string());
    }
    setup
}

/// The round's time starts with the tick after the countdown.
fn give_cues(matches: Query<&Elapsed>, mut seats: Query<(&InMatch, &mut Part, &mut KeyPresses)>) {
    for (owner, mut part, mut keys) in &mut seats {
        if let Ok(&Elapsed(now)) = matches.get(owner.0)
            && now > COUNTDOWN
        {
            let due =
                std::iter::from_fn(|| part.cues.pop_front_if(|(time, _)| COUNTDOWN + *time < now));
            keys.2 = Some(due.map(|(_, cue)| cue).collect());
        }
    }
}
