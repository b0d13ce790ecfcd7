//! The ways to the table: a new match, a saved one, or a moment of a replay.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use sim::{Catalogue, Clock, Error, Game, Launch, Setup, Snapshot, fresh_seed};
use storage::Writer;
use tape::{Head, Projector, Recording, Reel, Replay};

use super::setups::{self, is_custom, portable, respell, with_rating};
use super::{Moment, NextTable, Table};
use crate::screens::{Screen, go};
use crate::stored::shelf::{self, SaveFile};
use crate::ui::OrTell;

/// Starts a match, or says why not.
pub(crate) fn start(world: &mut World, setup: Setup, seed: Option<u64>) {
    deal(world, setup, seed.unwrap_or_else(fresh_seed)).or_tell(world);
}

fn deal(world: &mut World, mut setup: Setup, seed: u64) -> Result<(), Error> {
    let known = world.resource::<Catalogue>().game(&setup.game)?;
    respell(&known, &mut setup);
    let mut rated = setup.clone();
    for seat in &mut rated.seats {
        seat.player = with_rating(world, &known, &seat.player);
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
    world.resource_mut::<Writer>().finish();
    let path = shelf::save_path(world, known.name);
    let opened = open_save(world, &known, &path).map_err(|error| shelf::refuse(&path, error));
    let Some((reel, snapshot, setup)) = opened.or_tell(world) else {
        return go(Screen::Home)(world);
    };
    let game = snapshot.spawn(world);
    reel.play_on(world, game);
    let table = Table {
        save: Some(SaveFile::new(path)),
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

fn open_save(
    world: &mut World,
    known: &Game,
    path: &Path,
) -> Result<(Reel, Snapshot, Setup), Error> {
    let save = Replay::read(path)?;
    if save.head.report.game != known.name {
        return Err(Error::file(path, "it is a match of another game"));
    }
    let resumed = world.non_send_mut::<Projector>().resume(&save);
    let (reel, snapshot) = resumed.map_err(|cause| Error::file(path, cause))?;
    Ok((reel, snapshot, setups::of_file(known, save.head)))
}

/// Plays on from the moment that a replay's match is `shown` at, with these `players`.
pub(crate) fn play_on(
    world: &mut World,
    shown: Entity,
    reel: &Reel,
    head: Head,
    players: &[String],
) -> Result<(), Error> {
    let known = world.resource::<Catalogue>().game(&head.report.game)?;
    let mut setup = setups::of_file(&known, head);
    let mut occupants = Vec::new();
    for (seat, player) in setup.seats.iter_mut().zip(players) {
        occupants.push(known.occupant(&with_rating(world, &known, player), world.resource())?);
        seat.player.clone_from(player);
    }

    let game = Snapshot::take(world, shown).spawn(world);
    reel.play_on(world, game);
    if let Some(mut recording) = world.get_mut::<Recording>(game) {
        recording.notes.date = now();
        recording.notes.helped = true;
        recording.notes.setup = setup.clone();
    }
    let table = Table::new(world, game, known, setup);
    for (index, occupant) in occupants.iter().enumerate() {
        table.seat(world, index, occupant);
    }
    sit_down(world, table, Moment::Countdown);
    Ok(())
}

/// The match waits until the screen has changed, and the last table has been cleared.
fn sit_down(world: &mut World, table: Table, moment: Moment) {
    if let Some(mut clock) = world.get_mut::<Clock>(table.game) {
        clock.paused = true;
    }
    if let Some(NextTable(unused, _)) = world.remove_resource() {
        world.despawn(unused.game);
    }
    world.insert_resource(NextTable(table, moment));
    go(Screen::Play)(world);
}

fn now() -> String {
    chrono::Local::now()
        .format("%Y-%m-%d %H:%M:%S%.3f")
        .to_string()
}
