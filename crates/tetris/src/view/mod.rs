//! Draws a match: for each seat a well, with its queue and figures beside it.
//!
//! Its labels keep to few sizes, since the first use of each holds up a frame to make an atlas.

mod blocks;
mod copy;
mod feel;
mod layout;
mod mind;
mod panels;
mod room;
mod royale;
mod sounds;
mod wells;

use bevy::prelude::*;
use stage::{AddView, Drawing};

use crate::rules::Tetris;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((room::plugin, royale::plugin));
    app.add_view::<Tetris, feel::TetrisView>().add_systems(
        Update,
        (
            sounds::play_sounds,
            feel::react,
            wells::draw_wells,
            mind::draw_minds,
            panels::draw_panels,
            feel::draw_motion,
            wells::draw_remarks,
            wells::draw_banners,
            copy::copy_position,
        )
            .chain()
            .after(royale::Backdrop)
            .in_set(Drawing::Views),
    );
}
