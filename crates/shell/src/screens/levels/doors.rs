//! The ways to the levels and between their screens, and the way in for a friend's code.

use std::sync::Arc;

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::text::EditableText;
use bevy::ui_widgets::{Activate, observe};
use sim::{Catalogue, DataFolder, Game, Place, Way};
use stage::{Notice, Paste, Pasted};

use super::index::Index;
use crate::flow::{Screen, Step, go};
use crate::screens::own;
use crate::table::{self, Table};
use crate::widgets::{Dialog, Entered, Leads, Shape, Trail, sized_button, text_page};

pub(super) fn plugin(app: &mut App) {
    let takes_codes = in_state(Screen::Journey).or_else(in_state(Screen::Library));
    let is_typing = any_with_component::<EditableText>;
    app.add_observer(take_pasted).add_systems(
        Update,
        paste_by_keys
            .run_if(takes_codes.and_then(not(is_typing)))
            .in_set(Step::Screens),
    );
}

/// More than any code has, so that one which is too long is refused and not cut.
const MOST_TYPED: usize = 12_000;

/// The set whose levels are on show, and the one to begin on.
#[derive(Resource)]
pub(super) struct Opened(pub Place);

/// The observer of a button that opens a game's journey or library.
pub(crate) fn show(game: Arc<Game>, screen: Screen) -> impl FnMut(On<Activate>, Commands) {
    move |_, mut commands| {
        let game = game.clone();
        commands.queue(move |world: &mut World| {
            _ = open_index(world, game).map(|()| go(world, screen))
        });
    }
}

fn open_index(world: &mut World, game: Arc<Game>) -> Option<()> {
    let library = world.resource::<Catalogue>().library(game.name)?;
    if world
        .get_resource::<Index>()
        .is_none_or(|it| it.game.name != game.name)
    {
        world.insert_resource(Index::new(game, library));
    }
    Some(())
}

/// Shows a level on the map, or among those of its set.
pub(crate) fn go_to(game: Arc<Game>, place: Place) -> impl Command {
    move |world: &mut World| {
        if open_index(world, game).is_some() {
            let is_on_map = place.set == world.resource::<Index>().library.journey().set;
            world.resource_mut::<Trail>().forget();
            world.insert_resource(Opened(place));
            go(
                world,
                if is_on_map {
                    Screen::Journey
                } else {
                    Screen::LevelSet
                },
            );
        }
    }
}

/// Starts the match on the table afresh at a later level, with all its other settings.
pub(crate) fn go_on_from(table: &Table, place: Place) -> impl Command + use<> {
    let mut setup = table.setup.clone();
    move |world: &mut World| {
        if let Some(library) = world.resource::<Catalogue>().library(&setup.game) {
            let there = library.setup(&place, Way::Play);
            there
                .options
                .iter()
                .for_each(|(name, value)| setup.options.set(name, value));
            table::start(setup, None).apply(world);
        }
    }
}

pub(super) fn start_at(game: &Game, place: Place, way: Way) -> impl Command + use<> {
    let name = game.name;
    move |world: &mut World| {
        if let Some(library) = world.resource::<Catalogue>().library(name) {
            table::start(library.setup(&place, way), None).apply(world);
        }
    }
}

/// The buttons at the top of the journey and of the library.
pub(super) fn spawn_buttons(commands: &mut Commands, bar: Entity, here: Screen, shape: Shape) {
    let button = |label| sized_button(label, shape.pick(18.0, 15.0, 14.0));
    let other = match here {
        Screen::Journey => (button("Library"), Leads(Screen::Library)),
        _ => (button("Journey"), Leads(Screen::Journey)),
    };
    let draw = move |_: On<Activate>, index: Res<Index>, mut commands: Commands| {
        commands.queue(own::open_on(index.library.editor(), None, Screen::Library))
    };
    let paste = |_: On<Activate>, mut commands: Commands| commands.trigger(Paste);
    (commands.entity(bar).with_child(other))
        .with_child((button("Draw a level"), observe(draw)))
        .with_child((button("Paste a code"), observe(paste)));
}

fn paste_by_keys(
    places: Res<ButtonInput<KeyCode>>,
    letters: Res<ButtonInput<Key>>,
    mut commands: Commands,
) {
    use KeyCode::{ControlLeft, ControlRight, KeyV, SuperLeft, SuperRight};
    let is_chord = places.any_pressed([ControlLeft, ControlRight, SuperLeft, SuperRight]);
    if is_chord && (places.just_pressed(KeyV) || letters.just_pressed(Key::Character("v".into()))) {
        commands.trigger(Paste);
    }
}

/// With no code on the clipboard, there is a line to paste or type one in.
fn take_pasted(pasted: On<Pasted>, screen: Res<State<Screen>>, mut importer: Importer) {
    if matches!(screen.get(), Screen::Journey | Screen::Library) && !importer.import(&pasted.0) {
        let page = text_page("A code or a link", "", MOST_TYPED);
        (importer.commands).spawn((
            page,
            Dialog,
            DespawnOnExit(*screen.get()),
            observe(take_typed),
        ));
    }
}

fn take_typed(typed: On<Entered>, mut importer: Importer) {
    if !importer.import(&typed.text) {
        importer
            .notices
            .write(Notice("That is no level's code or link.".into()));
    }
}

#[derive(bevy::ecs::system::SystemParam)]
pub(super) struct Importer<'w, 's> {
    index: If<Res<'w, Index>>,
    folder: Res<'w, DataFolder>,
    notices: MessageWriter<'w, Notice>,
    commands: Commands<'w, 's>,
}

impl Importer<'_, '_> {
    /// Gives whether the text had a code, good or bad.
    pub(super) fn import(&mut self, text: &str) -> bool {
        let words = match self.index.library.import(text, &self.folder) {
            None => return false,
            Some(Err(refusal)) => refusal.to_string(),
            Some(Ok(place)) => {
                self.commands.queue(go_to(self.index.game.clone(), place));
                "It is in your library.".into()
            }
        };
        self.notices.write(Notice(words));
        true
    }
}
