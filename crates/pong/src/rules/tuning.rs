//! The numbers that shape play. Lengths are in field units, and the field's middle is its origin.

use bevy::prelude::*;
use physics::{AngleLimits, Axis, Facing, Flight, Paddle, Spin};
use serde::{Deserialize, Serialize};
use sim::{RulesFile, Ticks, check_ranges, ensure};

/// From the middle of the field to its top right corner.
pub(crate) const HALF_FIELD: Vec2 = Vec2::new(420.0, 270.0);
/// Where the middle of the field is on the match's canvas.
pub(crate) const ORIGIN: Vec2 = Vec2::new(0.0, -36.0);
/// From a paddle's centre to its face.
pub(super) const HALF_THICKNESS: f32 = 6.0;
/// Units a second. The ball then crosses the field in eight ticks, and nobody returns it for long.
const TOP_PACE: f32 = 10_000.0;

/// All the numbers of a match. `assets/rules/pong.toml` holds them, and says what each means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tuning {
    pub ball_radius: f32,
    pub limits: AngleLimits,
    pub pace: Pace,
    pub half_length: f32,
    pub paddle_distance: f32,
    pub paddle_speed: f32,
    pub edge_degrees: f32,
    pub segments: Option<u8>,
    pub spin: f32,
    pub full_swing: f32,
    pub shrink_after: Option<u32>,
    pub shrink_per_hit: f32,
    /// A match that was saved without this, or without `overtime_points`, has no such limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worn_out_after: Option<u32>,
    pub clear_points: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overtime_points: Option<u32>,
    pub first_countdown: Ticks,
    pub countdown: Ticks,
    pub serve_degrees: [f32; 2],
    pub pick_up_wait: Ticks,
    pub power_time: Ticks,
    pub grown: f32,
    pub shrunk: f32,
    pub fast_shot: f32,
}

/// Units a second at which the ball crosses the field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pace {
    steps: Vec<(u32, f32)>,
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

impl RulesFile for Tuning {
    const BUILT_IN: &[(&str, &str, &str)] = &[(
        "pong",
        "Usual",
        include_str!("../../../../assets/rules/pong.toml"),
    )];
    const FOLDER: &str = "rules/pong";

    fn check(&self) -> Result<(), String> {
        self.limits.check(Axis::X, 75.0)?;
        let Pace { steps, .. } = &self.pace;
        ensure(
            matches!(steps[..], [(0, _), ..])
                && steps.len() <= 100
                && steps.is_sorted_by_key(|step| step.0),
            "`steps` takes 1 to 100 pairs of a hit and a pace, in order from hit 0",
        )?;
        check_ranges(
            steps
                .iter()
                .map(|&(_, pace)| ("steps", pace, 50.0..=TOP_PACE)),
        )?;
        check_ranges(
            self.serve_degrees
                .map(|degrees| ("serve_degrees", degrees, 0.0..=60.0)),
        )?;
        check_ranges([
            ("ball_radius", self.ball_radius, 2.0..=30.0),
            ("gain", self.pace.gain, 0.0..=1000.0),
            ("gain_growth", self.pace.gain_growth, 0.0..=1000.0),
            ("half_length", self.half_length, 5.0..=200.0),
            ("paddle_distance", self.paddle_distance, 200.0..=400.0),
            ("paddle_speed", self.paddle_speed, 100.0..=5000.0),
            ("edge_degrees", self.edge_degrees, 1.0..=75.0),
            ("spin", self.spin, 0.0..=5.0),
            ("full_swing", self.full_swing, 50.0..=5000.0),
            ("shrink_per_hit", self.shrink_per_hit, 0.0..=1.0),
            (
                "worn_out_after",
                self.worn_out_after.unwrap_or(1) as f32,
                1.0..=10_000.0,
            ),
            ("clear_points", self.clear_points as f32, 1.0..=10.0),
            (
                "overtime_points",
                self.overtime_points.unwrap_or(0) as f32,
                0.0..=1000.0,
            ),
            ("grown", self.grown, 1.0..=3.0),
            ("shrunk", self.shrunk, 0.1..=1.0),
            ("fast_shot", self.fast_shot, 1.0..=2.0),
        ])?;
        self.first_countdown.check("first_countdown", 0.0..=60.0)?;
        self.countdown.check("countdown", 0.0..=60.0)?;
        self.pick_up_wait.check("pick_up_wait", 0.5..=600.0)?;
        self.power_time.check("power_time", 0.0..=600.0)
    }
}

impl Tuning {
    /// A paddle of the usual size.
    pub(crate) fn paddle(&self, facing: Facing) -> Paddle {
        Paddle {
            facing,
            half_length: self.half_length,
            half_thickness: HALF_THICKNESS,
            half_lane: HALF_FIELD.y,
            max_speed: self.paddle_speed,
            swing: 0.0,
        }
    }

    /// Sends a ball off `paddle` at `offset`, from −1 at its lower end to 1, with its swing's spin.
    pub(crate) fn send(&self, flight: &mut Flight, paddle: &Paddle, offset: f32, pace: f32) {
        let offset = self
            .segments
            .filter(|&count| count > 0)
            .map_or(offset, |segments| {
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
