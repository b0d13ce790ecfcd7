//! Choosing who plays, and renaming or removing them.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use sim::{Catalogue, counted};

use super::naming::Naming;
use crate::flow::Screen;
use crate::stored::{Kept, Me, People, Roster};
use crate::widgets::{
    ACCENT, Dialog, FirstFocus, List, Picture, Row, Shape, Tile, Trail, button, button_bar, dialog,
    spawn_gallery, tiles,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Players), open);
}

/// More players than this get small cards, so that a page holds them.
const MOST_POSTERS: usize = 4;

fn open(
    me: Me,
    people: Res<Kept<People>>,
    catalogue: Res<Catalogue>,
    shape: Res<Shape>,
    mut commands: Commands,
) {
    let area = spawn_gallery(
        &mut commands,
        (Screen::Players, Screen::Home),
        "Who is playing?",
        ACCENT,
    );
    let grid = commands.spawn((tiles(), ChildOf(area))).id();
    let are_posters = *shape == Shape::Wide && people.people.len() <= MOST_POSTERS;
    let named = people.people.keys().filter(|name| !name.is_empty());
    for name in [String::new()].into_iter().chain(named.cloned()) {
        let (person, is_me) = (people.named(&name), name == me.name());
        let games = catalogue.games().iter();
        let stars = games.map(|game| person.standing(game.name).star_count(game.tour()));
        let (stars, trophies) = (counted(stars.sum::<usize>(), "star"), person.trophies.len());
        let about = format!(
            "{stars}, {trophies} troph{}",
            if trophies == 1 { "y" } else { "ies" }
        );
        let title = if name.is_empty() { "No name" } else { &name };
        let tile = Tile::new(Picture::person(&name), title, &about);
        let tile = tile
            .note(if is_me { "playing" } else { "" })
            .poster(are_posters)
            .card();
        let choose = move |_: On<Activate>,
                           mut roster: Roster,
                           mut trail: ResMut<Trail>,
                           mut commands: Commands| {
            roster.choose(&name);
            trail.forget();
            commands.set_state(Screen::Home);
        };
        (commands.spawn((tile, observe(choose), ChildOf(grid)))).insert_if(FirstFocus, || is_me);
    }
    let about = "With their own keys, ratings, stars and saved matches.";
    let new = Tile::new(Picture::icon("plus", ACCENT), "Someone new", about).poster(are_posters);
    commands.spawn((new.card(), observe(Naming::Newcomer.ask()), ChildOf(grid)));

    let bar = Node {
        justify_content: JustifyContent::Start,
        ..button_bar()
    };
    let mut bar = commands.spawn((bar, ChildOf(area)));
    let rename = observe(Naming::Me.ask());
    if me.name().is_empty() {
        bar.with_child((button("Take a name, and keep my progress"), rename));
    } else {
        bar.with_child((button("Rename me"), rename));
        bar.with_child((button("Remove me"), observe(ask_to_remove)));
    }
}

fn ask_to_remove(_: On<Activate>, me: Me, mut commands: Commands) {
    let words = format!(
        "{} loses their ratings, stars, trophies, keys and saved matches for good. Replays and records stay.",
        me.name()
    );
    let answers = || {
        let remove = |_: On<Activate>, mut roster: Roster, mut commands: Commands| {
            roster.remove();
            commands.set_state(Screen::Players);
        };
        vec![Row::back("Keep them"), Row::button("Remove them", remove)]
    };
    let question = dialog("Remove?", ACCENT, &words, List::new(answers));
    commands.spawn((question, Dialog, DespawnOnExit(Screen::Players)));
}
