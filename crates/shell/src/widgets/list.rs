//! A scrolling list. A system says what its rows are, and is run again after each change.

use std::sync::Arc;

use bevy::input_focus::{FocusCause, InputFocus};
use bevy::prelude::*;
use bevy::ui::Pressed;
use bevy::ui_widgets::Activate;
use stage::theme::DIM;

use super::dial::{Dial, Fit, Turned};
use super::focus::{Focus, Navigate, Refocus, Trail, step_along};
use super::room::Shape;
use super::row::{About, HasMore, Row};
use super::scroller::spawn_scroller;
use super::style::{TARGET, text};
use super::tips::Tips;
use crate::flow::{Step, is_leaving};
use crate::input::{Controls, IsMenu, KeysTaken, Move};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn_parts)
        .add_observer(move_along_list)
        .add_observer(refresh_after::<Activate>)
        .add_observer(refresh_after::<Turned>)
        .add_systems(
            Update,
            (
                give_tips
                    .run_if(not(any_with_component::<KeysTaken>))
                    .in_set(Step::Menus),
                (
                    rebuild_lists.run_if(not(is_leaving)).before(Refocus),
                    show_about.after(Refocus),
                )
                    .in_set(Step::Present),
            ),
        );
}

/// In a wide window that is not touched.
const SLIM_ROW: f32 = 36.0;
/// A longer list is shown a part at a time, so that it opens within a frame or two.
const MOST_ROWS: usize = 150;

#[derive(Component)]
#[require(IsMenu, Node = Node { flex_direction: FlexDirection::Column, row_gap: px(8), min_height: px(80), ..default() })]
pub(crate) struct List {
    rows: Arc<dyn Fn(&mut World) -> Vec<Row> + Send + Sync>,
    is_stale: bool,
    /// The first row of the part on show.
    first: usize,
}

#[derive(Component, Clone, Copy)]
struct Parts {
    area: Entity,
    about: Entity,
}

impl List {
    pub(crate) fn new<M: 'static>(
        rows: impl IntoSystem<(), Vec<Row>, M> + Copy + Send + Sync + 'static,
    ) -> Self {
        Self {
            rows: Arc::new(move |world| world.run_system_cached(rows).unwrap_or_default()),
            is_stale: true,
            first: 0,
        }
    }

    /// Has its rows built anew.
    pub(crate) fn refresh(&mut self) {
        self.is_stale = true;
    }

    /// The same, from its first row.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    pub(crate) fn start_again(&mut self) {
        (self.is_stale, self.first) = (true, 0);
    }
}

fn spawn_parts(added: On<Add, List>, mut commands: Commands) {
    let area = spawn_scroller(&mut commands, added.entity, 3.0);
    let room = Node {
        min_height: px(38),
        flex_shrink: 0.0,
        margin: UiRect::horizontal(px(14)),
        ..default()
    };
    let about = commands.spawn((text("", 15.0, DIM), room, ChildOf(added.entity)));
    let about = about.id();
    commands.entity(added.entity).insert(Parts { area, about });
}

fn refresh_after<E: Event>(_: On<E>, mut lists: Query<&mut List>) {
    lists.iter_mut().for_each(|mut list| list.refresh());
}

fn move_along_list(mut moved: On<Navigate>, lists: Query<(), With<List>>, mut focus: Focus) {
    if !lists.contains(moved.entity) {
        return;
    }
    moved.propagate(false);
    let (rows, from) = (focus.parts_of(moved.entity), moved.original_event_target());
    if let (Move::Up | Move::Down, Some(row)) = (moved.made, step_along(&rows, from, moved.made)) {
        focus.set(row, FocusCause::Navigated);
    }
}

/// Nothing is taken from under a pointer that is down.
fn rebuild_lists(
    lists: Query<(Entity, &mut List, &Parts)>,
    pressed: Query<(), With<Pressed>>,
    (controls, shape): (Controls, Res<Shape>),
    mut commands: Commands,
) {
    let is_slim = *shape == Shape::Wide && !controls.is_touch();
    let fit = Fit {
        height: if is_slim { SLIM_ROW } else { TARGET },
        text: shape.pick(20.0, 17.0, 17.0),
        is_roomy: *shape == Shape::Wide,
    };
    for (entity, mut list, &parts) in lists {
        list.is_stale |= shape.is_changed();
        if list.is_stale && pressed.is_empty() {
            list.is_stale = false;
            let (rows, first) = (list.rows.clone(), list.first);
            commands.queue(move |world: &mut World| {
                let rows = part_of(rows(world), entity, first);
                spawn_rows(&mut world.commands(), parts, rows, fit);
            });
        }
    }
}

fn part_of(rows: Vec<Row>, list: Entity, first: usize) -> Vec<Row> {
    let turn = |label: &str, first: usize| {
        Row::button(
            label,
            move |_: On<Activate>, mut lists: Query<&mut List>, mut trail: ResMut<Trail>| {
                lists.get_mut(list).map(|mut list| list.first = first).ok();
                trail.back_to_top();
            },
        )
    };
    let before = first
        .checked_sub(MOST_ROWS)
        .map(|first| turn("Earlier in the list…", first));
    let after = (rows.len() > first + MOST_ROWS).then(|| turn("More…", first + MOST_ROWS));
    let part = rows.into_iter().skip(first).take(MOST_ROWS);
    before.into_iter().chain(part).chain(after).collect()
}

fn spawn_rows(commands: &mut Commands, parts: Parts, rows: Vec<Row>, fit: Fit) {
    let has_about = rows.iter().any(Row::has_about);
    let display = if has_about {
        Display::Flex
    } else {
        Display::None
    };
    let mut about = commands.entity(parts.about);
    about
        .entry::<Node>()
        .and_modify(move |mut node| node.display = display);
    commands
        .entity(parts.area)
        .despawn_related::<Children>()
        .with_children(|area| rows.into_iter().for_each(|row| row.spawn(area, fit)));
}

fn show_about(
    focus: Res<InputFocus>,
    rows: Query<(&About, &ChildOf)>,
    lists: Query<&Parts>,
    mut texts: Query<&mut Text>,
) {
    if focus.is_changed()
        && let Some((About(words), &ChildOf(area))) = focus.get().and_then(|it| rows.get(it).ok())
        && let Some(parts) = lists.iter().find(|parts| parts.area == area)
        && let Ok(mut shown) = texts.get_mut(parts.about)
    {
        shown.set_if_neq(text(words, 15.0, DIM).0);
    }
}

fn give_tips(
    focus: Res<InputFocus>,
    rows: Query<(Has<Dial>, Has<HasMore>), With<About>>,
    controls: Controls,
    mut tips: ResMut<Tips>,
) {
    let Some((is_dial, has_more)) = focus.get().and_then(|it| rows.get(it).ok()) else {
        return;
    };
    tips.add(controls.moves(&[Move::Up, Move::Down]), "Choose");
    if is_dial {
        tips.add(controls.moves(&[Move::Left, Move::Right]), "Change");
    } else {
        tips.add(controls.moves(&[Move::Confirm]), "Select");
    }
    if has_more {
        tips.add(controls.moves(&[Move::Right]), "More");
    }
    tips.button(controls.moves(&[Move::Back]), "Back");
}
