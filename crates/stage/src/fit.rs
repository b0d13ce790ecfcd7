//! Fits each canvas into a box of the interface, so that one camera shows any number of them.

use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;
use bevy::window::PrimaryWindow;

use crate::{Canvas, Drawing};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            fit_canvases.in_set(Drawing::Clear),
            // Again, since a game may have changed its canvas's size as it drew.
            fit_canvases.in_set(Drawing::Effects).in_set(Refit),
        ),
    );
}

/// Where canvases take the place that they have in this frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Refit;

/// Shows this entity's canvas in a UI node, as large as fits with its shape kept.
#[derive(Component, Clone, Copy, Debug)]
pub struct FitTo(pub Entity);

fn fit_canvases(
    window: Single<&Window, With<PrimaryWindow>>,
    nodes: Query<(&ComputedNode, &UiGlobalTransform)>,
    mut canvases: Query<(&FitTo, &mut Canvas, &mut Transform)>,
) {
    for (&FitTo(node), mut canvas, mut transform) in &mut canvases {
        let Ok((node, placed)) = nodes.get(node) else {
            continue;
        };
        // Nodes are in physical pixels, from the top left corner.
        let room = node.size() / window.scale_factor();
        let centre = placed.translation / window.scale_factor() - window.size() / 2.0;
        let [above, below] = canvas.margins;
        let free = (room - Vec2::Y * (above + below)).max(Vec2::ZERO);
        let centre = centre + Vec2::Y * (above - below) / 2.0;
        let scale = (free / canvas.size).min_element();
        (canvas.room, canvas.pixels_per_unit) = (room, scale);
        transform.translation = Vec3::new(centre.x, -centre.y, transform.translation.z);
        transform.scale = Vec3::new(scale, scale, 1.0);
    }
}
