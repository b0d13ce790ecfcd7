//! The ways to the table: a new match, a saved one, or a moment of a replay.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use sim::{
    Catalogue, Challenge, Elapsed, Error, Game, Inputs, Launch, Match, RIVAL, SeatSetup, Seats,
    Setup, Snapshot, Ticks, fresh_seed,
};
use stage::Notice;
use storage::{Writer, set_aside};
use tape::{Head, Recording, Replay, ReplayRunner, SeekableReplay};

use super::laying::{is_dealt, sit_down};
use super::purpose::{Lent, Online, Show};
use super::seating::Table;
use super::setups::{self, is_custom, portable, respell, with_rating};
use crate::calendar::{Day, now};
use crate::flow::{Moment, OrTell, Screen, go};
use crate::stored::{Kept, People, Save, Saves, edit_me, me};
use crate::words::HUMAN;

/// Among so many shows there is nearly always one with nobody from the last.
const PAIRS_TRIED: usize = 8;

/// Starts a match, or says why not.
pub(crate) fn start(setup: Setup, seed: Option<u64>) -> impl Command {
    move |world: &mut World| {
        if let Some(table) = deal(world, setup, seed.unwrap_or_else(fresh_seed)).or_tell(world) {
            begin(world, table, false);
        }
    }
}

/// Starts a close match between two opponents, who are first introduced.
pub(crate) fn start_show(game: Arc<Game>) -> impl Command {
    move |world: &mut World| {
        let last = world.get_resource::<Table>().map(|it| &it.setup);
        let is_new = |setup: &Setup| {
            last.is_none_or(|last| !last.seats.iter().any(|it| setup.seats.contains(it)))
        };
        let mut shows = (0..PAIRS_TRIED).filter_map(|_| coach::show(&game, fresh_seed()));
        if let Some(setup) = shows.clone().find(is_new).or_else(|| shows.next())
            && let Some(table) = deal(world, setup, fresh_seed()).or_tell(world)
        {
            world.entity_mut(table.match_id).insert(Show);
            sit_down(world, table, Moment::Ready);
        }
    }
}

/// Starts a recorded match for a tournament, which may later [`visit`] it.
pub(crate) fn deal_match(world: &mut World, setup: Setup, seed: u64) -> Result<Entity, Error> {
    let match_id = deal(world, setup, seed)?.match_id;
    Ok(world.entity_mut(match_id).insert(Lent).id())
}

/// The same from the save of a match of two that has this seed.
pub(crate) fn reopen(
    world: &mut World,
    game: &Game,
    path: &Path,
    seed: u64,
) -> Result<Entity, Error> {
    let is_its = |head: &Head| head.report.seed == seed && head.report.seats.len() == 2;
    let (match_id, _) = open_save(world, game, path, is_its)?;
    Ok(world.entity_mut(match_id).insert(Lent).id())
}

/// Puts a tournament's match on the table.
pub(crate) fn visit(world: &mut World, match_id: Entity, game: Arc<Game>, setup: Setup) {
    let table = Table::new(world, match_id, game, setup, None);
    table.reseat_people(world);
    match world.get::<Elapsed>(match_id) {
        Some(Elapsed(Ticks(1..))) if !table.is_watched(world) => {
            sit_down(world, table, Moment::Countdown)
        }
        _ => begin(world, table, false),
    }
}

/// Puts a room's match on the table, unless it is there or on its way.
pub(crate) fn sit_online(world: &mut World, match_id: Entity) -> Option<()> {
    let about = world
        .get::<Match>(match_id)
        .filter(|_| world.get::<Online>(match_id).is_none())?;
    let game = world.resource::<Catalogue>().game(&about.game).ok()?;
    let player =
        |&seat: &Entity| SeatSetup::new(world.get::<Inputs>(seat).map_or(net::REMOTE, |_| HUMAN));
    let setup = Setup {
        game: game.name.into(),
        mode: about.mode.clone(),
        seats: Seats::of(world, match_id).iter().map(player).collect(),
        ..default()
    };
    world.entity_mut(match_id).insert(Online);
    let table = Table::new(world, match_id, game, setup, None);
    sit_down(world, table, Moment::Running);
    Some(())
}

/// Starts a day's challenge. One that `waits` says first what it asks.
pub(crate) fn start_daily(game: Arc<Game>, day: Day, par: u64, waits: bool) -> impl Command {
    move |world: &mut World| {
        if let Some(Challenge { setup, seed, .. }) = Challenge::of(&game, day.0)
            && let Some(table) = deal(world, setup, seed).or_tell(world)
        {
            table.note(world, |notes| {
                (notes.custom, notes.daily) = (false, Some((day.0, par)))
            });
            begin(world, table, waits);
        }
    }
}

/// Gives up the match on the table for a new one like it.
pub(crate) fn start_again(world: &mut World) {
    let Table {
        game,
        setup,
        match_id,
        ..
    } = world.resource();
    if world.get::<Lent>(*match_id).is_some() {
        world.write_message(Notice("In a tournament, each match is played once.".into()));
        return;
    }
    match world
        .get::<Recording>(*match_id)
        .and_then(|it| it.notes.daily)
    {
        Some((day, par)) => _ = start_daily(game.clone(), Day(day), par, false).apply(world),
        None => _ = start(setup.clone(), None).apply(world),
    }
    world.resource_mut::<Table>().is_given_up = is_dealt(world);
}

fn deal(world: &mut World, mut setup: Setup, seed: u64) -> Result<Table, Error> {
    let game = world.resource::<Catalogue>().game(&setup.game)?;
    respell(&game, &mut setup);
    let mut rated = setup.clone();
    for seat in &mut rated.seats {
        seat.player = with_rating(me(world), &game, &seat.player);
    }
    let match_id = Launch::new(world, &rated)?.start(world, seed)?;
    let table = Table::new(world, match_id, game, setup, None);
    table.reseat_people(world);
    Recording::begin(world, match_id);
    let people = world.resource::<Kept<People>>();
    let rating = |(index, seat): (usize, &SeatSetup)| match seat.player.as_str() {
        HUMAN => Some(
            people
                .named(&table.person(world, index)?)
                .rating(table.game.name)
                .points,
        ),
        bot => table.game.rating(bot).filter(|_| bot.starts_with(RIVAL)),
    };
    let mut ratings: Vec<_> = rated.seats.iter().enumerate().map(rating).collect();
    if ratings.iter().all(Option::is_none) {
        ratings.clear();
    }
    table.note(world, |notes| {
        (notes.date, notes.ratings) = (now(), ratings);
        notes.custom = is_custom(&table.game, &table.setup);
        notes.setup = portable(&table.game, table.setup.clone());
    });
    Ok(table)
}

/// Someone's first match of a game always waits for them.
fn begin(world: &mut World, table: Table, waits: bool) {
    let is_first = !table.is_watched(world) && !me(world).introduced.contains(table.game.name);
    let moment = if waits || is_first {
        Moment::Ready
    } else {
        Moment::Running
    };
    sit_down(world, table, moment);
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

/// Goes on with a saved match.
pub(crate) fn resume(game: Arc<Game>, save: Save) -> impl Command {
    move |world: &mut World| {
        world.resource_mut::<Writer>().finish();
        let path = save.path;
        let Some((match_id, head)) = open_save(world, &game, &path, |_| true).or_tell(world) else {
            return go(world, Screen::Home);
        };
        let (setup, head) = (
            setups::of_file(&game, head.clone(), world.resource()),
            Some(head),
        );
        let table = Table::new(world, match_id, game, setup, Some(Save { path, head }));
        table.reseat_people(world);
        let moment = table
            .vacancy(world)
            .map_or(Moment::Countdown, |_| Moment::Vacant);
        sit_down(world, table, moment);
    }
}

/// Spawns a saved match. A file that is corrupt is set aside, and a newer version's is left alone.
fn open_save(
    world: &mut World,
    game: &Game,
    path: &Path,
    is_its: impl Fn(&Head) -> bool,
) -> Result<(Entity, Head), Error> {
    let opened = Replay::read(path).and_then(|save| {
        let fits = save.head.report.game == game.name && is_its(&save.head);
        let resumed = sim::ensure(fits, "it is another match")
            .and_then(|()| world.non_send_mut::<ReplayRunner>().resume(&save));
        Ok((
            resumed.map_err(|cause| Error::file(path, cause))?,
            save.head,
        ))
    });
    let ((seekable, snapshot), head) = opened.map_err(|error| match error {
        Error::File { cause, .. } if !Replay::is_newer(path) => set_aside(path, &cause),
        error => error,
    })?;
    let match_id = snapshot.spawn(world);
    seekable.play_on(world, match_id);
    Ok((match_id, head))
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
    let loser = (head.report.winner.filter(|_| players.len() == 2)).map(|it| it.rival().index());
    let mut setup = setups::of_file(&game, head, world.resource());
    let is_taken_from_bot = |&index: &usize| {
        setup
            .seats
            .get(index)
            .is_some_and(|seat| seat.player != HUMAN)
            && players.get(index).is_some_and(|player| player == HUMAN)
    };
    let rescued = loser.filter(is_taken_from_bot);
    let mut occupants = Vec::new();
    for (seat, player) in setup.seats.iter_mut().zip(players) {
        occupants.push(game.occupant(&with_rating(me(world), &game, player), world.resource())?);
        seat.player.clone_from(player);
    }

    let match_id = Snapshot::take(world, shown).spawn(world);
    seekable.play_on(world, match_id);
    let table = Table::new(world, match_id, game, setup, None);
    table.note(world, |notes| {
        (notes.daily, notes.rewound) = (None, false);
        (notes.date, notes.setup) = (now(), table.setup.clone());
        (notes.helped, notes.rescued) = (true, rescued);
    });
    for (index, occupant) in occupants.iter().enumerate() {
        table.seat(world, index, occupant);
    }
    sit_down(world, table, Moment::Countdown);
    Ok(())
}
