//! A tournament loses nothing: its results, its replays, and the matches that it is left in.

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use sim::{DataFolder, Error, Fixture, Outcome, OutsideCommand, Played, Report, Seats, files};
use stage::Closing;
use storage::Writer;
use tape::{Recording, Replay};

use super::state::{Arena, Berth};
use crate::flow::{OrTell, Screen, Step, is_leaving};
use crate::stored::{AUTOSAVE, Disk, Kept, Tournaments, is_untouched, match_file};
use crate::table::{self, Filed, Lent, Table};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<Closing>, mut commands: Commands| commands.queue(put_away))
        .add_systems(
            Update,
            (
                autosave.run_if(on_real_timer(AUTOSAVE)),
                close.run_if(not(is_leaving).and_then(has_been_left)),
            )
                .chain()
                .run_if(resource_exists::<Arena>)
                .in_set(Step::Screens),
        );
}

const SAVE: &str = "save";

fn has_been_left(
    screen: Res<State<Screen>>,
    table: Option<Res<Table>>,
    lent: Query<(), With<Lent>>,
) -> bool {
    match screen.get() {
        Screen::Tournament | Screen::Fixtures | Screen::Viewer | Screen::Unsaved => false,
        _ => table.is_none_or(|table| !lent.contains(table.match_id)),
    }
}

fn close(world: &mut World) {
    put_away(world);
    let berths = world.remove_resource::<Arena>().map(|it| it.berths);
    for match_id in berths.iter().flatten().filter_map(|it| it.match_id) {
        world.despawn(match_id);
    }
}

fn put_away(world: &mut World) {
    if world.contains_resource::<Arena>() {
        table::put_away(world);
        world.resource_scope(|world, mut arena: Mut<Arena>| {
            count_results(world, &mut arena);
            arena
                .berths
                .iter()
                .for_each(|&it| _ = save(world, &arena, it));
        });
    }
}

/// After a crash the bots' matches are played again, to the same results. A person's cannot be.
fn autosave(world: &mut World) {
    world.resource_scope(|world, arena: Mut<Arena>| {
        let shown = world.get_resource::<Table>().map(|table| table.match_id);
        let recording = shown.and_then(|it| world.get::<Recording>(it));
        if recording.is_some_and(|it| !is_untouched(&it.notes))
            && let Some(&berth) = arena.berths.iter().find(|it| it.match_id == shown)
        {
            save(world, &arena, berth);
        }
    });
}

/// No file holds an outside bot, so its match starts again.
fn save(world: &mut World, arena: &Arena, Berth { fixture, match_id }: Berth) -> Option<()> {
    let match_id = match_id.filter(|&it| world.get::<Outcome>(it).is_none())?;
    let is_outside = |&seat: &Entity| world.get::<OutsideCommand>(seat).is_some();
    if Seats::of(world, match_id).iter().any(is_outside) {
        return None;
    }
    let save = Replay::save_of(world, match_id)?;
    let path = match_file(
        world.resource::<DataFolder>(),
        &arena.date,
        fixture.number,
        SAVE,
    );
    write(world, arena, &fixture, move || save.clone().write(&path));
    Some(())
}

/// The match of a fixture: the one that was left under way, or else a new one. There is none while
/// a save that cannot be opened is in its place.
pub(super) fn open_match(world: &mut World, arena: &Arena, fixture: &Fixture) -> Option<Entity> {
    let folder = world.resource::<DataFolder>();
    let path = match_file(folder, &arena.date, fixture.number, SAVE);
    if files::exists(&path) {
        let reopened = table::reopen(world, &arena.game, &path, fixture.seed).or_tell(world);
        if files::exists(&path) {
            return reopened;
        }
    }
    let setup = arena.tournament.setup_of(fixture.players);
    table::deal_match(world, setup, fixture.seed).or_tell(world)
}

/// Counts each match that has ended. One that is on the table can be rewound until it is filed.
pub(super) fn count_results(world: &mut World, arena: &mut Arena) {
    let shown = world.get_resource::<Table>().map(|table| table.match_id);
    for Berth { fixture, match_id } in arena.berths.clone() {
        if let Some(ended) = match_id.filter(|&it| world.get::<Outcome>(it).is_some())
            && arena.tournament.result(fixture.number).is_none()
            && (match_id != shown || world.get::<Filed>(ended).is_some())
            && let Some((replay, report)) = Replay::of(world, ended).zip(Report::of(world, ended))
        {
            let mut played = Played::of(&fixture, &report);
            played.helped = replay.head.notes.helped;
            arena.tournament.record(played);
            keep_replay(world, arena, &fixture, replay);
            let date = arena.date.clone();
            world.resource_mut::<Kept<Tournaments>>().edit(move |all| {
                _ = (all.begun.get_mut(&date)).map(|it| it.tournament.record(played))
            });
        }
    }
}

fn keep_replay(world: &mut World, arena: &Arena, fixture: &Fixture, replay: Replay) {
    let folder = world.resource::<DataFolder>();
    let [path, save] =
        [Replay::EXTENSION, SAVE].map(|it| match_file(folder, &arena.date, fixture.number, it));
    let stem = Fixture::file_stem(fixture.seed, fixture.players);
    let name = format!("{}-{stem}.{}", arena.game.name, Replay::EXTENSION);
    let copy = arena.record.as_ref().map(|folder| folder.join(name));
    write(world, arena, fixture, move || {
        replay.clone().write(&path)?;
        copy.iter().try_for_each(|it| replay.keep(it).map(drop))?;
        files::remove(&save)
    });
}

fn write(
    world: &mut World,
    arena: &Arena,
    fixture: &Fixture,
    mut job: impl FnMut() -> Result<(), Error> + Send + 'static,
) {
    type Job = Box<dyn FnMut(&std::path::Path) -> Result<(), Error> + Send>;
    let what = format!(
        "match {} of the tournament of {}",
        fixture.number + 1,
        arena.date
    );
    let write = |In((what, job)): In<(String, Job)>, mut disk: Disk| disk.write(what, job);
    world
        .run_system_cached_with(write, (what, Box::new(move |_| job())))
        .ok();
}

/// The replay of a match that has been played.
pub(crate) fn read_replay(world: &mut World, fixture: &Fixture) -> Result<Replay, Error> {
    world.resource_mut::<Writer>().finish();
    let (folder, date) = (
        world.resource::<DataFolder>(),
        &world.resource::<Arena>().date,
    );
    Replay::read(&match_file(folder, date, fixture.number, Replay::EXTENSION))
}
