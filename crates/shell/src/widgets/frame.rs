//! The window's frame: a page above the tips, scaled to the window and faded in.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use stage::theme::GROUND;

use super::style::layer;
use super::tips::TipBar;
use crate::flow::{Screen, Step};
use crate::stored::{Kept, Settings};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Room>()
        .init_resource::<UiScale>()
        .add_observer(mount_page)
        .add_systems(Startup, spawn_frame)
        .add_systems(
            Update,
            (scale_interface, turn_splits, fade_in)
                .chain()
                .in_set(Step::Present),
        );
}

/// The room that screens are laid out for, when wide and when tall.
const WIDE: Vec2 = Vec2::new(1066.0, 720.0);
const TALL: Vec2 = Vec2::new(720.0, 1066.0);
/// Each size of text needs an atlas of its own, so the scale goes in steps of one over this.
const SCALE_STEPS: f32 = 8.0;
/// Smaller text cannot be read, so in a smaller window lists scroll and lines wrap.
const LEAST_SCALE: f32 = 0.75;
const FADE_SECONDS: f32 = 0.2;

/// The size of the window in the interface's pixels.
#[derive(Resource, Clone, Copy, PartialEq, Deref)]
pub(crate) struct Room(Vec2);

impl Default for Room {
    fn default() -> Self {
        Self(WIDE)
    }
}

impl Room {
    pub(crate) fn is_tall(self) -> bool {
        self.y > self.x * 1.15
    }
}

/// Fills the window above the tips. A later page lies over an earlier one.
#[derive(Component, Default)]
#[require(Node = Node { padding: UiRect::axes(vw(2.5), px(12)), column_gap: px(32), row_gap: px(16), ..layer() })]
pub(crate) struct Page;

/// A node whose children stand side by side, or in a tall window one above another.
#[derive(Component, Default)]
pub(crate) struct Split;

#[derive(Component)]
#[require(Name::new("Pages"))]
pub(super) struct Pages;

#[derive(Component)]
#[require(Name::new("Curtain"))]
struct Curtain;

fn spawn_frame(mut commands: Commands) {
    // Shapes smooth their own edges, and a software renderer is twice as quick without these.
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
    commands.spawn((
        Node {
            width: percent(100),
            height: percent(100),
            flex_direction: FlexDirection::Column,
            ..default()
        },
        children![
            (
                Pages,
                Node {
                    flex_grow: 1.0,
                    ..default()
                }
            ),
            TipBar
        ],
    ));
    let cloth = (BackgroundColor(GROUND), GlobalZIndex(1), Pickable::IGNORE);
    commands.spawn((Curtain, layer(), cloth));
}

fn mount_page(added: On<Add, Page>, pages: Single<Entity, With<Pages>>, mut commands: Commands) {
    commands.entity(added.entity).insert(ChildOf(*pages));
}

fn scale_interface(
    window: Single<&Window, With<PrimaryWindow>>,
    settings: Res<Kept<Settings>>,
    mut scale: ResMut<UiScale>,
    mut room: ResMut<Room>,
) {
    let planned = if Room(window.size()).is_tall() {
        TALL
    } else {
        WIDE
    };
    let fit =
        (window.size() / planned).min_element() * f32::from(settings.scale.clamp(50, 150)) / 100.0;
    let stepped = ((fit * SCALE_STEPS + 0.01).floor() / SCALE_STEPS).max(LEAST_SCALE);
    if scale.0 != stepped {
        scale.0 = stepped;
    }
    room.set_if_neq(Room(window.size() / stepped));
}

fn turn_splits(room: Res<Room>, splits: Query<&mut Node, With<Split>>) {
    let direction = if room.is_tall() {
        FlexDirection::Column
    } else {
        FlexDirection::Row
    };
    for node in splits {
        node.map_unchanged(|node| &mut node.flex_direction)
            .set_if_neq(direction);
    }
}

fn fade_in(
    time: Res<Time<Real>>,
    mut transitions: MessageReader<StateTransitionEvent<Screen>>,
    mut curtain: Single<&mut BackgroundColor, With<Curtain>>,
) {
    let alpha = if transitions.read().count() > 0 {
        1.0
    } else {
        curtain.0.alpha() - time.delta_secs() / FADE_SECONDS
    };
    curtain.set_if_neq(BackgroundColor(GROUND.with_alpha(alpha.max(0.0))));
}
