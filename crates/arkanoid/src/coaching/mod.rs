//! Arkanoid's coach. A move is one ball that comes to a paddle, or a capsule or a shot that does.

mod drills;
mod harm;
mod returns;
mod sides;
#[cfg(test)]
mod tests;
mod watch;

use bevy::prelude::*;
use physics::Chase;
use sim::{AddGame, Coaching, Grading, Phase};

use crate::rules::Arkanoid;

pub(crate) const COACHING: Coaching = Coaching {
    move_name: "ball",
    habits: &[
        Chase::LATE,
        Chase::MISREAD,
        Chase::POSITION,
        returns::AIMLESS,
        returns::TUNNEL,
        harm::CAPSULES,
        harm::WASTE,
        harm::FIRE,
    ],
    drills: drills::DRILLS,
    ..Coaching::EMPTY
};

pub(crate) fn plugin(app: &mut App) {
    app.register_required_components::<Grading, watch::Chases>()
        .game::<Arkanoid>()
        .systems(
            Phase::Record,
            (
                watch::grade_balls.run_if(any_with_component::<Grading>),
                drills::mark_drills.run_if(any_with_component::<drills::Task>),
            ),
        );
}
