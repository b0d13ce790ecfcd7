//! The first screen: a cabinet for each game, with a live match in it.

use std::sync::Arc;

use bevy::prelude::*;
use sim::store::Scribe;
use sim::{Catalogue, Game};
use stage::Speaker;
use stage::theme::{DIM, GROUND, LINE, TEXT, clock_text};
use tape::Head;

use super::{Screen, go, quit, set_up};
use crate::input::{Move, Nav, PointerMoves};
use crate::stored::{Settings, me, shelf};
use crate::ui::{
    ACCENT, Act, Exhibit, Keys, MenuSounds, Page, Room, Split, Tips, display, layer, rest, shorten,
    text,
};
use crate::{Step, play};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Home), open).add_systems(
        Update,
        (choose.in_set(Step::Menus), highlight.in_set(Step::Screens))
            .run_if(in_state(Screen::Home)),
    );
}

/// Something to choose, at a place in a rough grid.
#[derive(Component)]
#[require(Interaction)]
struct Item {
    line: Line,
    /// From 0 at the left to 1 at the right.
    across: f32,
    accent: Color,
    act: Act,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Line {
    Cabinets,
    Saves,
    Footer,
}

/// The items in reading order, and the one that has the focus.
#[derive(Resource)]
struct Items {
    all: Vec<Entity>,
    focus: usize,
}

fn open(world: &mut World) {
    // The match that was just left may still be on its way to the disk.
    world.resource_mut::<Scribe>().finish();
    let node = Node {
        flex_direction: FlexDirection::Column,
        padding: UiRect::axes(px(32), px(16)),
        row_gap: px(20),
        ..layer()
    };
    let title = children![
        display("ARCADE", 40.0, TEXT),
        text("Play a bot, or watch it think", 20.0, DIM)
    ];
    let header = (
        Node {
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            row_gap: px(8),
            margin: UiRect::top(px(20)),
            ..default()
        },
        title,
    );
    let page = world
        .spawn((Page, node, DespawnOnExit(Screen::Home), children![header]))
        .id();
    let hall = world
        .spawn((
            Split,
            Node {
                column_gap: px(24),
                row_gap: px(12),
                ..rest()
            },
            ChildOf(page),
        ))
        .id();

    let mut items = Items {
        all: Vec::new(),
        focus: 0,
    };
    let games = world.resource::<Catalogue>().games().to_vec();
    for (index, game) in games.iter().enumerate() {
        if game.name == me(world).last_game {
            items.focus = items.all.len();
        }
        let bay = world
            .spawn((
                Node {
                    flex_direction: FlexDirection::Column,
                    row_gap: px(8),
                    ..rest()
                },
                ChildOf(hall),
            ))
            .id();
        let across = (index as f32 + 0.5) / games.len() as f32;
        items.all.push(
            world
                .spawn((cabinet(game.clone(), across), ChildOf(bay)))
                .id(),
        );
        let slot = world
            .spawn((
                Node {
                    height: px(40),
                    justify_content: JustifyContent::Center,
                    ..default()
                },
                ChildOf(bay),
            ))
            .id();
        if let Some(label) = continue_label(world, game) {
            let (game, accent) = (game.clone(), game.accent);
            let item = Item {
                line: Line::Saves,
                across,
                accent,
                act: Arc::new(move |world| play::resume(world, game.clone())),
            };
            items
                .all
                .push(world.spawn((button(&label, item), ChildOf(slot))).id());
        }
    }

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
    let footer = world
        .spawn((
            Node {
                column_gap: px(12),
                ..default()
            },
            ChildOf(page),
        ))
        .id();
    let count = buttons.len() as f32;
    for (index, (label, act)) in buttons.into_iter().enumerate() {
        let item = Item {
            line: Line::Footer,
            across: (index as f32 + 0.5) / count,
            accent: ACCENT,
            act,
        };
        items
            .all
            .push(world.spawn((button(label, item), ChildOf(footer))).id());
    }
    // Whoever comes back from one of the footer's screens is still on its button.
    let from_end = world
        .get_resource::<Items>()
        .map(|old| old.all.len() - old.focus);
    if let Some(from_end) = from_end.filter(|&from_end| from_end <= count as usize) {
        items.focus = items.all.len() - from_end;
    }
    world.insert_resource(items);
}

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

fn button(label: &str, item: Item) -> impl Bundle + use<> {
    let node = Node {
        height: px(40),
        padding: UiRect::horizontal(px(18)),
        align_items: AlignItems::Center,
        border: px(2).all(),
        border_radius: BorderRadius::all(px(8)),
        ..default()
    };
    (
        node,
        item,
        children![(text(label, 20.0, TEXT), TextLayout::no_wrap())],
    )
}

fn choose(
    nav: Res<Nav>,
    room: Res<Room>,
    mut pointer_moves: PointerMoves,
    mut items: ResMut<Items>,
    places: Query<(&Item, Ref<Interaction>)>,
    speaker: Res<Speaker>,
    mut commands: Commands,
) {
    let (all, before): (Vec<_>, _) = (places.iter_many(&items.all).collect(), items.focus);
    let clicked = all
        .iter()
        .position(|(_, state)| state.is_changed() && **state == Interaction::Pressed);
    let has_moved = pointer_moves.any();
    let hovered = all
        .iter()
        .position(|(_, state)| has_moved && **state == Interaction::Hovered);
    let all: Vec<_> = all.into_iter().map(|(item, _)| item).collect();
    let moved = nav.now.and_then(|made| {
        if room.is_tall() {
            along(&all, before, made)
        } else {
            across(&all, before, made)
        }
    });
    items.focus = clicked.or(moved).or(hovered).unwrap_or(before);

    if clicked.is_some() || nav.now == Some(Move::Confirm) {
        let act = all[items.focus].act.clone();
        speaker.play(&MenuSounds::CONFIRM);
        commands.queue(move |world: &mut World| act(world));
    } else if items.focus != before {
        speaker.play(&MenuSounds::MOVE);
    }
}

/// Where a move leads when the items stand one above another.
fn along(items: &[&Item], from: usize, made: Move) -> Option<usize> {
    match made {
        Move::Up | Move::Left => from.checked_sub(1),
        Move::Down | Move::Right => Some((from + 1).min(items.len() - 1)),
        Move::Confirm | Move::Back => None,
    }
}

/// Where a move leads in the grid: to the nearest item that way.
fn across(items: &[&Item], from: usize, made: Move) -> Option<usize> {
    let from = items[from];
    let distance = |to: &Item| {
        let (down, right) = (to.line as i32 - from.line as i32, to.across - from.across);
        let is_that_way = match made {
            Move::Left => down == 0 && right < 0.0,
            Move::Right => down == 0 && right > 0.0,
            Move::Up => down < 0,
            Move::Down => down > 0,
            Move::Confirm | Move::Back => false,
        };
        is_that_way.then_some(down.abs() as f32 + 5.0 * right.abs())
    };
    let found = items
        .iter()
        .enumerate()
        .filter_map(|(index, item)| Some((index, distance(item)?)));
    found
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(index, _)| index)
}

fn highlight(
    items: Res<Items>,
    mut places: Query<(
        Entity,
        &Item,
        &mut BorderColor,
        &mut BackgroundColor,
        &Children,
    )>,
    mut inks: Query<&mut TextColor>,
    keys: Keys,
    mut tips: ResMut<Tips>,
) {
    for (entity, item, mut border, mut ground, children) in &mut places {
        let has_focus = items.all[items.focus] == entity;
        border.set_if_neq(BorderColor::all(if has_focus { item.accent } else { LINE }));
        if item.line != Line::Cabinets
            && let Ok(mut ink) = inks.get_mut(children[0])
        {
            ground.set_if_neq(BackgroundColor(if has_focus {
                item.accent
            } else {
                Color::NONE
            }));
            ink.set_if_neq(TextColor(if has_focus { GROUND } else { TEXT }));
        }
    }
    tips.add(
        keys.moves(&[Move::Left, Move::Right, Move::Up, Move::Down]),
        "Choose",
    );
    tips.button(keys.moves(&[Move::Confirm]), "Select");
}
