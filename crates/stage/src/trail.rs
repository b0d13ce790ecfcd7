//! The trails of balls.

use std::collections::VecDeque;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use crate::Canvas;

const TRAIL_SECONDS: f32 = 0.14;
/// A ball that moved further than this in one frame was put there, and starts a new trail.
const LONGEST_STEP: f32 = 160.0;

/// Where each ball of a view has lately been drawn, and when.
#[derive(Default)]
pub struct Trails(EntityHashMap<VecDeque<(Vec2, f32)>>);

impl Trails {
    /// Forgets all that is too old to draw at the real time `now`. Call it once a frame.
    pub fn fade(&mut self, now: f32) {
        self.0.retain(|_, trail| {
            trail.retain(|&(_, then)| now - then < TRAIL_SECONDS);
            !trail.is_empty()
        });
    }

    /// Draws the trail of a ball that is now at `at`.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        ball: Entity,
        at: Vec2,
        radius: f32,
        colour: Color,
        now: f32,
    ) {
        let trail = self.0.entry(ball).or_default();
        if trail
            .back()
            .is_some_and(|(last, _)| last.distance(at) > LONGEST_STEP)
        {
            trail.clear();
        }
        trail.push_back((at, now));
        for (&(from, then), &(to, _)) in trail.iter().zip(trail.iter().skip(1)) {
            let life = 1.0 - (now - then) / TRAIL_SECONDS;
            if from != to {
                canvas.line(
                    from,
                    to,
                    radius * (0.5 + 1.3 * life),
                    colour.with_alpha(0.3 * life * life),
                );
            }
        }
    }
}
