//! Tetris for learners, which act by whole placements or by keys.

mod keys;
mod observation;
mod picture;
mod placements;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use sim::{AddGame, ChooseActions, Learner, Learning, Phase};

use crate::rules::{self, Tetris};

/// It has to come before the bots' plugin, whose hands steer to the aims that this sets.
pub(crate) fn plugin(app: &mut App) {
    let act = (placements::aim_pieces, keys::tap_keys).run_if(any_with_component::<Learner>);
    app.game::<Tetris>()
        .systems(Phase::Decide, act.after(ChooseActions));
}

pub(crate) const LEARNING: Learning = Learning {
    fields: &observation::FIELDS,
    controls: &[placements::CONTROLS, keys::CONTROLS],
    observe: |world, seats, rows, merits| {
        let observed = world.run_system_cached_with(observation::observe, (seats, rows, merits));
        observed.expect("it needs nothing that can be missing");
    },
    paint: picture::paint,
    skip_wait: rules::skip_countdown,
};
