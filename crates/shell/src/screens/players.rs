//! Choosing who plays.

use bevy::prelude::*;
use bevy::ui_widgets::Activate;

use crate::flow::Screen;
use crate::stored::{Kept, People, Settings};
use crate::widgets::{BackTo, List, Row, Trail, menu_page};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Players), open);
}

fn open(mut commands: Commands) {
    let page = menu_page(Screen::Players, "Who is playing?", 520.0, List::new(rows));
    commands.spawn((page, BackTo(Screen::Home)));
}

fn rows(settings: Res<Kept<Settings>>, people: Res<Kept<People>>) -> Vec<Row> {
    let row = |name: String| {
        let label = if name.is_empty() { "No name" } else { &name }.to_owned();
        let value = if name == settings.player {
            "playing"
        } else {
            ""
        };
        let pick = move |_: On<Activate>, mut commands: Commands| {
            commands.run_system_cached_with(choose, name.clone())
        };
        (Row::button(label, pick).value(value))
            .about("Each has their own keys, ratings, progress and saved matches.")
    };
    let names = people
        .people
        .keys()
        .filter(|name| !name.is_empty())
        .cloned();
    let ends = [Row::link("Someone new…", Screen::Naming), Row::back("Back")];
    [String::new()]
        .into_iter()
        .chain(names)
        .map(row)
        .chain(ends)
        .collect()
}

/// A name that differs from a known one only in its case is that one.
pub(super) fn choose(
    In(name): In<String>,
    mut settings: ResMut<Kept<Settings>>,
    mut people: ResMut<Kept<People>>,
    mut trail: ResMut<Trail>,
    mut next: ResMut<NextState<Screen>>,
) {
    let is_same = |known: &&String| known.to_lowercase() == name.to_lowercase();
    let name = people.people.keys().find(is_same).cloned().unwrap_or(name);
    people.edit_person(&name, |_| {});
    settings.edit(move |settings| settings.player.clone_from(&name));
    trail.forget();
    next.set(Screen::Home);
}
