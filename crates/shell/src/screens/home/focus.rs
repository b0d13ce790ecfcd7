//! Moves the focus among the cabinets and buttons of the first screen, and shows where it is.

use bevy::prelude::*;
use stage::Speaker;
use stage::theme::{GROUND, LINE, TEXT};

use crate::Step;
use crate::input::{Move, Nav, PointerMoves};
use crate::screens::Screen;
use crate::ui::{Act, Keys, MenuSounds, Room, Tips};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            choose.in_set(Step::Menus),
            (highlight, give_tips).in_set(Step::Screens),
        )
            .run_if(in_state(Screen::Home)),
    );
}

/// The lines that the screen's width counts as, so that up and down keep to their column.
const WIDTH_IN_LINES: f32 = 5.0;

/// Something to choose, at a place in a rough grid.
#[derive(Component)]
#[require(Interaction)]
pub(super) struct Item {
    pub line: Line,
    /// From 0 at the left to 1 at the right.
    pub across: f32,
    pub accent: Color,
    pub act: Act,
}

/// From the top.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Line {
    Cabinets,
    Saves,
    Footer,
}

/// The items in reading order, and the one that has the focus.
#[derive(Resource, Default)]
pub(super) struct Items {
    pub all: Vec<Entity>,
    pub focus: usize,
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
    let (all, states): (Vec<_>, Vec<_>) = places.iter_many(&items.all).unzip();
    let before = items.focus;
    let has_moved = pointer_moves.any();
    let clicked = states
        .iter()
        .position(|state| state.is_changed() && **state == Interaction::Pressed);
    let hovered = states
        .iter()
        .position(|state| has_moved && **state == Interaction::Hovered);
    let step = if room.is_tall() { along } else { across };
    let moved = nav.now.and_then(|made| step(&all, before, made));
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
        is_that_way.then_some(down.abs() as f32 + WIDTH_IN_LINES * right.abs())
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
    places: Query<(
        Entity,
        &Item,
        &mut BorderColor,
        &mut BackgroundColor,
        &Children,
    )>,
    mut inks: Query<&mut TextColor>,
) {
    for (entity, item, mut border, mut ground, children) in places {
        let (edge, fill, words) = if items.all[items.focus] == entity {
            (item.accent, item.accent, GROUND)
        } else {
            (LINE, Color::NONE, TEXT)
        };
        border.set_if_neq(BorderColor::all(edge));
        if item.line != Line::Cabinets
            && let Ok(mut ink) = inks.get_mut(children[0])
        {
            ground.set_if_neq(BackgroundColor(fill));
            ink.set_if_neq(TextColor(words));
        }
    }
}

fn give_tips(keys: Keys, mut tips: ResMut<Tips>) {
    let ways = [Move::Left, Move::Right, Move::Up, Move::Down];
    tips.add(keys.moves(&ways), "Choose");
    tips.button(keys.moves(&[Move::Confirm]), "Select");
}
