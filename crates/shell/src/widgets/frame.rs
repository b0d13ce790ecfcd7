//! The window's frame: a page above the notices and the tips, faded in.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use stage::theme::GROUND;
use stage::{Drawing, FitTo};

use super::notices::Board;
use super::style::layer;
use super::tips::TipBar;
use crate::flow::{Screen, Step};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(mount_page)
        .add_systems(Startup, spawn_frame)
        .add_systems(
            Update,
            (
                fade_in.in_set(Step::Present),
                drop_homeless_canvases
                    .after(Step::Present)
                    .before(Drawing::Clear),
            ),
        );
}

const FADE_SECONDS: f32 = 0.2;

/// Fills the window above the tips. A later page lies over an earlier one.
#[derive(Component, Default)]
#[require(Node = Node { padding: UiRect::axes(vw(2.5), vh(1.5)), column_gap: vw(2.5), row_gap: px(10), ..layer() })]
pub(crate) struct Page;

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
            Board,
            TipBar
        ],
    ));
    let cloth = (BackgroundColor(GROUND), GlobalZIndex(1), Pickable::IGNORE);
    commands.spawn((Curtain, layer(), cloth));
}

fn mount_page(added: On<Add, Page>, pages: Single<Entity, With<Pages>>, mut commands: Commands) {
    commands.entity(added.entity).insert(ChildOf(*pages));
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

/// A canvas goes with the node that it is shown in.
fn drop_homeless_canvases(
    canvases: Query<(Entity, &FitTo)>,
    nodes: Query<(), With<Node>>,
    mut commands: Commands,
) {
    for (canvas, _) in canvases.iter().filter(|(_, it)| !nodes.contains(it.0)) {
        commands.entity(canvas).despawn();
    }
}
