//! The path of faces, which winds down the page.

use bevy::prelude::*;
use sim::{Game, Opponent};
use stage::Mood;
use stage::theme::{DIM, GROUND, LINE, TEXT};

use crate::stored::Standing;
use crate::widgets::{FirstFocus, Ground, Picture, Shape, card, stars, text};
use crate::words::label_of;

/// On an opponent's card: its place on the tour.
#[derive(Component)]
pub(super) struct Stop(pub usize);

/// The room above a face, and the thickness of the path.
const HEADROOM: f32 = 4.0;
const THICKNESS: f32 = 4.0;

pub(super) fn spawn_path(
    commands: &mut Commands,
    parent: Entity,
    game: &Game,
    standing: &Standing,
    first: usize,
    shape: Shape,
) {
    let (opponents, frontier) = (&game.tour().opponents, standing.frontier(game.tour()));
    let (columns, face) = shape.pick((5, 80.0), (5, 52.0), (4, 50.0));
    let height = face + shape.pick(66.0, 54.0, 54.0);
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::flex(columns as u16, 1.0),
        grid_auto_rows: GridTrack::px(height),
        flex_shrink: 0.0,
        ..default()
    };
    let grid = commands.spawn((grid, ChildOf(parent))).id();
    for (place, opponent) in opponents.iter().enumerate() {
        let (row, along) = (place / columns, place % columns);
        let goes_right = row % 2 == 0;
        let cell = Node {
            grid_row: GridPlacement::start(row as i16 + 1),
            grid_column: GridPlacement::start(if goes_right {
                along + 1
            } else {
                columns - along
            } as i16),
            justify_content: JustifyContent::Center,
            align_items: AlignItems::Start,
            ..default()
        };
        let cell = commands.spawn((cell, ChildOf(grid))).id();
        if place + 1 < opponents.len() {
            let colour = if place < frontier { game.accent } else { LINE };
            let leg = leg(goes_right, along + 1 == columns, face);
            commands.spawn((
                leg,
                BorderColor::all(colour),
                Pickable::IGNORE,
                ChildOf(cell),
            ));
        }
        let stop = stop(
            opponent,
            standing.stars_from(&opponent.bot),
            place <= frontier,
            face,
            shape,
        );
        (commands.spawn((stop, Stop(place), ChildOf(cell))))
            .insert_if(FirstFocus, || place == first);
    }
}

/// From the middle of one face to that of the next: straight on, or round a bend to the row below.
fn leg(goes_right: bool, bends: bool, face: f32) -> Node {
    let mut node = Node {
        position_type: PositionType::Absolute,
        top: px(HEADROOM + face / 2.0),
        width: percent(if bends { 50 } else { 100 }),
        border: UiRect::top(px(THICKNESS)),
        ..default()
    };
    *if goes_right {
        &mut node.left
    } else {
        &mut node.right
    } = percent(50);
    if bends {
        (node.height, node.border) = (percent(103), px(THICKNESS).all());
        *if goes_right {
            &mut node.border.left
        } else {
            &mut node.border.right
        } = px(0);
        let round = px(face / 2.0);
        node.border_radius = if goes_right {
            BorderRadius::right(round)
        } else {
            BorderRadius::left(round)
        };
    }
    node
}

fn stop(
    opponent: &Opponent,
    earned: [bool; 3],
    is_open: bool,
    face: f32,
    shape: Shape,
) -> impl Bundle + use<> {
    let node = Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        width: px(face * 1.4),
        padding: UiRect::top(px(HEADROOM - 2.0)).with_bottom(px(face / 12.0)),
        border: px(2).all(),
        border_radius: BorderRadius::all(px(14)),
        ..default()
    };
    let name = label_of(&opponent.bot);
    let tint = if is_open {
        Color::WHITE
    } else {
        DIM.darker(0.2)
    };
    let (lock, mut corner) =
        Picture::icon("lock", if is_open { Color::NONE } else { DIM }).sized(face / 3.5);
    (corner.position_type, corner.top, corner.right) = (PositionType::Absolute, px(2), px(2));
    let parts = children![
        Picture::face(&opponent.bot, Mood::Calm)
            .tinted(tint)
            .sized(face),
        (lock, corner),
        (
            text(
                &name,
                shape.pick(17.0, 14.0, 14.0),
                if is_open { TEXT } else { DIM }
            ),
            TextLayout::no_wrap()
        ),
        stars(earned, shape.pick(20.0, 16.0, 16.0)),
    ];
    (
        card(&name, node),
        Ground(GROUND),
        BackgroundColor(GROUND),
        parts,
    )
}
