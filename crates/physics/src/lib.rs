//! Balls, paddles and walls, for Pong and Arkanoid.
//!
//! Lengths are in field units with y up, and times in seconds. The maths is plain functions on
//! plain data: a game describes its obstacles as a [`Course`], and [`Flight::fly`] takes a ball
//! through it from contact to contact. The rules fly a ball for one tick and a bot flies a copy
//! for seconds, with the same code.

mod angle;
mod body;
mod flight;
mod grid;
mod paddle;
mod reflexes;
mod spin;
mod steering;
mod sweep;
#[cfg(test)]
mod tests;
mod walls;

pub use angle::AngleLimits;
pub use body::{Axis, Ball, Facing, Position, Velocity};
pub use flight::{Contact, Course, Flight, Stop};
pub use grid::{Cell, Grid};
pub use paddle::{Paddle, PaddleIntent, PaddleTouch};
pub use reflexes::{Delay, Hand, bell_curve};
pub use spin::Spin;
pub use steering::{Controls, Steering};
pub use sweep::{Hit, Sweep};
pub use walls::Walls;

/// The length of one tick.
pub const TICK_SECONDS: f32 = 1.0 / 120.0;
