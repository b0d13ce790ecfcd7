//! The first screen: a cabinet for each game, with a live match in it.

mod focus;

use std::sync::Arc;

use bevy::prelude::*;
use sim::{Catalogue, Game};
use stage::theme::{DIM, TEXT, clock_text};
use storage::Writer;
use tape::Head;

use super::{Screen, go, quit, set_up};
use crate::play;
use crate::stored::{Settings, me, shelf};
use crate::ui::{ACCENT, Act, Exhibit, Page, Split, display, layer, rest, shorten, text};
use focus::{Item, Items, Line};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(focus::plugin)
        .add_systems(OnEnter(Screen::Home), open);
}

const BUTTON_HEIGHT: f32 = 40.0;

/// Opens this screen with the focus on a cabinet.
pub(super) fn go_to_cabinets(world: &mut World) {
    world.remove_resource::<Items>();
    go(Screen::Home)(world);
}

/// What the button for a game's saved match says, if there is one.
pub(super) fn continue_label(world: &World, game: &Game) -> Option<String> {
    let path = shelf::save_path(world, game.name);
    let about = |head: Head| {
        format!(
            "Continue {} at {}",
            shorten(&head.report.mode, 12),
            clock_text(head.ticks.seconds())
        )
    };
    sim::files::exists(&path).then(|| Head::read(&path).map_or("Continue".into(), about))
}

fn open(world: &mut World) {
    // The match that was just left may still be on its way to the disk.
    world.resource_mut::<Writer>().finish();
    let node = Node {
        flex_direction: FlexDirection::Column,
        padding: UiRect::axes(px(32), px(16)),
        row_gap: px(20),
        ..layer()
    };
    let page = (Page, node, DespawnOnExit(Screen::Home), children![header()]);
    let page = world.spawn(page).id();

    let mut items = spawn_hall(world, page);
    let footer = spawn_footer(world, page);
    items.all.extend(&footer);
    // Whoever comes back from one of the footer's screens is still on its button.
    if let Some(old) = world.get_resource::<Items>() {
        let from_end = old.all.len() - old.focus;
        if from_end <= footer.len() {
            items.focus = items.all.len() - from_end;
        }
    }
    world.insert_resource(items);
}

fn header() -> impl Bundle {
    (
        Node {
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            row_gap: px(8),
            margin: UiRect::top(px(20)),
            ..default()
        },
        children![
            display("ARCADE", 40.0, TEXT),
            text("Play a bot, or watch it think", 20.0, DIM)
        ],
    )
}

/// Each game's cabinet, over the button for its saved match. The last one played has the focus.
fn spawn_hall(world: &mut World, page: Entity) -> Items {
    let hall = Node {
        column_gap: px(24),
        row_gap: px(12),
        ..rest()
    };
    let hall = world.spawn((Split, hall, ChildOf(page))).id();
    let mut items = Items::default();
    let games = world.resource::<Catalogue>().games().to_vec();
    for (index, game) in games.iter().enumerate() {
        if game.name == me(world).last_game {
            items.focus = items.all.len();
        }
        let across = middle_of(index, games.len());
        let bay = Node {
            flex_direction: FlexDirection::Column,
            row_gap: px(8),
            ..rest()
        };
        let bay = world.spawn((bay, ChildOf(hall))).id();
        let cabinet = world.spawn((cabinet(game.clone(), across), ChildOf(bay)));
        items.all.push(cabinet.id());

        // It is there with no save too, so that the cabinets are of one height.
        let slot = Node {
            height: px(BUTTON_HEIGHT),
            justify_content: JustifyContent::Center,
            ..default()
        };
        let slot = world.spawn((slot, ChildOf(bay))).id();
        if let Some(label) = continue_label(world, game) {
            let game = game.clone();
            let item = Item {
                line: Line::Saves,
                across,
                accent: game.accent,
                act: Arc::new(move |world| play::resume(world, game.clone())),
            };
            let button = world.spawn((button(&label), item, ChildOf(slot)));
            items.all.push(button.id());
        }
    }
    items
}

fn spawn_footer(world: &mut World, page: Entity) -> Vec<Entity> {
    let player = match world.resource::<Settings>().player.as_str() {
        "" => "Player".into(),
        name => shorten(name, 16),
    };
    let buttons: [(_, Act); 5] = [
        ("Replays", Arc::new(go(Screen::Replays))),
        ("Records", Arc::new(go(Screen::Records))),
        ("Settings", Arc::new(go(Screen::Settings))),
        (&player, Arc::new(go(Screen::Players))),
        ("Quit", Arc::new(quit)),
    ];
    let footer = Node {
        column_gap: px(12),
        ..default()
    };
    let footer = world.spawn((footer, ChildOf(page))).id();
    let count = buttons.len();
    let spawn = |(index, (label, act))| {
        let item = Item {
            line: Line::Footer,
            across: middle_of(index, count),
            accent: ACCENT,
            act,
        };
        world.spawn((button(label), item, ChildOf(footer))).id()
    };
    buttons.into_iter().enumerate().map(spawn).collect()
}

/// How far across the screen one of so many things in a line is.
fn middle_of(index: usize, count: usize) -> f32 {
    (index as f32 + 0.5) / count as f32
}

fn cabinet(game: Arc<Game>, across: f32) -> impl Bundle {
    let node = Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        padding: px(14).all(),
        row_gap: px(10),
        border: px(3).all(),
        border_radius: BorderRadius::new(px(28), px(28), px(10), px(10)),
        ..rest()
    };
    let modes: Vec<_> = game.modes.iter().map(|mode| mode.name).collect();
    let parts = children![
        (
            display(game.title.to_uppercase(), 24.0, game.accent),
            Node {
                margin: UiRect::top(px(10)),
                ..default()
            }
        ),
        (rest(), Exhibit::of_rungs(&game, [1, 2])),
        (
            text(modes.join(" · "), 15.0, DIM),
            TextLayout::justify(Justify::Center),
            Node {
                height: px(38),
                ..default()
            }
        ),
    ];
    (
        node,
        parts,
        Item {
            line: Line::Cabinets,
            across,
            accent: game.accent,
            act: Arc::new(move |world| set_up(world, game.clone(), None)),
        },
    )
}

fn button(label: &str) -> impl Bundle + use<> {
    let node = Node {
        height: px(BUTTON_HEIGHT),
        padding: UiRect::horizontal(px(18)),
        align_items: AlignItems::Center,
        border: px(2).all(),
        border_radius: BorderRadius::all(px(8)),
        ..default()
    };
    (
        node,
        children![(text(label, 20.0, TEXT), TextLayout::no_wrap())],
    )
}
