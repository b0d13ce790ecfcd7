//! The numbers that shape play. Lengths are in field units, and a field's middle is its origin.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use physics::{AngleLimits, Axis, Facing, Grid, Paddle, Walls};
use serde::{Deserialize, Serialize};
use sim::{RulesFile, Ticks, check_ranges, ensure};

use crate::levels::{Bonus, Dialect, Extent};

/// From the middle of a field to its top right corner.
pub(crate) const HALF_FIELD: Vec2 = Vec2::new(280.0, 320.0);
pub(crate) const EDGES: Walls = Walls {
    half_size: HALF_FIELD,
};
/// A cell's height, unless the map would then be taller than `TALLEST_MAP`.
const CELL_HEIGHT: f32 = 22.0;
const TALLEST_MAP: f32 = 400.0;
/// Units a second at which a paddle can send a ball.
pub(super) const PACES: RangeInclusive<f32> = 50.0..=3000.0;

/// All the numbers of a match. `assets/rules/arkanoid.toml` holds them, and says what each means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tuning {
    pub ball: BallTuning,
    pub paddle: PaddleTuning,
    pub capsules: CapsuleTuning,
    pub waits: Waits,
    pub chaos_degrees: f32,
    pub enemy_speed: f32,
    pub fireball_speed: f32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boss_phases: Vec<BossPhase>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BossPhase {
    pub volley: Vec<f32>,
    pub warning: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BallTuning {
    pub radius: f32,
    pub limits: AngleLimits,
    pub first_pace: f32,
    pub pace_per_level: f32,
    pub top_first_pace: f32,
    pub pace_per_second: f32,
    pub top_pace: f32,
    pub nudge_degrees: f32,
    pub most: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PaddleTuning {
    pub half_length: f32,
    pub half_thickness: f32,
    pub distance: f32,
    pub speed: f32,
    pub edge_degrees: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CapsuleTuning {
    pub fall_speed: f32,
    pub pull_speed: f32,
    pub bolt_speed: f32,
    pub enlarged: f32,
    pub shrunk: f32,
    pub slowed: f32,
    pub hastened: f32,
    pub weak_share: f32,
    pub drops: Vec<(Bonus, u32)>,
    pub lasting: Vec<(Bonus, Ticks)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Waits {
    pub countdown: Ticks,
    pub serve: Ticks,
    pub catch: Ticks,
    pub after_loss: Ticks,
    pub after_level: Ticks,
    pub reload: Ticks,
    pub heal: Ticks,
    pub enemy: Ticks,
    pub fireball: Ticks,
    pub nudge: Ticks,
    pub recall: Ticks,
    pub help: Ticks,
    pub more_help: Ticks,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stalemate: Option<Ticks>,
}

impl RulesFile for Tuning {
    const BUILT_IN: &[(&str, &str, &str)] = &[(
        "arkanoid",
        "Usual",
        include_str!("../../../../assets/rules/arkanoid.toml"),
    )];
    const FOLDER: &str = "rules/arkanoid";

    fn check(&self) -> Result<(), String> {
        let Self {
            ball,
            paddle,
            capsules,
            waits,
            ..
        } = self;
        ball.limits.check(Axis::Y, 80.0)?;
        check_ranges([
            ("chaos_degrees", self.chaos_degrees, 0.0..=80.0),
            ("enemy_speed", self.enemy_speed, 10.0..=900.0),
            ("fireball_speed", self.fireball_speed, 50.0..=900.0),
            ("radius", ball.radius, 2.0..=12.0),
            ("first_pace", ball.first_pace, PACES),
            ("pace_per_level", ball.pace_per_level, 0.0..=500.0),
            ("top_first_pace", ball.top_first_pace, PACES),
            ("pace_per_second", ball.pace_per_second, 0.0..=500.0),
            ("top_pace", ball.top_pace, PACES),
            ("nudge_degrees", ball.nudge_degrees, 0.0..=45.0),
            ("most", ball.most as f32, 2.0..=32.0),
            ("half_length", paddle.half_length, 15.0..=200.0),
            ("half_thickness", paddle.half_thickness, 2.0..=15.0),
            ("distance", paddle.distance, 150.0..=300.0),
            ("speed", paddle.speed, 100.0..=5000.0),
            ("edge_degrees", paddle.edge_degrees, 1.0..=80.0),
            ("fall_speed", capsules.fall_speed, 20.0..=900.0),
            ("pull_speed", capsules.pull_speed, 0.0..=900.0),
            ("bolt_speed", capsules.bolt_speed, 200.0..=900.0),
            ("enlarged", capsules.enlarged, 1.0..=3.0),
            ("shrunk", capsules.shrunk, 0.3..=1.0),
            ("slowed", capsules.slowed, 0.2..=1.0),
            ("hastened", capsules.hastened, 1.0..=2.0),
            ("weak_share", capsules.weak_share, 0.0..=1.0),
        ])?;
        let least_seconds = [
            ("countdown", waits.countdown, 0.0),
            ("serve", waits.serve, 0.0),
            ("catch", waits.catch, 0.0),
            ("after_loss", waits.after_loss, 0.0),
            ("after_level", waits.after_level, 0.0),
            ("reload", waits.reload, 0.1),
            ("heal", waits.heal, 0.1),
            ("enemy", waits.enemy, 0.1),
            ("fireball", waits.fireball, 0.5),
            ("nudge", waits.nudge, 0.0),
            ("recall", waits.recall, 1.0),
            ("help", waits.help, 1.0),
            ("more_help", waits.more_help, 0.1),
        ];
        let lasting = capsules
            .lasting
            .iter()
            .map(|&(_, time)| ("lasting", time, 0.1));
        let stalemate = waits.stalemate.map(|time| ("stalemate", time, 10.0));
        for (name, time, least) in least_seconds.into_iter().chain(lasting).chain(stalemate) {
            time.check(name, least..=3600.0)?;
        }
        let is_fair = |phase: &BossPhase| {
            (1..=5).contains(&phase.volley.len()) && phase.volley.iter().all(|it| it.abs() <= 560.0)
        };
        ensure(
            self.boss_phases.len() <= 8 && self.boss_phases.iter().all(is_fair),
            "`boss_phases` takes up to 8 phases, each with a `volley` of 1 to 5 places from -560 to 560",
        )?;
        for phase in &self.boss_phases {
            phase.warning.check("warning", 0.0..=60.0)?;
        }
        capsules.check_lists()
    }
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
    fn check_lists(&self) -> Result<(), String> {
        let (kinds, mut weights) = (Bonus::all().count(), self.drops.iter().map(|drop| drop.1));
        ensure(
            self.drops.len() <= kinds
                && weights.clone().all(|it| it <= 10_000)
                && weights.any(|it| it > 0),
            &format!("`drops` takes up to {kinds} capsules with weights up to 10000, not all 0"),
        )?;
        ensure(
            self.lasting.len() <= kinds && self.lasting.iter().all(|(bonus, _)| bonus.is_lasting()),
            "`lasting` takes a time for each effect that lasts, and for no other capsule",
        )?;
        let mut dropped = self.drops.iter().map(|drop| drop.0);
        match dropped.find(|&bonus| bonus.is_lasting() && self.lasts(bonus, Dialect::Own).is_none())
        {
            Some(bonus) => Err(format!(
                "`lasting` needs a time for {:?}, which is in `drops`",
                bonus.name()
            )),
            None => Ok(()),
        }
    }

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
