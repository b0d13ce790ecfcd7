//! The map of a game's campaign: a path of levels that winds down through its worlds.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use sim::{JourneyWorld, Place};
use stage::Notice;
use stage::art::BACKDROP;
use stage::theme::{DIM, GROUND, LINE, TEXT};

use super::choices::{Chosen, offer};
use super::doors::{Opened, spawn_buttons};
use super::index::Index;
use super::shelving::{medal, medals, name_of};
use crate::flow::Screen;
use crate::stored::Me;
use crate::widgets::{
    Accent, FirstFocus, Ground, Picture, Scene, Shape, across, card, display, layer, line,
    spawn_gallery_with_bar, text,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Journey), open);
}

const PATH: f32 = 5.0;

fn open(
    mut index: ResMut<Index>,
    opened: Option<Res<Opened>>,
    me: Me,
    shape: Res<Shape>,
    mut commands: Commands,
) {
    let (journey, game) = (index.library.journey(), index.game.clone());
    let levels = index.read(journey.set).unwrap_or_default();
    let chosen = |number: usize| Chosen {
        place: Place {
            set: journey.set.into(),
            level: number,
        },
        level: levels[number].clone(),
    };
    let reached = (me.reached(game.name) as usize).min(levels.len().saturating_sub(1));
    let first = opened
        .filter(|it| it.0.set == journey.set)
        .map_or(reached, |it| it.0.level.min(reached));
    commands.remove_resource::<Opened>();

    let title = format!("{} journey", game.title);
    let (bar, column) = spawn_gallery_with_bar(
        &mut commands,
        (Screen::Journey, Screen::Home),
        &title,
        game.accent,
    );
    spawn_buttons(&mut commands, bar, Screen::Journey, *shape);
    let won: Vec<_> = (0..levels.len())
        .map(|number| chosen(number).medals(&index, &me))
        .collect();
    let count = format!(
        "{}/{}",
        won.iter().flatten().filter(|&&it| it).count(),
        won.concat().len()
    );
    let count = children![
        medal(2, true, 22.0),
        text(count, shape.pick(18.0, 15.0, 15.0), TEXT)
    ];
    commands.spawn((
        Node {
            margin: UiRect::left(px(4)),
            ..across(4.0)
        },
        count,
        ChildOf(bar),
    ));

    let mut numbers = 0..levels.len();
    for (row, world) in journey.worlds.iter().enumerate() {
        let road = spawn_world(
            &mut commands,
            column,
            world,
            (row % 2 == 0, numbers.start <= reached),
            *shape,
        );
        for (along, number) in numbers.by_ref().take(world.times.len()).enumerate() {
            if along > 0 {
                commands.spawn((
                    leg(if number <= reached {
                        world.accent
                    } else {
                        LINE
                    }),
                    ChildOf(road),
                ));
            }
            let mut stop = commands.spawn((
                stop(chosen(number), &won[number], number <= reached, *shape),
                ChildOf(road),
            ));
            stop.insert_if(FirstFocus, || number == first);
            match number <= reached {
                true => stop.insert(observe(offer)),
                false => stop.insert(observe(refuse)),
            };
        }
    }
}

fn refuse(_: On<Activate>, mut notices: MessageWriter<Notice>) {
    notices.write(Notice("Each level that you clear opens the next.".into()));
}

/// Gives the line that its levels stand in.
fn spawn_world(
    commands: &mut Commands,
    parent: Entity,
    world: &JourneyWorld,
    (goes_right, is_open): (bool, bool),
    shape: Shape,
) -> Entity {
    let land = Scene {
        backdrop: world.backdrop.clone(),
        focus: Rect::new(-1.0, -BACKDROP.y, 1.0, shape.pick(-40.0, -40.0, 40.0)),
        shapes: Vec::new(),
        tint: if is_open {
            Color::WHITE
        } else {
            Color::srgb(0.6, 0.6, 0.6)
        },
    };
    let corners = BorderRadius::all(px(14));
    let panel = Node {
        flex_direction: FlexDirection::Column,
        flex_shrink: 0.0,
        row_gap: px(shape.pick(14, 6, 8)),
        padding: UiRect::axes(px(shape.pick(28, 14, 6)), px(shape.pick(16, 8, 10)))
            .with_bottom(px(shape.pick(52, 20, 44))),
        ..default()
    };
    let words = Node {
        flex_wrap: FlexWrap::Wrap,
        row_gap: px(4),
        margin: UiRect::horizontal(px(4)),
        ..across(18.0)
    };
    let name = display(
        world.name.to_uppercase(),
        shape.pick(20.0, 16.0, 16.0),
        world.accent,
    );
    let parts = children![
        (
            land,
            Node {
                left: px(0),
                top: px(0),
                border_radius: corners,
                ..layer()
            }
        ),
        (
            words,
            children![name, text(&world.idea, shape.pick(17.0, 14.0, 14.0), TEXT)]
        ),
    ];
    let panel = commands
        .spawn((panel, Accent(world.accent), ChildOf(parent), parts))
        .id();
    let road = Node {
        flex_direction: if goes_right {
            FlexDirection::Row
        } else {
            FlexDirection::RowReverse
        },
        ..across(0.0)
    };
    commands.spawn((road, ChildOf(panel))).id()
}

fn leg(colour: Color) -> impl Bundle {
    let node = Node {
        flex_grow: 1.0,
        height: px(PATH),
        ..default()
    };
    (node, BackgroundColor(colour), Pickable::IGNORE)
}

fn stop(chosen: Chosen, won: &[bool], is_open: bool, shape: Shape) -> impl Bundle + use<> {
    let (width, name) = (
        shape.pick(150.0, 116.0, 64.0),
        name_of(chosen.place.level, &chosen.level),
    );
    let node = Node {
        width: px(width),
        min_width: px(44),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        padding: px(3).all(),
        row_gap: px(2),
        border: px(2).all(),
        border_radius: BorderRadius::all(px(11)),
        overflow: Overflow::clip(),
        ..default()
    };
    let picture = Node {
        width: percent(100),
        height: px(width * shape.pick(0.6, 0.45, 0.62)),
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        border_radius: BorderRadius::all(px(7)),
        ..default()
    };
    let (tint, lock, ink) = match is_open {
        true => (Color::WHITE, Color::NONE, TEXT),
        false => (Color::srgb(0.35, 0.35, 0.4), DIM, DIM),
    };
    let label = if shape == Shape::Tall {
        (chosen.place.level + 1).to_string()
    } else {
        name.clone()
    };
    let parts = children![
        (
            Scene {
                tint,
                ..Scene::of(&chosen.level)
            },
            picture,
            children![Picture::icon("lock", lock).sized(22.0)]
        ),
        line(
            &label,
            shape.pick(18, 15, 4),
            shape.pick(16.0, 14.0, 14.0),
            ink
        ),
        medals(won, shape.pick(24.0, 18.0, 15.0)),
    ];
    (
        card(&name, node),
        Ground(GROUND),
        BackgroundColor(GROUND),
        chosen,
        parts,
    )
}
