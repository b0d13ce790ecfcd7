//! How a match looks and sounds.

pub(crate) mod bricks;
mod courts;
mod feel;
mod foes;
mod look;
mod mind;
mod opening;
mod panels;
mod progress;

use bevy::prelude::*;
use stage::{AddView, Drawing};

pub(crate) use look::FIELD;

use crate::rules::Arkanoid;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((opening::plugin, progress::plugin));
    app.add_view::<Arkanoid, look::ArkanoidView>().add_systems(
        Update,
        (
            feel::react,
            courts::draw_courts,
            mind::draw_minds,
            courts::draw_paddles,
            courts::draw_pieces,
            panels::draw_panels,
            panels::draw_banners,
        )
            .chain()
            .in_set(Drawing::Views),
    );
}
