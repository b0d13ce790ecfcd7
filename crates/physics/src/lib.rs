//! Balls, paddles and walls, for Pong and Arkanoid.
//!
//! Lengths are in field units with y up, and times in seconds. The maths is plain functions on
//! plain data: a game describes its obstacles as a [`Course`], and [`Flight::fly`] takes a ball
//! through it from contact to contact. The rules fly a ball for one tick and a bot flies a copy
//! for seconds, with the same code.
//!
//! A seat is its paddle: it holds the [`Paddle`] and the [`PaddleIntent`]. [`PhysicsPlugin`] steers
//! and slides the paddles of every game, and each game adds [`fly_balls`] for its own [`Arena`].

mod angle;
mod body;
mod chase;
mod check;
mod flight;
mod grid;
mod keys;
mod learning;
mod menu;
mod motion;
mod paddle;
mod reflexes;
mod smoothing;
mod spin;
mod steering;
mod sweep;
#[cfg(test)]
mod tests;
mod walls;

use bevy::prelude::*;
use sim::{AddMembers, AddState};

pub use angle::AngleLimits;
pub use body::{Axis, Ball, Facing, Position, Previous, Velocity};
pub use chase::{Chase, lengths};
pub use check::check_bodies;
pub use flight::{Contact, Course, Flight, Stop};
pub use grid::{Cell, Grid};
pub use keys::KeyRamp;
pub use menu::{FOLLOWER_KNOBS, PADDLE_HANDICAP, PADDLE_PERCENTS, paddle_percent};
pub use motion::{Arena, InPlay, fly_balls};
pub use paddle::{Paddle, PaddleIntent, PaddleTouch};
pub use reflexes::{HandLimits, bell_curve};
pub use sim::Delay;
pub use spin::Spin;
pub use steering::Steering;
pub use sweep::{Hit, Sweep, TICK_SECONDS};
pub use walls::Walls;

/// The earlier name of [`HandLimits`].
#[deprecated = "it is now `HandLimits`"]
pub type Hand = HandLimits;
/// The earlier name of [`KeyRamp`].
#[deprecated = "it is now `KeyRamp`"]
pub type Keys = KeyRamp;

/// Steers and slides paddles, and saves bodies with their match. A game adds it unless another has.
pub struct PhysicsPlugin;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        app.add_state::<Position>("position")
            .add_state::<Velocity>("velocity")
            .add_state::<Ball>("ball")
            .add_state::<Paddle>("paddle")
            .add_members::<Ball>()
            .add_plugins((
                steering::plugin,
                learning::plugin,
                motion::plugin,
                smoothing::plugin,
            ));
    }
}
