//! How a match looks and sounds.

mod boss;
pub(crate) mod bricks;
mod courts;
mod feel;
mod foes;
mod ghost;
mod library;
mod look;
mod mind;
mod opening;
mod panels;
mod progress;
mod worlds;

use bevy::prelude::*;
use sim::AddGame;
use stage::{AddView, Drawing};

pub(crate) use library::{Staged, sketch};
pub(crate) use worlds::Scenery;

use crate::info::ARKANOID;
use crate::rules::Arkanoid;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((opening::plugin, progress::plugin));
    app.game::<Arkanoid>()
        .library(ARKANOID.name, &library::Library);
    app.add_systems(Update, ghost::keep_ghosts.in_set(Drawing::Clear));
    app.add_view::<Arkanoid, look::ArkanoidView>().add_systems(
        Update,
        (
            feel::react,
            courts::draw_courts,
            mind::draw_minds,
            ghost::draw_ghosts,
            courts::draw_paddles,
            courts::draw_pieces,
            courts::draw_remarks,
            panels::draw_panels,
            panels::draw_banners,
        )
            .chain()
            .in_set(Drawing::Views),
    );
}
