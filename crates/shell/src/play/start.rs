//! The ways to the table: a new match, a saved one, or a moment of a replay.

use std::sync::Arc;

use bevy::prelude::*;
use sim::store::Scribe;
use sim::{
    Catalogue, Clock, Error, Game, Launch, Occupant, RIVAL, Scope, Setup, Snapshot, Values,
    fresh_seed,
};
use tape::{Head, Projector, Recording, Reel, Replay};

use super::{Moment, NextTable, Table};
use crate::screens::{Screen, go};
use crate::stored::{me, shelf};
use crate::ui::OrTell;

pub(crate) const HUMAN: &str = "human";

/// Starts a match, or says why not.
pub(crate) fn start(world: &mut World, setup: Setup, seed: Option<u64>) {
    deal(world, setup, seed.unwrap_or_else(fresh_seed)).or_tell(world);
}

fn deal(world: &mut World, setup: Setup, seed: u64) -> Result<(), Error> {
    let known = world.resource::<Catalogue>().game(&setup.game)?;
    let mut rated = setup.clone();
    for seat in rated
        .seats
        .iter_mut()
        .filter(|seat| seat.player.eq_ignore_ascii_case(RIVAL))
    {
        seat.player = me(world).rating(known.name).rival();
    }
    let game = Launch::new(world, &rated)?.start(world, seed)?;
    let table = Table::new(world, game, known, setup);
    table.reseat_people(world);
    Recording::begin(world, game);
    if let Some(mut recording) = world.get_mut::<Recording>(game) {
        recording.notes.date = now();
        recording.notes.custom = is_custom(&table.known, &table.setup);
        recording.notes.setup = portable(&table.known, table.setup.clone());
    }
    sit_down(world, table, Moment::Running);
    Ok(())
}

/// Goes on with the current player's saved match of a game.
pub(crate) fn resume(world: &mut World, known: Arc<Game>) {
    world.resource_mut::<Scribe>().finish();
    let path = shelf::save_path(world, known.name);
    let opened = Replay::read(&path).and_then(|save| {
        let (reel, snapshot) = world
            .non_send_mut::<Projector>()
            .resume(&save)
            .map_err(|cause| Error::file(&path, cause))?;
        sim::ensure(
            save.head.report.game == known.name,
            "it is a match of another game",
        )
        .map_err(|cause| Error::file(&path, cause))?;
        Ok((reel, snapshot, setup_of(&known, save.head)))
    });
    let Some((reel, snapshot, setup)) = opened
        .map_err(|error| shelf::refuse(&path, error))
        .or_tell(world)
    else {
        return go(Screen::Home)(world);
    };
    let game = snapshot.spawn(world);
    reel.play_on(world, game);
    let table = Table {
        save: Some(path),
        ..Table::new(world, game, known, setup)
    };
    table.reseat_people(world);
    let moment = if table.vacancy(world).is_some() {
        Moment::Vacant
    } else {
        Moment::Countdown
    };
    sit_down(world, table, moment);
}

/// Plays on from the moment that a replay's match is `shown` at, with these `players`.
pub(crate) fn play_on(
    world: &mut World,
    shown: Entity,
    reel: &Reel,
    head: Head,
    players: Vec<String>,
) -> Result<(), Error> {
    let known = world.resource::<Catalogue>().game(&head.report.game)?;
    let mut setup = setup_of(&known, head);
    let occupants: Result<Vec<_>, _> = players
        .iter()
        .map(|player| known.occupant(player, world.resource()))
        .collect();
    let occupants = occupants?;
    setup
        .seats
        .iter_mut()
        .zip(players)
        .for_each(|(seat, player)| seat.player = player);

    let game = Snapshot::take(world, shown).spawn(world);
    reel.play_on(world, game);
    if let Some(mut recording) = world.get_mut::<Recording>(game) {
        (
            recording.notes.date,
            recording.notes.helped,
            recording.notes.setup,
        ) = (now(), true, setup.clone());
    }
    let table = Table::new(world, game, known, setup);
    for (index, occupant) in occupants.iter().enumerate() {
        table.seat(world, index, occupant);
    }
    sit_down(world, table, Moment::Countdown);
    Ok(())
}

impl Table {
    fn new(world: &World, game: Entity, known: Arc<Game>, setup: Setup) -> Self {
        let own = first_person(&setup);
        let path = shelf::save_path(world, known.name);
        let is_free = own.is_some()
            || !Head::read(&path).is_ok_and(|saved| first_person(&saved.notes.setup).is_some());
        Self {
            game,
            known,
            own: own.unwrap_or(0),
            benched: vec![None; setup.seats.len()],
            setup,
            save: is_free.then_some(path),
            hinting: false,
        }
    }

    /// Gives the people their names and handling, and empty hands.
    pub(super) fn reseat_people(&self, world: &mut World) {
        for index in self.people(world) {
            self.seat(world, index, &Occupant::Human);
        }
    }
}

fn sit_down(world: &mut World, table: Table, moment: Moment) {
    world
        .entity_mut(table.game)
        .entry::<Clock>()
        .and_modify(|mut clock| clock.paused = true);
    if let Some(NextTable(unused, _)) = world.remove_resource() {
        world.despawn(unused.game);
    }
    world.insert_resource(NextTable(table, moment));
    go(Screen::Play)(world);
}

fn first_person(setup: &Setup) -> Option<usize> {
    setup
        .seats
        .iter()
        .position(|seat| seat.player.eq_ignore_ascii_case(HUMAN))
}

fn now() -> String {
    chrono::Local::now()
        .format("%Y-%m-%d %H:%M:%S%.3f")
        .to_string()
}

/// Whether it has a handicap, or a setting of the match that no menu offers.
fn is_custom(known: &Game, setup: &Setup) -> bool {
    known
        .settings
        .iter()
        .filter(|setting| setting.applies_to(&setup.mode))
        .any(|setting| match setting.scope {
            Scope::Handicap => setup
                .seats
                .iter()
                .any(|seat| seat.options.text(setting.name).is_some()),
            Scope::Match => {
                matches!(setting.values, Values::Hidden)
                    && setup.options.text(setting.name).is_some()
            }
            Scope::Bot | Scope::Person => false,
        })
}

/// The set-up of a match from a file, whose notes may be missing or wrong.
fn setup_of(known: &Game, Head { notes, report, .. }: Head) -> Setup {
    let mut setup = Setup {
        mode: report.mode,
        ..notes.setup
    };
    setup.seats.resize_with(report.seats.len(), default);
    portable(known, setup)
}

/// A set-up with only what the menu can give it, so that no file starts a command or names a log.
pub(crate) fn portable(known: &Game, mut setup: Setup) -> Setup {
    let is_offered = |name: &str| {
        known
            .settings
            .iter()
            .any(|setting| setting.name == name && !matches!(setting.values, Values::Hidden))
    };
    setup.game = known.name.into();
    setup.options.retain(is_offered);
    for seat in &mut setup.seats {
        seat.options.retain(is_offered);
        if seat.player.is_empty() || seat.player.contains(':') {
            seat.player = known.ladder().last().unwrap_or(HUMAN).into();
        }
    }
    setup
}
