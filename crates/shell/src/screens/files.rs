//! The machine's folders, to open a file or export a replay with any device and on any desktop.

use std::fs;
use std::path::PathBuf;

use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use stage::Notice;
use tape::Replay;

use super::opening::open_file;
use crate::flow::{OrTell, Screen, go};
use crate::stored::replays::name_of;
use crate::widgets::{BackTo, List, Row, Trail, menu_page};

pub(super) fn plugin(app: &mut App) {
    let home = std::env::home_dir().unwrap_or_else(|| "/".into());
    app.insert_resource(Browsing {
        folder: home,
        export: None,
        back: Screen::Home,
    })
    .add_systems(OnEnter(Screen::Files), open);
}

#[derive(Resource)]
struct Browsing {
    folder: PathBuf,
    /// The replay that a folder is being chosen for.
    export: Option<PathBuf>,
    back: Screen,
}

pub(super) fn choose_file(back: Screen) -> impl Command {
    browse(None, back)
}

pub(super) fn export(replay: PathBuf) -> impl Command {
    browse(Some(replay), Screen::Replays)
}

fn browse(export: Option<PathBuf>, back: Screen) -> impl Command {
    move |world: &mut World| {
        let mut browsing = world.resource_mut::<Browsing>();
        (browsing.export, browsing.back) = (export, back);
        go(world, Screen::Files);
    }
}

fn open(browsing: Res<Browsing>, mut commands: Commands) {
    let title = if browsing.export.is_some() {
        "Export to"
    } else {
        "Open a replay or levels"
    };
    let page = menu_page(Screen::Files, title, 760.0, List::new(rows));
    commands.spawn((page, BackTo(browsing.back)));
}

fn rows(browsing: Res<Browsing>) -> Vec<Row> {
    let Browsing { folder, export, .. } = &*browsing;
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| !name_of(path).starts_with('.'));
    paths.sort_by_cached_key(|path| (!path.is_dir(), name_of(path).to_lowercase()));

    let mut rows = Vec::from_iter(
        export
            .as_ref()
            .map(|_| Row::button("Save it here", save_here)),
    );
    rows.extend(
        folder
            .parent()
            .map(|up| folder_row("Up one folder".into(), up.into())),
    );
    if cfg!(windows) && folder.parent().is_none() {
        let drives = ('A'..='Z').map(|letter| PathBuf::from(format!("{letter}:\\")));
        rows.extend(
            drives
                .filter(|it| it.exists())
                .map(|it| folder_row(it.display().to_string(), it)),
        );
    }
    for path in paths {
        if path.is_dir() {
            rows.push(folder_row(name_of(&path), path).value("folder"));
        } else if export.is_none() && path.is_file() {
            let label = name_of(&path);
            let open = move |_: On<Activate>, mut commands: Commands| {
                commands.queue(open_file(path.clone()))
            };
            rows.push(Row::button(label, open));
        }
    }
    let here = format!("In {}", folder.display());
    rows.into_iter()
        .map(|row| row.about(&here))
        .chain([Row::back("Back")])
        .collect()
}

fn folder_row(label: String, path: PathBuf) -> Row {
    let enter = move |_: On<Activate>,
                      mut browsing: ResMut<Browsing>,
                      mut list: Single<&mut List>,
                      mut trail: ResMut<Trail>| {
        browsing.folder.clone_from(&path);
        list.start_again();
        trail.back_to_top();
    };
    Row::button(label, enter)
}

fn save_here(_: On<Activate>, browsing: Res<Browsing>, mut commands: Commands) {
    let Some(from) = &browsing.export else { return };
    let kept = Replay::read(from).and_then(|it| it.keep(&browsing.folder.join(name_of(from))));
    commands.queue(move |world: &mut World| {
        if let Some(path) = kept.or_tell(world) {
            world.write_message(Notice(format!("Saved as {}", path.display())));
            go(world, Screen::Replays);
        }
    });
}
