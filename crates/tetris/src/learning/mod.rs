//! Tetris for learners, which act by whole placements or by keys.

mod keys;
mod observation;
mod picture;
mod placements;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use sim::{Learner, Learning, Phase, Tick};

use crate::rules;

pub(crate) fn plugin(app: &mut App) {
    // After any model has chosen, and before the bots' hands steer to an aim.
    let act = (placements::aim_pieces, keys::tap_keys).run_if(any_with_component::<Learner>);
    app.add_systems(Tick, act.after(Phase::Prepare).before(Phase::Decide));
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
