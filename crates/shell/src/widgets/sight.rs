//! Lets a long page hold only what is in sight, so that it opens and scrolls quickly.

use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;
use bevy::window::PrimaryWindow;

use crate::flow::Step;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_sight.in_set(Step::Menus));
}

/// How far beyond the window a node counts as in sight, in its own heights.
const MARGIN: f32 = 1.0;

/// A node of a fixed size, whose screen fills it while it is [`InSight`]. It is emptied afterwards.
#[derive(Component, Default)]
pub(crate) struct Lazy;

/// What a [`Lazy`] node has been filled with, by a number of the screen's choosing.
#[derive(Component)]
pub(crate) struct InSight(pub Option<u32>);

fn follow_sight(
    window: Single<&Window, With<PrimaryWindow>>,
    nodes: Query<(Entity, &ComputedNode, &UiGlobalTransform, Has<InSight>), With<Lazy>>,
    mut commands: Commands,
) {
    let half = window.physical_height() as f32 / 2.0;
    for (entity, node, place, was_seen) in nodes {
        let height = node.size().y;
        match height > 0.0 && (place.translation.y - half).abs() < half + height * (0.5 + MARGIN) {
            true if !was_seen => _ = commands.entity(entity).try_insert(InSight(None)),
            false if was_seen => {
                _ = commands
                    .entity(entity)
                    .remove::<InSight>()
                    .despawn_related::<Children>()
            }
            _ => {}
        }
    }
}
