//! The bots: one that follows the ball, and one that foresees it and aims.

mod control;
mod forecast;
mod habits;
mod outside;
mod plan;
mod profile;
mod route;
mod shots;
mod sight;
mod wants;

use bevy::prelude::*;
use sim::{AddGame, Phase};

pub(crate) use plan::Plan;
pub(crate) use profile::Profile;

use crate::rules::Arkanoid;
use control::{Nerves, make_plans, move_paddles};
use sight::{Sight, watch_balls};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(outside::plugin)
        .register_required_components::<Profile, Sight>()
        .register_required_components::<Profile, Plan>()
        .register_required_components::<Profile, Nerves>()
        .game::<Arkanoid>()
        .memory::<Plan>("arkanoid.plan")
        .memory::<Nerves>("arkanoid.nerves")
        .systems(
            Phase::Decide,
            (watch_balls, make_plans, move_paddles).chain(),
        );
}
