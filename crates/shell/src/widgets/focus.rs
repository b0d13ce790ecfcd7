//! One focus for keys, gamepads and pointers. It is on the top page, and comes back with a page.
//!
//! Each move goes to what has the focus: Confirm as Bevy's [`Activate`], and the others as events
//! that rise through its parents until one of them acts.

use bevy::ecs::system::SystemParam;
use bevy::input_focus::directional_navigation::{AutoNavigationConfig, FocusableArea};
use bevy::input_focus::navigator::find_best_candidate;
use bevy::input_focus::{FocusCause, InputFocus};
use bevy::math::CompassOctant;
use bevy::picking::events::Move as PointerMove;
use bevy::prelude::*;
use bevy::ui::{UiGlobalTransform, UiSystems};
use bevy::ui_widgets::{Activate, ScrollArea, ScrollIntoView};

use super::frame::{Page, Pages};
use crate::flow::Step;
use crate::input::{KeysTaken, Move, Nav};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InputFocus>()
        .init_resource::<Trail>()
        .add_observer(focus_under_mouse)
        .add_observer(focus_on_activation)
        .add_observer(move_across_page)
        .add_systems(
            Update,
            (
                send_move
                    .run_if(not(any_with_component::<KeysTaken>))
                    .in_set(Step::Menus),
                keep_focus.in_set(Step::Present).in_set(Refocus),
            ),
        )
        .add_systems(PostUpdate, reveal_focus.after(UiSystems::Layout));
}

/// Where the focus is put back on the page, after its parts have been spawned.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Refocus;

/// A direction was pressed.
#[derive(EntityEvent)]
#[entity_event(propagate, auto_propagate)]
pub(crate) struct Navigate {
    pub entity: Entity,
    pub made: Move,
}

/// Back was pressed.
#[derive(EntityEvent)]
#[entity_event(propagate, auto_propagate)]
pub(crate) struct Back {
    pub entity: Entity,
}

/// Can have the focus. It is known again by its [`Name`].
#[derive(Component, Default)]
pub(super) struct Focusable;

/// Has the focus as its page opens, in place of the page's first part.
#[derive(Component)]
pub(crate) struct FirstFocus;

/// The colour of the focus, in and below this node.
#[derive(Component, Clone, Copy)]
pub(crate) struct Accent(pub Color);

/// The pages that led to the top one, with where the focus was on each.
#[derive(Resource, Default)]
pub(crate) struct Trail {
    pages: Vec<(Name, Option<(Name, usize)>)>,
    /// Whether the focus has to be scrolled into sight.
    is_hidden: bool,
}

impl Trail {
    /// Has the next page open as if for the first time.
    pub(crate) fn forget(&mut self) {
        self.pages.clear();
    }

    /// Has the focus go to the top of this page, when its parts are next spawned.
    pub(crate) fn back_to_top(&mut self) {
        self.pages.pop();
    }
}

#[derive(SystemParam)]
pub(super) struct Focus<'w, 's> {
    focus: ResMut<'w, InputFocus>,
    trail: ResMut<'w, Trail>,
    pages: Query<'w, 's, &'static Children, With<Pages>>,
    children: Query<'w, 's, &'static Children>,
    parts: Query<'w, 's, &'static Name, With<Focusable>>,
}

impl Focus<'_, '_> {
    fn top_page(&self) -> Option<Entity> {
        self.pages.single().ok()?.last().copied()
    }

    /// What can have the focus under a node, in reading order.
    pub(super) fn parts_of(&self, node: Entity) -> Vec<Entity> {
        let below = self.children.iter_descendants_depth_first(node);
        below.filter(|&it| self.parts.contains(it)).collect()
    }

    pub(super) fn set(&mut self, part: Entity, cause: FocusCause) {
        let parts = self.top_page().map(|page| self.parts_of(page));
        let Some(index) = parts.and_then(|parts| parts.iter().position(|&it| it == part)) else {
            return;
        };
        self.trail.is_hidden |= cause == FocusCause::Navigated;
        if let Some((_, place)) = self.trail.pages.last_mut() {
            *place = self.parts.get(part).ok().map(|name| (name.clone(), index));
        }
        if self.focus.get() != Some(part) {
            self.focus.set(part, cause);
        }
    }
}

fn send_move(nav: Res<Nav>, focus: Res<InputFocus>, nodes: Query<&Node>, mut commands: Commands) {
    let Some((made, entity)) = nav.now.zip(focus.get().filter(|&it| nodes.contains(it))) else {
        return;
    };
    match made {
        Move::Confirm => commands.trigger(Activate { entity }),
        Move::Back => commands.trigger(Back { entity }),
        _ => commands.trigger(Navigate { entity, made }),
    }
}

/// A pointer that a window has opened under has not moved, and leaves the focus alone.
fn focus_under_mouse(
    moved: On<Pointer<PointerMove>>,
    taken: Query<(), With<KeysTaken>>,
    mut focus: Focus,
) {
    let has_moved = moved.delta != Vec2::ZERO && moved.delta != moved.pointer_location.position;
    if has_moved && moved.pointer_id.is_mouse() && taken.is_empty() {
        focus.set(moved.entity, FocusCause::Pressed);
    }
}

fn focus_on_activation(activated: On<Activate>, parents: Query<&ChildOf>, mut focus: Focus) {
    for node in parents.iter_ancestors(activated.entity) {
        focus.set(node, FocusCause::Pressed);
    }
    focus.set(activated.entity, FocusCause::Pressed);
}

/// A direction that nothing else has used leads to the nearest part that way.
fn move_across_page(
    moved: On<Navigate>,
    pages: Query<(), With<Page>>,
    nodes: Query<(&ComputedNode, &UiGlobalTransform)>,
    (parents, scrollers): (Query<&ChildOf>, Query<(), With<ScrollArea>>),
    mut focus: Focus,
) {
    let area = |entity| {
        let (node, place) = nodes.get(entity).ok()?;
        Some(FocusableArea {
            entity,
            position: place.translation,
            size: node.size(),
        })
    };
    let (Some(from), true) = (
        area(moved.original_event_target()),
        pages.contains(moved.entity),
    ) else {
        return;
    };
    let parts = focus.parts_of(moved.entity);
    // What has scrolled out of sight can be reached only from its own column, and is first there.
    let column = |part| {
        parents
            .iter_ancestors(part)
            .find(|&it| scrollers.contains(it))
    };
    let is_in_sight = |part: &FocusableArea| {
        let holds = |it: FocusableArea| {
            Rect::from_center_size(it.position, it.size).contains(part.position)
        };
        column(part.entity).and_then(area).is_none_or(holds)
    };
    let (own, mut others): (Vec<_>, Vec<_>) = (parts.iter().copied().filter_map(area))
        .partition(|it| column(it.entity).is_some() && column(it.entity) == column(from.entity));
    others.retain(is_in_sight);
    // What lies straight that way comes before what is nearer but off to one side.
    let (way, alignments): (_, &[_]) = match moved.made {
        Move::Up => (CompassOctant::North, &[0.1, 0.0]),
        Move::Down => (CompassOctant::South, &[0.1, 0.0]),
        Move::Left => (CompassOctant::West, &[0.1]),
        _ => (CompassOctant::East, &[0.1]),
    };
    let nearest = |areas: &[_], min_alignment_factor| {
        let config = AutoNavigationConfig {
            min_alignment_factor,
            ..default()
        };
        find_best_candidate(&from, way, areas, &config)
    };
    let among = |areas| alignments.iter().find_map(|&least| nearest(areas, least));
    let found = among(&own).or_else(|| among(&others));
    // Before the first layout nothing has a place, and reading order stands in.
    let in_order =
        || step_along(&parts, from.entity, moved.made).filter(|_| from.size == Vec2::ZERO);
    if let Some(part) = found.or_else(in_order) {
        focus.set(part, FocusCause::Navigated);
    }
}

/// The part before or after `from`, going round at the ends.
pub(super) fn step_along(parts: &[Entity], from: Entity, made: Move) -> Option<Entity> {
    let goes_back = matches!(made, Move::Up | Move::Left);
    let step = if goes_back {
        parts.len().checked_sub(1)?
    } else {
        1
    };
    Some(parts[(parts.iter().position(|&it| it == from)? + step) % parts.len()])
}

fn keep_focus(
    added: Query<(), Or<(Added<Page>, Added<Focusable>)>>,
    mut closed: RemovedComponents<Page>,
    names: Query<&Name>,
    first: Query<(), With<FirstFocus>>,
    mut focus: Focus,
) {
    let has_changed = closed.read().count() > 0 || !added.is_empty();
    let Some(page) = focus.top_page().filter(|_| has_changed) else {
        return;
    };
    let (name, trail) = (
        names.get(page).cloned().unwrap_or_default(),
        &mut *focus.trail,
    );
    trail.is_hidden |= trail.pages.last().is_none_or(|(top, _)| *top != name);
    match trail.pages.iter().position(|(earlier, _)| *earlier == name) {
        Some(index) => trail.pages.truncate(index + 1),
        None => trail.pages.push((name, None)),
    }
    let (name, index) = trail
        .pages
        .last()
        .and_then(|it| it.1.clone())
        .unwrap_or_default();

    let parts = focus.parts_of(page);
    let in_place = parts.get(index).or(parts.last());
    let is_same = |part: &&Entity| names.get(**part) == Ok(&name);
    let found = (in_place.filter(is_same))
        .or_else(|| parts.iter().find(is_same))
        .or_else(|| parts.iter().find(|&&part| first.contains(part)))
        .or(in_place);
    match found {
        Some(&part) => focus.set(part, FocusCause::Pressed),
        None => focus.focus.set(page, FocusCause::Navigated),
    }
}

/// For a few frames, since the tips of a new page come after it and take some of its room.
fn reveal_focus(
    focus: Res<InputFocus>,
    mut trail: ResMut<Trail>,
    mut frames_left: Local<u8>,
    mut commands: Commands,
) {
    *frames_left = match std::mem::take(&mut trail.is_hidden) {
        true => 3,
        false => frames_left.saturating_sub(1),
    };
    if let (Some(entity), 1..) = (focus.get(), *frames_left) {
        commands.trigger(ScrollIntoView { entity });
    }
}
