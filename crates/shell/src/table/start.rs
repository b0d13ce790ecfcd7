//! The ways to the table: a new match, a saved one, or a moment of a replay.

use std::sync::Arc;

use bevy::prelude::*;
use sim::{Catalogue, Error, Game, Launch, Setup, Snapshot, fresh_seed};
use storage::{Writer, set_aside};
use tape::{Head, Recording, Replay, ReplayRunner, SeekableReplay};

use super::laying::sit_down;
use super::seating::Table;
use super::setups::{self, is_custom, portable, respell, with_rating};
use crate::flow::{Moment, OrTell, Screen, go};
use crate::stored::{Save, Saves, edit_me, me};

/// Starts a match, or says why not.
pub(crate) fn start(setup: Setup, seed: Option<u64>) -> impl Command {
    move |world: &mut World| _ = deal(world, setup, seed.unwrap_or_else(fresh_seed)).or_tell(world)
}

/// Gives up the match on the table for a new one like it.
pub(crate) fn start_again(world: &mut World) {
    let setup = world.resource::<Table>().setup.clone();
    if deal(world, setup, fresh_seed()).or_tell(world).is_some() {
        world.resource_mut::<Table>().is_given_up = true;
    }
}

fn deal(world: &mut World, mut setup: Setup, seed: u64) -> Result<(), Error> {
    let game = world.resource::<Catalogue>().game(&setup.game)?;
    respell(&game, &mut setup);
    let mut rated = setup.clone();
    for seat in &mut rated.seats {
        seat.player = with_rating(world, &game, &seat.player);
    }
    let match_id = Launch::new(world, &rated)?.start(world, seed)?;
    let table = Table::new(world, match_id, game, setup, None);
    table.reseat_people(world);
    Recording::begin(world, match_id);
    if let Some(mut recording) = world.get_mut::<Recording>(match_id) {
        recording.notes.date = now();
        recording.notes.custom = is_custom(&table.game, &table.setup);
        recording.notes.setup = portable(&table.game, table.setup.clone());
    }
    sit_down(world, table, Moment::Running);
    Ok(())
}

/// Starts a link's match. If the same link has left one unfinished, as on a reload, that goes on.
pub(crate) fn follow_link(game: Arc<Game>, setup: Setup, seed: Option<u64>) -> impl Command {
    move |world: &mut World| {
        let (name, link) = (game.name, (setup.clone(), seed));
        let is_again = me(world).links.get(name) == Some(&link);
        edit_me(world, move |me| {
            _ = me.links.insert(name.into(), link.clone())
        });
        let kept = portable(&game, setup.clone());
        let is_its =
            |head: &Head| head.notes.setup == kept && seed.is_none_or(|it| it == head.report.seed);
        let list = |In(name), saves: Saves| saves.of(name);
        let saves = world.run_system_cached_with(list, name).unwrap_or_default();
        match saves
            .into_iter()
            .find(|it| is_again && it.head.as_ref().is_some_and(is_its))
        {
            Some(save) => _ = resume(game, save).apply(world),
            None => _ = start(setup, seed).apply(world),
        }
    }
}

/// Goes on with a saved match. One that is corrupt is set aside.
pub(crate) fn resume(game: Arc<Game>, save: Save) -> impl Command {
    move |world: &mut World| {
        world.resource_mut::<Writer>().finish();
        let path = save.path;
        let opened = Replay::read(&path).and_then(|save| {
            let resumed =
                open_save(world, &game, &save).map_err(|cause| Error::file(&path, cause))?;
            Ok((resumed, save.head))
        });
        let opened = opened.map_err(|error| match error {
            Error::File { cause, .. } if !Replay::is_newer(&path) => set_aside(&path, &cause),
            error => error,
        });
        let Some(((seekable, snapshot), head)) = opened.or_tell(world) else {
            return go(world, Screen::Home);
        };
        let match_id = snapshot.spawn(world);
        seekable.play_on(world, match_id);
        let (setup, head) = (setups::of_file(&game, head.clone()), Some(head));
        let table = Table::new(world, match_id, game, setup, Some(Save { path, head }));
        table.reseat_people(world);
        let moment = table
            .vacancy(world)
            .map_or(Moment::Countdown, |_| Moment::Vacant);
        sit_down(world, table, moment);
    }
}

fn open_save(
    world: &mut World,
    game: &Game,
    save: &Replay,
) -> Result<(SeekableReplay, Snapshot), String> {
    sim::ensure(
        save.head.report.game == game.name,
        "it is a match of another game",
    )?;
    world.non_send_mut::<ReplayRunner>().resume(save)
}

/// Plays on from the moment that a replay's match is `shown` at, with these `players`.
pub(crate) fn play_on(
    world: &mut World,
    shown: Entity,
    seekable: &SeekableReplay,
    head: Head,
    players: &[String],
) -> Result<(), Error> {
    let game = world.resource::<Catalogue>().game(&head.report.game)?;
    let mut setup = setups::of_file(&game, head);
    let mut occupants = Vec::new();
    for (seat, player) in setup.seats.iter_mut().zip(players) {
        occupants.push(game.occupant(&with_rating(world, &game, player), world.resource())?);
        seat.player.clone_from(player);
    }

    let match_id = Snapshot::take(world, shown).spawn(world);
    seekable.play_on(world, match_id);
    if let Some(mut recording) = world.get_mut::<Recording>(match_id) {
        recording.notes.date = now();
        recording.notes.helped = true;
        recording.notes.setup = setup.clone();
    }
    let table = Table::new(world, match_id, game, setup, None);
    for (index, occupant) in occupants.iter().enumerate() {
        table.seat(world, index, occupant);
    }
    sit_down(world, table, Moment::Countdown);
    Ok(())
}

/// To the millisecond, since it is also what tells one match from another.
fn now() -> String {
    let now = chrono::Local::now();
    now.format("%Y-%m-%d %H:%M:%S%.3f").to_string()
}
