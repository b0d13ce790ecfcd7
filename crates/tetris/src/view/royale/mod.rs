//! What a royale adds to the view: the small wells, the attacks between them, and the tactics.

mod fire;
mod floor;
mod small_wells;
mod spotlight;
mod tactics;

use bevy::prelude::*;
use sim::{AddGame, Phase};
use stage::{AddView, Drawing};

use crate::rules::{Contender, Tetris};

/// It is drawn first, so that none of it hides the large well.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Backdrop;

pub(super) fn plugin(app: &mut App) {
    app.add_view::<Tetris, floor::Floor>()
        .add_view::<Tetris, spotlight::Spotlight>()
        .add_view::<Tetris, fire::Fire>()
        .add_systems(
            Update,
            (
                spotlight::take_requests,
                spotlight::move_spotlight,
                fire::react,
                fire::draw_aims,
                small_wells::draw_small_wells,
                fire::draw_fire,
                tactics::draw_tactics,
                tactics::draw_count,
            )
                .chain()
                .run_if(any_with_component::<Contender>)
                .in_set(Backdrop)
                .in_set(Drawing::Views),
        );
    app.game::<Tetris>().systems(
        Phase::Decide,
        tactics::read_clicks.run_if(any_with_component::<Contender>),
    );
}
