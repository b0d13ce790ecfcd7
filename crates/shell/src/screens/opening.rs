//! Opens the first screen, and any file that is dropped on the window or chosen.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use sim::{Catalogue, DataFolder, ForeignReplays, counted};
use stage::{Notice, Opened, OwnScreen};
use tape::Replay;

use super::rehearsals::Rehearsals;
use super::{daily, own, viewer};
use crate::flow::{IN_BROWSER, Opening, OrTell, Screen, Step};
use crate::stored::replays;
use crate::table;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>()
        .add_systems(Startup, open_first_screen)
        .add_systems(Update, take_drops.in_set(Step::Screens));
}

fn open_first_screen(
    opening: Res<Opening>,
    catalogue: Res<Catalogue>,
    mut next: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    next.set(Screen::Home);
    match opening.clone() {
        Opening::Menu => {}
        Opening::Match { setup, seed } => match catalogue.game(&setup.game) {
            Ok(game) if let Some(day) = daily::day_of(&setup) => {
                commands.queue(daily::open_day(game, day, true))
            }
            Ok(game) if IN_BROWSER => commands.queue(table::follow_link(game, setup, seed)),
            _ => commands.queue(table::start(setup, seed)),
        },
        Opening::Screen {
            name: tape::VIEWER,
            file: Some(file),
        } => commands.queue(viewer::watch_file(file, Screen::Home)),
        Opening::Screen { name, .. } if let Ok(game) = catalogue.game(name) => {
            commands.queue(table::start_show(game))
        }
        Opening::Screen { name, file } => commands.queue(own::open(name, file)),
    }
}

fn take_drops(
    mut drops: MessageReader<FileDragAndDrop>,
    screens: Query<(), With<OwnScreen>>,
    mut commands: Commands,
) {
    for drop in drops.read().filter(|_| screens.is_empty()) {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            commands.queue(open_file(path_buf.clone()));
        }
    }
}

/// A replay joins the list and is shown. Any other file is for the games to know.
pub(super) fn open_file(path: PathBuf) -> impl Command {
    move |world: &mut World| {
        if let Some(kind) = world.resource::<Catalogue>().foreign_replays(&path) {
            import(world, kind, &path);
        } else if !replays::is_replay(&path) {
            world.write_message(Opened(path));
        } else if let Some(replay) = Replay::read(&path).or_tell(world)
            && viewer::watch(world, &replay, Screen::Replays)
        {
            let imported = replays::import(world.resource::<DataFolder>(), &path, &replay);
            if imported.or_tell(world).is_some() {
                world.write_message(Notice("It is now among your replays.".into()));
            }
        }
    }
}

/// Each round of another program's replay joins the list, and the first is shown.
fn import(world: &mut World, kind: ForeignReplays, path: &Path) {
    let folder = replays::folder(world.resource::<DataFolder>());
    let imported = (kind.import)(&world.resource::<Rehearsals>().0, path, &folder);
    let Some(rounds) = imported.or_tell(world) else {
        return;
    };
    let (kept, refused): (Vec<_>, Vec<_>) = rounds.into_iter().partition(Result::is_ok);
    let mut words = format!("Added {} to your replays.", counted(kept.len(), "round"));
    if let Some(Err(reason)) = refused.first() {
        words += &format!(" Left out {}: {reason}.", counted(refused.len(), "round"));
    }
    world.write_message(Notice(words));
    if let Some(Ok(first)) = kept.into_iter().next() {
        viewer::watch_file(first, Screen::Replays).apply(world);
    }
}
