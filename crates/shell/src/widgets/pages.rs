//! Whole pages: a menu, a menu beside a match, a gallery of cards, and a question over another page.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use stage::theme::{GROUND, TEXT};

use super::buttons::{Menu, button_bar};
use super::focus::{Accent, Back};
use super::frame::Page;
use super::list::List;
use super::room::Reflows;
use super::row::Row;
use super::scroller::spawn_scroller;
use super::style::{ACCENT, across, column, heading, panel, text};
use crate::flow::{Screen, go};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(go_back);
}

/// In a window that has the room.
pub(crate) const GALLERY_WIDTH: f32 = 1160.0;

/// Where going back from in this node leads.
#[derive(Component)]
pub(crate) struct BackTo(pub Screen);

/// A page that going back closes.
#[derive(Component)]
pub(crate) struct Dialog;

fn go_back(
    back: On<Back>,
    ways: Query<AnyOf<(&BackTo, &Dialog)>>,
    mut next: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    match ways.get(back.entity) {
        Ok((Some(&BackTo(screen)), _)) => next.set(screen),
        Ok(_) => commands.entity(back.entity).despawn(),
        Err(_) => {}
    }
}

/// An empty page, which lasts as long as a screen or a moment.
pub(crate) fn page<S: States>(during: S) -> impl Bundle {
    (
        Page,
        Name::new(format!("{during:?}")),
        DespawnOnExit(during),
    )
}

/// A title over a list, at the top of its page.
pub(crate) fn side_menu(title: &str, accent: Color, width: f32, list: List) -> impl Bundle + use<> {
    let top = Node {
        align_self: AlignSelf::Start,
        padding: UiRect::top(vh(1)),
        row_gap: vh(1.5),
        ..column(width)
    };
    (top, Accent(accent), children![heading(title, accent), list])
}

/// The page of a screen that is a title and a list.
pub(crate) fn menu_page(
    screen: Screen,
    title: &str,
    width: f32,
    list: List,
) -> impl Bundle + use<> {
    (
        page(screen),
        children![side_menu(title, ACCENT, width, list)],
    )
}

/// Spawns a page with a title, and gives the column under it, which scrolls.
pub(crate) fn spawn_gallery(
    commands: &mut Commands,
    (screen, back): (Screen, Screen),
    title: &str,
    accent: Color,
) -> Entity {
    spawn_gallery_with_bar(commands, (screen, back), title, accent).1
}

/// The same, and first a line beside the title for buttons, which stay in sight.
pub(crate) fn spawn_gallery_with_bar(
    commands: &mut Commands,
    (screen, back): (Screen, Screen),
    title: &str,
    accent: Color,
) -> (Entity, Entity) {
    let page = (page(screen), Menu, Reflows, BackTo(back), Accent(accent));
    let page = commands.spawn(page).id();
    let top = Node {
        align_self: AlignSelf::Start,
        row_gap: px(6),
        ..column(GALLERY_WIDTH)
    };
    let top = commands.spawn((top, ChildOf(page))).id();
    let line = Node {
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::SpaceBetween,
        ..across(16.0)
    };
    let line = commands
        .spawn((line, ChildOf(top), children![heading(title, accent)]))
        .id();
    let bar = Node {
        justify_content: JustifyContent::Start,
        flex_shrink: 1.0,
        ..button_bar()
    };
    let bar = commands.spawn((bar, ChildOf(line))).id();
    (bar, spawn_scroller(commands, top, 12.0))
}

/// A panel with a title, some words and a list, over whatever is on show.
pub(crate) fn dialog(title: &str, accent: Color, words: &str, list: List) -> impl Bundle + use<> {
    let room = Node {
        display: if words.is_empty() {
            Display::None
        } else {
            Display::Flex
        },
        ..default()
    };
    dialog_with(title, accent, (text(words, 17.0, TEXT), room), list)
}

/// The same, with anything in place of the words.
pub(crate) fn dialog_with<B: Bundle>(
    title: &str,
    accent: Color,
    middle: B,
    list: List,
) -> impl Bundle + use<B> {
    let parts = children![heading(title, accent), middle, list];
    (
        Page,
        Name::new(title.to_owned()),
        Accent(accent),
        BackgroundColor(GROUND.with_alpha(0.7)),
        children![(panel(500.0), parts)],
    )
}

/// On the question: what to do if the answer is yes.
#[derive(Component, Clone)]
struct Discard(Arc<dyn Fn(&mut World) + Send + Sync>);

/// Asks before something on a screen is discarded.
pub(crate) fn ask_to_discard(
    commands: &mut Commands,
    screen: Screen,
    words: &str,
    discard: impl Fn(&mut World) + Send + Sync + 'static,
) {
    let discard = Discard(Arc::new(move |world| {
        discard(world);
        go(world, screen);
    }));
    let question = dialog("Discard it?", ACCENT, words, List::new(answers));
    commands.spawn((question, Dialog, discard, DespawnOnExit(screen)));
}

fn answers() -> Vec<Row> {
    let discard = |_: On<Activate>, asked: Single<&Discard>, mut commands: Commands| {
        let Discard(discard) = asked.clone();
        commands.queue(move |world: &mut World| discard(world));
    };
    vec![Row::back("Keep it"), Row::button("Discard it", discard)]
}
