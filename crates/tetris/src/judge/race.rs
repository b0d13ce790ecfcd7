//! How a seat is getting on in a mode without garbage between the seats.

use bevy::math::ops::ln;
use bevy::prelude::*;
use sim::Score;

use crate::rules::{Mode, PieceState, Tetris, Totals};

/// Every seat is taken to have begun with this much, so that its first clears do not say too much.
const FIRST_LINES: f32 = 6.0;
const FIRST_SECONDS: f32 = 12.0;
const FIRST_POINTS: f32 = 900.0;

pub(super) struct Race {
    /// The share of its lines or its time that is to come.
    pub left: f32,
    /// The logarithm of the score that it is on course for, or of how soon it will finish.
    pub prospect: f32,
}

impl Race {
    pub(super) fn of(world: &World, rules: &Tetris, seat: Entity) -> Option<Self> {
        let (totals, score) = (
            world.get::<Totals>(seat)?,
            world.get::<Score>(seat)?.0 as f32,
        );
        let (lines, seconds) = (rules.progress(totals) as f32, totals.time.seconds());
        let goal = rules.goal.map(|goal| goal as f32);
        let by_lines = goal.map(|goal| lines / goal);
        let by_time = rules.time_limit().map(|limit| seconds / limit.seconds());
        let done = by_lines.into_iter().chain(by_time).fold(0.0, f32::max);
        let left = match world.get::<PieceState>(seat)? {
            PieceState::ToppedOut | PieceState::Done => 0.0,
            _ => (1.0 - done).max(0.0),
        };
        let at_this_rate = |so_far: f32, first: f32, to_come: f32| {
            ln(FIRST_POINTS + score + (score + FIRST_POINTS) / (so_far + first) * to_come)
        };
        let prospect = match (rules.mode, goal, rules.time_limit()) {
            (Mode::Sprint | Mode::Dig, Some(goal), _) => {
                ln((lines + FIRST_LINES) / (seconds + FIRST_SECONDS) / (1.0 + goal * left))
            }
            (_, _, Some(limit)) => at_this_rate(seconds, FIRST_SECONDS, limit.seconds() * left),
            (_, goal, None) => {
                // A line scores by its level, which in a marathon rises every ten.
                let rise = f32::from(rules.mode == Mode::Marathon) / 10.0;
                let levels = |lines: f32| lines * (rules.first_level as f32 + rise * lines / 2.0);
                let to_come = levels(lines + goal.unwrap_or(0.0) * left) - levels(lines);
                at_this_rate(levels(lines), levels(FIRST_LINES), to_come)
            }
        };
        Some(Self { left, prospect })
    }
}
