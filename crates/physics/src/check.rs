//! Refuses bodies from a file that no match could have.

use bevy::prelude::*;
use sim::Members;

use crate::{Ball, Paddle, Position, Velocity};

/// Units, and units a second: far beyond any field and any ball.
const FARTHEST: f32 = 2000.0;
const FASTEST: f32 = 20_000.0;
/// Radians a second.
const MOST_SPIN: f32 = 20.0;

/// Checks the balls, paddles and positions of a match, for a game's `check_match`.
pub fn check_bodies(world: &World, game: Entity) -> Result<(), String> {
    let members = world.get::<Members>(game).map_or(&[][..], |all| all);
    let size = |length: f32| length > 0.0 && length <= FARTHEST;
    for member in members.iter().map(|&member| world.entity(member)) {
        let refuse = |fine: bool, cause: &str| fine.then_some(()).ok_or_else(|| cause.to_owned());
        if let Some(position) = member.get::<Position>() {
            refuse(position.length() <= FARTHEST, "something is off the field")?;
        }
        if let Some(velocity) = member.get::<Velocity>() {
            refuse(velocity.length() <= FASTEST, "something moves too fast")?;
        }
        if let Some(ball) = member.get::<Ball>() {
            let fine = size(ball.radius) && ball.spin.rate().abs() <= MOST_SPIN;
            refuse(fine, "a ball has an impossible size or spin")?;
        }
        if let Some(paddle) = member.get::<Paddle>() {
            let sizes = [paddle.half_length, paddle.half_thickness, paddle.half_lane];
            let fine = sizes.into_iter().all(size)
                && (0.0..=FASTEST).contains(&paddle.max_speed)
                && paddle.swing.abs() <= FASTEST;
            refuse(fine, "a paddle has an impossible size or speed")?;
        }
    }
    Ok(())
}
