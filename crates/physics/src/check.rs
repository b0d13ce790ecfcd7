//! Refuses bodies and bots from a file that no match could have.

use bevy::prelude::*;
use sim::{Members, check_ranges, ensure};

use crate::{Ball, Hand, Paddle, Position, Velocity};

/// Units, and units a second: far beyond any field and any ball.
const FARTHEST: f32 = 2000.0;
const FASTEST: f32 = 20_000.0;
/// Radians a second.
const MOST_SPIN: f32 = 20.0;

/// Checks the balls, paddles and positions of a match, for a game's `check_match`.
pub fn check_bodies(world: &World, game: Entity) -> Result<(), String> {
    let size = |length: f32| length > 0.0 && length <= FARTHEST;
    for &member in Members::of(world, game) {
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

impl Hand {
    /// Checks it and the other reflexes that every paddle bot's profile has.
    pub fn check_with(
        &self,
        reaction_ms: f32,
        catch_up: f32,
        aim_error: f32,
    ) -> Result<(), String> {
        check_ranges([
            ("reaction_ms", reaction_ms, 0.0..=2000.0),
            ("catch_up", catch_up, 0.0..=1.0),
            ("speed", self.speed, 10.0..=5000.0),
            ("dead_zone", self.dead_zone, 0.0..=200.0),
            ("aim_error", aim_error, 0.0..=500.0),
        ])
    }
}
