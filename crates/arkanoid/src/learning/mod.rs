//! Arkanoid for learners. A duel is mirrored for the top seat, so each plays from the bottom.

mod bricks;
mod observation;
mod picture;

use physics::Paddle;
use sim::Learning;

pub(crate) const LEARNING: Learning = Learning {
    fields: &observation::FIELDS,
    controls: &[Paddle::controls(true)],
    observe: |world, seats, rows, merits| {
        let observed = world.run_system_cached_with(observation::observe, (seats, rows, merits));
        observed.expect("it needs nothing that can be missing");
    },
    paint: picture::paint,
    skip_wait: |_, _| {},
};
