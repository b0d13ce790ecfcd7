//! The numbers that shape play. Lengths are in field units, and a field's middle is its origin.

use bevy::prelude::*;
use physics::{AngleLimits, Facing, Grid, Paddle, Walls};
use serde::{Deserialize, Serialize};
use sim::Ticks;

use crate::levels::{Bonus, Dialect, Extent};

/// From the middle of a field to its top right corner.
pub(crate) const HALF_FIELD: Vec2 = Vec2::new(280.0, 320.0);
pub(crate) const EDGES: Walls = Walls {
    half_size: HALF_FIELD,
};
/// A cell's height, unless the map would then be taller than `TALLEST_MAP`.
const CELL_HEIGHT: f32 = 22.0;
const TALLEST_MAP: f32 = 400.0;

/// All the numbers of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tuning {
    pub ball: BallTuning,
    pub paddle: PaddleTuning,
    pub capsules: CapsuleTuning,
    pub waits: Waits,
    /// The most that a chaotic bounce turns a ball.
    pub chaos_degrees: f32,
    /// Units a second.
    pub enemy_speed: f32,
    /// Units a second, of the boss's fire.
    pub fireball_speed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BallTuning {
    pub radius: f32,
    pub limits: AngleLimits,
    /// Units a second at a serve on the first level.
    pub first_pace: f32,
    /// Added to that for each later level, up to `top_first_pace`.
    pub pace_per_level: f32,
    pub top_first_pace: f32,
    /// Added for each second of play, up to `top_pace`.
    pub pace_per_second: f32,
    pub top_pace: f32,
    /// The most that a bounce is bent to get a ball out of a loop.
    pub nudge_degrees: f32,
    /// On one court at a time.
    pub most: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PaddleTuning {
    pub half_length: f32,
    pub half_thickness: f32,
    /// From the middle of the field to the paddle's centre.
    pub distance: f32,
    /// Units a second.
    pub speed: f32,
    /// How far from upright a ball leaves the very end.
    pub edge_degrees: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CapsuleTuning {
    /// Units a second.
    pub fall_speed: f32,
    /// Units a second toward a paddle that attracts it.
    pub pull_speed: f32,
    /// Units a second, of a laser's bolt.
    pub bolt_speed: f32,
    /// What enlarge and shrink multiply a paddle's length by.
    pub enlarged: f32,
    pub shrunk: f32,
    /// What slow and fast multiply a ball's speed by.
    pub slowed: f32,
    pub hastened: f32,
    /// The share of a weak ball's hits that do nothing.
    pub weak_share: f32,
    /// What a random drop can hold, each with its weight.
    pub drops: Vec<(Bonus, u32)>,
    /// The bonuses that last, and for how long.
    pub lasting: Vec<(Bonus, Ticks)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Waits {
    /// Before the first serve.
    pub countdown: Ticks,
    /// Before a served ball launches by itself.
    pub serve: Ticks,
    /// Before a caught ball does.
    pub catch: Ticks,
    pub after_loss: Ticks,
    pub after_level: Ticks,
    /// Between two shots of the laser.
    pub reload: Ticks,
    /// Before a healing brick gets a hit back.
    pub heal: Ticks,
    /// Before the next enemy comes.
    pub enemy: Ticks,
    /// Between the boss's fireballs, when it is whole. They come twice as fast at the end.
    pub fireball: Ticks,
    /// A ball that has touched no paddle and harmed nothing for this long has its bounces bent.
    pub nudge: Ticks,
    /// After this long it is put back on the paddle.
    pub recall: Ticks,
    /// With no brick damaged, before help comes.
    pub help: Ticks,
    /// Between two strikes of help.
    pub more_help: Ticks,
    /// With no brick damaged on any court, before a match that might never end is decided.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stalemate: Option<Ticks>,
}

impl Tuning {
    /// A paddle of the usual size.
    pub(crate) fn paddle(&self, facing: Facing) -> Paddle {
        Paddle {
            facing,
            half_length: self.paddle.half_length,
            half_thickness: self.paddle.half_thickness,
            half_lane: HALF_FIELD.x,
            max_speed: self.paddle.speed,
            swing: 0.0,
        }
    }

    /// The velocity of a ball that leaves `paddle` at `offset`, from −1 at its left end to 1.
    pub(crate) fn send(&self, paddle: &Paddle, offset: f32, speed: f32) -> Vec2 {
        self.ball
            .limits
            .apply(paddle.heading(offset * self.paddle.edge_degrees.to_radians()) * speed)
    }

    /// The pace at a serve on the level of this number, counted from 0.
    pub(crate) fn first_pace(&self, level: u32) -> f32 {
        (self.ball.first_pace + self.ball.pace_per_level * level as f32)
            .min(self.ball.top_first_pace)
    }
}

impl CapsuleTuning {
    /// How long `bonus` lasts, unless it acts at once.
    pub(crate) fn lasts(&self, bonus: Bonus, dialect: Dialect) -> Option<Ticks> {
        let own = self.lasting.iter().find(|(lasting, _)| *lasting == bonus);
        let foreign = dialect.seconds(bonus).map(Ticks::from_seconds);
        foreign.or(own.map(|&(_, ticks)| ticks))
    }
}

/// Where a map's cells lie: from wall to wall, and down from the ceiling.
pub(crate) fn grid_of(extent: Extent) -> Grid {
    grid_with_rows_of(extent, CELL_HEIGHT.min(TALLEST_MAP / extent.rows as f32))
}

pub(super) fn grid_with_rows_of(extent: Extent, height: f32) -> Grid {
    Grid {
        top_left: HALF_FIELD * Vec2::new(-1.0, 1.0),
        cell_size: Vec2::new(2.0 * HALF_FIELD.x / extent.columns as f32, height),
        columns: extent.columns as u16,
        rows: extent.rows as u16,
    }
}
