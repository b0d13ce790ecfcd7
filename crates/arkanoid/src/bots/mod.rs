//! The bots: one that follows the ball, and one that foresees it and aims.

mod control;
mod forecast;
mod habits;
mod hunt;
mod outside;
mod plan;
mod profile;
mod route;
mod shots;
mod sight;
mod wants;

use bevy::prelude::*;
use sim::{AddGame, Phase, Plans};

pub(crate) use forecast::Forecast;
pub(crate) use plan::Plan;
pub(crate) use profile::Profile;
pub(crate) use shots::{Promise, SHOT_SECONDS, fly};
pub(crate) use sight::Scene;

use crate::rules::Arkanoid;
use control::{Nerves, make_plans, move_paddles};
use sight::{Sight, watch_balls};

pub(crate) fn plugin(app: &mut App) {
    // Only our own bots have one, so no file has any to show.
    Plans::register::<Plan>(app, "arkanoid.plan", |_| false);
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
