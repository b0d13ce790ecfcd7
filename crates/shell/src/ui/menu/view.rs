//! Shows the rows of a menu that fit the window, whenever they or its focus change.

use bevy::prelude::*;
use stage::theme::{DIM, GROUND, LINE, TEXT};

use super::{Freshness, Menu, Row, Target};
use crate::Step;
use crate::input::Move;
use crate::ui::{Room, display, shorten, text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            refresh_menus.run_if(resource_changed::<Room>),
            build_rows,
            show_menus,
        )
            .chain()
            .in_set(Step::Present),
    );
}

const ROW_HEIGHT: f32 = 36.0;
pub(super) const GAP: f32 = 2.0;
/// The height that a page needs for all but its menu's rows.
const MARGIN: f32 = 200.0;
/// The part of a tall window that a menu may take, since a match lies below it.
const SHARE_WHEN_TALL: f32 = 0.72;
const FEWEST_ROWS: usize = 3;
const LONGEST_LABEL: usize = 64;
const LONGEST_VALUE: usize = 28;

fn refresh_menus(menus: Query<&mut Menu>) {
    for mut menu in menus {
        menu.refresh();
    }
}

/// It takes the whole world, since a screen may build its rows from anything.
fn build_rows(world: &mut World, menus: &mut QueryState<(Entity, &Menu)>) {
    let built: Vec<_> = menus
        .iter(world)
        .filter(|(_, menu)| menu.state == Freshness::Stale)
        .map(|(entity, menu)| (entity, (menu.build)(world)))
        .collect();
    for (entity, rows) in built {
        if let Some(mut menu) = world.get_mut::<Menu>(entity) {
            menu.focus = menu.focus.min(rows.len().saturating_sub(1));
            menu.rows = rows;
        }
    }
}

fn show_menus(room: Res<Room>, menus: Query<(Entity, &mut Menu)>, mut commands: Commands) {
    for (entity, mut menu) in menus {
        if menu.state == Freshness::Shown {
            continue;
        }
        menu.state = Freshness::Shown;
        let shown = rows_that_fit(*room, menu.reserved).min(menu.rows.len());
        // It scrolls no further than it takes to bring the focus into sight.
        menu.top = (menu.top.max((menu.focus + 1).saturating_sub(shown)))
            .min(menu.focus)
            .min(menu.rows.len() - shown);
        commands
            .entity(entity)
            .despawn_related::<Children>()
            .with_children(|list| spawn_list(list, &menu, shown));
    }
}

fn rows_that_fit(room: Room, reserved: f32) -> usize {
    let share = if room.is_tall() { SHARE_WHEN_TALL } else { 1.0 };
    let height = room.y * share - MARGIN - reserved;
    ((height / (ROW_HEIGHT + GAP)) as usize).max(FEWEST_ROWS)
}

fn spawn_list(list: &mut ChildSpawnerCommands, menu: &Menu, shown: usize) {
    let Menu {
        rows, focus, top, ..
    } = menu;
    list.spawn(more("▲", *top > 0));
    for (index, row) in rows.iter().enumerate().skip(*top).take(shown) {
        spawn_row(list, row, index, (index == *focus).then_some(menu.accent));
    }
    list.spawn(more("▼", top + shown < rows.len()));
    if rows.iter().any(|row| !row.about.is_empty()) {
        let node = Node {
            height: px(46),
            margin: UiRect::horizontal(px(14)),
            ..default()
        };
        list.spawn((text(&rows[*focus].about, 17.0, DIM), node));
    }
}

/// The sign of rows out of sight. It keeps its room when there are none.
fn more(arrow: &str, is_there: bool) -> impl Bundle + use<> {
    let node = Node {
        align_self: AlignSelf::Center,
        ..default()
    };
    (display(if is_there { arrow } else { " " }, 8.0, DIM), node)
}

/// `focus` is the menu's accent, if this row has the focus.
fn spawn_row(list: &mut ChildSpawnerCommands, row: &Row, index: usize, focus: Option<Color>) {
    let (ink, value_ink, faint, track) = match focus {
        Some(_) => (GROUND, GROUND, GROUND, GROUND.with_alpha(0.3)),
        None => (TEXT, row.colour.unwrap_or(TEXT), DIM, LINE),
    };
    let target = |made| Target { row: index, made };
    let node = Node {
        height: px(ROW_HEIGHT),
        flex_shrink: 0.0,
        padding: UiRect::horizontal(px(14)),
        align_items: AlignItems::Center,
        border_radius: BorderRadius::all(px(8)),
        overflow: Overflow::clip(),
        ..default()
    };
    let ground = BackgroundColor(focus.unwrap_or(Color::NONE));
    let mut line = list.spawn((node, ground, target(Move::Confirm)));
    line.with_child(label(row, ink));
    if let Some(share) = row.share {
        line.with_child(slider(share, track, faint));
    }
    if row.is_dial() {
        line.with_child((arrow("◀", faint), target(Move::Left)))
            .with_child(value(row, value_ink))
            .with_child((arrow("▶", faint), target(Move::Right)));
    } else {
        line.with_child(value(row, value_ink));
    }
}

fn label(row: &Row, ink: Color) -> impl Bundle + use<> {
    let node = Node {
        flex_grow: 1.0,
        ..default()
    };
    let words = text(shorten(&row.label, LONGEST_LABEL), 20.0, ink);
    (node, words, TextLayout::no_wrap())
}

fn value(row: &Row, ink: Color) -> impl Bundle + use<> {
    let node = Node {
        min_width: px(if row.is_dial() { 52 } else { 0 }),
        justify_content: JustifyContent::Center,
        ..default()
    };
    let words = text(shorten(&row.value, LONGEST_VALUE), 20.0, ink);
    (node, children![(words, TextLayout::no_wrap())])
}

fn slider(share: f32, track: Color, fill: Color) -> impl Bundle {
    let whole = Node {
        width: px(110),
        height: px(6),
        margin: UiRect::right(px(8)),
        ..default()
    };
    let filled = Node {
        width: percent(100.0 * share),
        ..default()
    };
    (
        whole,
        BackgroundColor(track),
        children![(filled, BackgroundColor(fill))],
    )
}

fn arrow(glyph: &str, ink: Color) -> impl Bundle + use<> {
    let node = Node {
        width: px(30),
        height: percent(100),
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        ..default()
    };
    (node, children![display(glyph, 12.0, ink)])
}
