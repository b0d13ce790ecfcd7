//! The rules: what a match is made of, and the order in which a tick changes it.
//!
//! A match's members are its seats, which are its paddles, and its balls.

mod balls;
mod check;
mod counts;
mod court;
mod points;
mod powers;
mod rally;
mod setup;
mod tuning;

use bevy::prelude::*;
use physics::fly_balls;
use sim::{AddGame, Phase};

pub(crate) use check::check_match;
pub(crate) use counts::Counts;
pub(crate) use court::Court;
pub(crate) use powers::{PICK_UP_RADIUS, PickUps, Powers};
pub(crate) use rally::{Gift, Hits, Incident, Owner, PickUp, Rally, What};
pub(crate) use setup::{Mode, Pong, facing};
pub(crate) use tuning::{HALF_FIELD, ORIGIN, Tuning};

pub(crate) fn plugin(app: &mut App) {
    app.game::<Pong>()
        .state::<Rally>("pong.rally")
        .state::<Hits>("pong.hits")
        .state::<Owner>("pong.owner")
        .state::<Powers>("pong.powers")
        .state::<PickUps>("pong.pick_ups")
        .counts::<Counts>("pong.counts")
        .counts::<counts::Trick>("pong.trick")
        .incidents::<Incident>()
        .systems(Phase::Move, fly_balls::<balls::Courts>)
        .systems(
            Phase::Judge,
            (
                points::judge_rallies,
                powers::pass_time,
                powers::fit_paddles,
            )
                .chain(),
        );
}
