//! The room that the window gives the interface, and the scale that it is drawn at.

use bevy::prelude::*;
use bevy::state::state::FreelyMutableState;
use bevy::window::PrimaryWindow;

use crate::flow::{Moment, Screen, Step};
use crate::stored::{Kept, Settings};

pub(super) fn plugin(app: &mut App) {
    let reflows = (reflow::<Screen>, reflow::<Moment>).run_if(resource_changed::<Shape>);
    app.init_resource::<Shape>()
        .init_resource::<UiScale>()
        .add_systems(
            Update,
            (scale_interface, turn_splits, reflows)
                .chain()
                .in_set(Step::Present),
        );
}

/// The room that screens are laid out for, when wide and when tall.
const WIDE: Vec2 = Vec2::new(1066.0, 720.0);
const TALL: Vec2 = Vec2::new(600.0, 1000.0);
/// A window with less than this is laid out as a phone on its side is.
const LEAST_WIDE: Vec2 = Vec2::new(900.0, 600.0);
/// Each size of text needs an atlas of its own, so the scale goes in steps of one over this.
const SCALE_STEPS: f32 = 8.0;

/// The three ways in which a screen is laid out.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum Shape {
    #[default]
    Wide,
    /// A phone on its side.
    Low,
    /// A phone upright.
    Tall,
}

impl Shape {
    pub(crate) fn pick<T>(self, wide: T, low: T, tall: T) -> T {
        match self {
            Self::Wide => wide,
            Self::Low => low,
            Self::Tall => tall,
        }
    }
}

/// Beside a `DespawnOnExit`: its state is entered again when the [`Shape`] changes.
#[derive(Component)]
pub(crate) struct Reflows;

/// A node whose children stand side by side, or in a tall window one above another.
#[derive(Component, Default)]
pub(crate) struct Split;

/// A small window never shrinks text or targets: its lists scroll and its lines wrap.
fn scale_interface(
    window: Single<&Window, With<PrimaryWindow>>,
    settings: Res<Kept<Settings>>,
    mut scale: ResMut<UiScale>,
    mut shape: ResMut<Shape>,
) {
    let is_tall = window.height() > window.width() * 1.15;
    let fit = (window.size() / if is_tall { TALL } else { WIDE }).min_element();
    let wanted = fit.max(1.0) * f32::from(settings.scale.clamp(50, 150)) / 100.0;
    let stepped = (wanted * SCALE_STEPS + 0.01).floor() / SCALE_STEPS;
    if scale.0 != stepped {
        scale.0 = stepped;
    }
    shape.set_if_neq(match (window.size() / stepped).cmplt(LEAST_WIDE).any() {
        _ if is_tall => Shape::Tall,
        true => Shape::Low,
        false => Shape::Wide,
    });
}

fn turn_splits(shape: Res<Shape>, splits: Query<&mut Node, With<Split>>) {
    let direction = match *shape {
        Shape::Tall => FlexDirection::Column,
        _ => FlexDirection::Row,
    };
    for node in splits {
        node.map_unchanged(|node| &mut node.flex_direction)
            .set_if_neq(direction);
    }
}

fn reflow<S: FreelyMutableState>(
    pages: Query<&DespawnOnExit<S>, With<Reflows>>,
    mut next: ResMut<NextState<S>>,
) {
    if let (Some(during), NextState::Unchanged) = (pages.iter().next(), &*next) {
        next.set(during.0.clone());
    }
}
