//! The numbers that shape play. Lengths are in field units, and the field's middle is its origin.

use bevy::prelude::*;
use physics::{AngleLimits, Axis, Facing, Flight, Paddle, Spin};
use serde::{Deserialize, Serialize};
use sim::Ticks;

use super::Mode;

/// From the middle of the field to its top right corner.
pub(crate) const HALF_FIELD: Vec2 = Vec2::new(420.0, 270.0);
/// Units a second. The ball then crosses the field in eight ticks, and nobody returns it for long.
const TOP_PACE: f32 = 10_000.0;

/// All the numbers of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tuning {
    pub ball_radius: f32,
    pub limits: AngleLimits,
    pub pace: Pace,
    pub half_length: f32,
    /// From the middle of the field to a paddle's centre.
    pub paddle_distance: f32,
    /// Units a second.
    pub paddle_speed: f32,
    /// How far from level a ball leaves the very end of a paddle.
    pub edge_degrees: f32,
    /// If a paddle has only so many angles.
    pub segments: Option<u8>,
    /// Radians a second by which a full swing curves the ball.
    pub spin: f32,
    /// The paddle speed, in units a second, that is a full swing.
    pub full_swing: f32,
    /// The hit of a rally after which paddles shrink.
    pub shrink_after: Option<u32>,
    /// The share of its first length that a paddle then loses with each hit.
    pub shrink_per_hit: f32,
    /// The lead that a winner needs.
    pub clear_points: u64,
    pub first_countdown: Ticks,
    pub countdown: Ticks,
    /// The least and the most that a serve is off level. The receiver has to leave the middle.
    pub serve_degrees: [f32; 2],
    /// Between two pick-ups.
    pub pick_up_wait: Ticks,
    /// For which a paddle stays grown or shrunk.
    pub power_time: Ticks,
    /// What grow and shrink multiply a paddle's length by, and a fast shot the ball's pace.
    pub grown: f32,
    pub shrunk: f32,
    pub fast_shot: f32,
}

/// Units a second at which the ball crosses the field. A steep ball is no slower to arrive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pace {
    /// From each of these hits on, this pace.
    steps: Vec<(u32, f32)>,
    /// Each hit after this one adds `gain`, which itself grows by `gain_growth` a hit.
    rises_after: u32,
    gain: f32,
    gain_growth: f32,
}

impl Pace {
    pub(crate) fn at(&self, hits: u32) -> f32 {
        let step = self.steps.iter().rfind(|&&(from, _)| from <= hits);
        let rises = hits.saturating_sub(self.rises_after) as f32;
        let risen = rises * (self.gain + self.gain_growth * rises / 2.0);
        (step.map_or(0.0, |&(_, pace)| pace) + risen).min(TOP_PACE)
    }
}

impl Tuning {
    pub(crate) fn of(mode: Mode) -> Self {
        let versus = Self {
            ball_radius: 7.0,
            limits: AngleLimits::new(Axis::X, 2.0, 58.0),
            pace: Pace {
                steps: vec![(0, 390.0)],
                rises_after: 0,
                gain: 20.0,
                gain_growth: 13.0,
            },
            half_length: 44.0,
            paddle_distance: 368.0,
            paddle_speed: 1400.0,
            edge_degrees: 48.0,
            segments: None,
            spin: 0.55,
            full_swing: 800.0,
            shrink_after: Some(12),
            shrink_per_hit: 0.07,
            clear_points: 2,
            first_countdown: Ticks::from_seconds(3.0),
            countdown: Ticks::from_seconds(1.0),
            serve_degrees: [8.5, 12.0],
            pick_up_wait: Ticks::from_seconds(3.5),
            power_time: Ticks::from_seconds(10.0),
            grown: 1.5,
            shrunk: 0.65,
            fast_shot: 1.5,
        };
        match mode {
            Mode::Versus | Mode::Power => versus,
            Mode::Classic => Self {
                pace: Pace {
                    steps: vec![(0, 460.0), (4, 760.0), (12, 1150.0)],
                    rises_after: 30,
                    gain: 150.0,
                    gain_growth: 40.0,
                },
                half_length: 30.0,
                edge_degrees: 45.0,
                segments: Some(8),
                spin: 0.0,
                shrink_after: None,
                clear_points: 1,
                ..versus
            },
            Mode::Wall => Self {
                pace: Pace {
                    steps: vec![(0, 520.0)],
                    rises_after: 0,
                    gain: 35.0,
                    gain_growth: 1.0,
                },
                shrink_after: Some(20),
                shrink_per_hit: 0.025,
                ..versus
            },
        }
    }

    /// A paddle of the usual size.
    pub(crate) fn paddle(&self, facing: Facing) -> Paddle {
        Paddle {
            facing,
            half_length: self.half_length,
            half_thickness: 6.0,
            half_lane: HALF_FIELD.y,
            max_speed: self.paddle_speed,
            swing: 0.0,
        }
    }

    /// Sends a ball off `paddle` at `offset`, from −1 at its lower end to 1, with its swing's spin.
    pub(crate) fn send(&self, flight: &mut Flight, paddle: &Paddle, offset: f32, pace: f32) {
        let offset = self.segments.map_or(offset, |segments| {
            let half = f32::from(segments) / 2.0;
            (((offset.abs() * half).floor().min(half - 1.0) + 0.5) / half).copysign(offset)
        });
        let heading = self
            .limits
            .apply(paddle.heading(offset * self.edge_degrees.to_radians()));
        flight.velocity = heading * pace / heading.x.abs();
        let swing = (paddle.swing / self.full_swing).clamp(-1.0, 1.0);
        flight.ball.spin = Spin::new(self.spin * swing * paddle.facing.sign());
    }
}
