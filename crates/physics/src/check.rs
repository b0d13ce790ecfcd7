//! Refuses bodies from a file that no match could have.

use bevy::prelude::*;
use sim::{Members, ensure};

use crate::body::{Ball, Position, Velocity};
use crate::paddle::Paddle;

/// Units, and units a second: far beyond any field and any ball.
const FARTHEST: f32 = 2000.0;
const FASTEST: f32 = 100_000.0;
/// Radians a second.
const MOST_SPIN: f32 = 20.0;

/// Checks the balls, paddles and positions of a match, for a game's `check_match`.
pub fn check_bodies(world: &World, match_id: Entity) -> Result<(), String> {
    let size = |length: f32| length > 0.0 && length <= FARTHEST;
    for &member in Members::of(world, match_id) {
        let member = world.entity(member);
        if let Some(position) = member.get::<Position>() {
            ensure(position.length() <= FARTHEST, "something is off the field")?;
        }
        if let Some(velocity) = member.get::<Velocity>() {
            ensure(velocity.length() <= FASTEST, "something moves too fast")?;
        }
        if let Some(ball) = member.get::<Ball>() {
            let fine = size(ball.radius) && ball.spin.rate().abs() <= MOST_SPIN;
            ensure(fine, "a ball has an impossible size or spin")?;
        }
        if let Some(paddle) = member.get::<Paddle>() {
            let sizes = [paddle.half_length, paddle.half_thickness, paddle.half_lane];
            let fine = sizes.into_iter().all(size)
                && (0.0..=FASTEST).contains(&paddle.max_speed)
                && paddle.swing.abs() <= FASTEST;
            ensure(fine, "a paddle has an impossible size or speed")?;
        }
    }
    Ok(())
}
