//! The screens, and the way from one to another.

mod attract;
mod handling;
mod home;
mod keys;
mod lesson;
mod own;
mod players;
mod records;
mod replays;
mod settings;
mod setup;
mod viewer;

use bevy::prelude::*;

pub(crate) use own::OpenScreen;
pub(crate) use records::measure;
pub(crate) use settings::sound_rows;
pub(crate) use setup::set_up;
pub(crate) use viewer::watch;

use crate::ui::{ACCENT, Menu, Page, Row, column, heading};
use crate::{Opening, play};

pub(crate) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_plugins((
            attract::plugin,
            handling::plugin,
            home::plugin,
            keys::plugin,
            lesson::plugin,
            own::plugin,
            players::plugin,
            records::plugin,
            replays::plugin,
            settings::plugin,
            setup::plugin,
            viewer::plugin,
        ))
        .add_systems(Startup, open_first_screen);
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    /// Bevy enters the first state before `Startup`, when there is nowhere yet to put a page.
    #[default]
    Starting,
    Home,
    Attract,
    Setup,
    Handling,
    Lesson,
    Play,
    Replays,
    Viewer,
    Records,
    Settings,
    Keys,
    Players,
    /// One of a game's own.
    Own,
}

/// An action that opens a screen, for a row. `go(screen)(world)` does it at once.
pub(crate) fn go(screen: Screen) -> impl Fn(&mut World) + Copy {
    move |world| world.resource_mut::<NextState<Screen>>().set(screen)
}

/// Whether the screen changes in this frame. It is a condition for `PreUpdate`.
pub(crate) fn is_leaving(next: Res<NextState<Screen>>) -> bool {
    !matches!(*next, NextState::Unchanged)
}

pub(crate) fn quit(world: &mut World) {
    world.write_message(AppExit::Success);
}

fn open_first_screen(world: &mut World) {
    go(Screen::Home)(world);
    match world.remove_resource() {
        Some(Opening::Match { setup, seed }) => play::start(world, setup, seed),
        Some(Opening::Screen {
            name: tape::VIEWER,
            file: Some(file),
        }) => viewer::watch_file(world, &file, Screen::Home),
        Some(Opening::Screen { name, file }) => own::open(world, name, file),
        Some(Opening::Menu) | None => {}
    }
}

/// The page of a screen that is a title and a menu, with a row that goes `back`.
fn menu_page(
    screen: Screen,
    title: &str,
    width: f32,
    rows: fn(&World) -> Vec<Row>,
    back: Screen,
) -> impl Bundle + use<> {
    let rows = move |world: &World| {
        let mut rows = rows(world);
        rows.push(Row::button("Back", go(back)));
        rows
    };
    let top = Node {
        align_self: AlignSelf::Start,
        margin: UiRect::top(px(24)),
        ..column(width)
    };
    (
        Page,
        DespawnOnExit(screen),
        children![(
            top,
            children![heading(title, ACCENT), Menu::new(ACCENT, rows, go(back))]
        )],
    )
}
