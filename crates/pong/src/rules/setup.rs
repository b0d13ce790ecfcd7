//! The rules of one match, as its set-up gives them.

use bevy::prelude::*;
use physics::Facing;
use serde::{Deserialize, Serialize};
use sim::{Error, RulesFile, Seat, Setup};

use super::tuning::Tuning;

const MOST_POINTS: u32 = 100_000;

/// A way to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    Versus,
    Classic,
    Power,
    Wall,
}

/// The rules of one match.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pong {
    pub mode: Mode,
    /// The points that win. Against the wall there may be none.
    pub goal: Option<u32>,
    /// Each seat's paddle length, in percent of the usual.
    pub paddles: Vec<u16>,
    pub tuning: Tuning,
}

/// The way that a seat's paddle, and the goal behind it, look into the field.
pub(crate) fn facing(seat: Seat) -> Facing {
    if seat.0 == 0 {
        Facing::Right
    } else {
        Facing::Left
    }
}

impl Pong {
    pub(crate) fn read(setup: &Setup) -> Result<Self, Error> {
        let mode = setup.mode()?;
        let usual_goal = (mode != Mode::Wall).then_some(11);
        let paddles = setup
            .seats
            .iter()
            .map(|seat| physics::paddle_percent(&seat.options));
        Ok(Self {
            mode,
            goal: setup
                .options
                .number("goal", 1..=MOST_POINTS)?
                .or(usual_goal),
            paddles: paddles.collect::<Result<_, _>>()?,
            tuning: Tuning::from_setup(setup)?,
        })
    }

    /// Whether a seat with so many points has won.
    pub(crate) fn wins(&self, points: u64, rival_points: u64) -> bool {
        self.goal.map(u64::from).is_some_and(|goal| {
            let is_clear =
                points.saturating_sub(rival_points) >= self.tuning.clear_points.min(goal);
            let overtime = self.tuning.overtime_points;
            points >= goal
                && (is_clear || overtime.is_some_and(|most| points - goal >= most.into()))
        })
    }

    /// Whether the paddles and shields stop no ball, after so many hits. Two flawless players
    /// would otherwise never end a point. Against the wall, a rally may go on for ever.
    #[inline]
    pub(crate) fn is_worn_out(&self, hits: u32) -> bool {
        self.mode != Mode::Wall && self.tuning.worn_out_after.is_some_and(|last| hits >= last)
    }
}
