//! The effects of capsules that last for a time.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use physics::Paddle;
use serde::{Deserialize, Serialize};
use sim::{InMatch, Seat, Ticks};

use super::collision::Powers;
use super::court::Court;
use super::terms::{Arkanoid, Handicap};
use super::tuning::Tuning;
use crate::levels::{Bonus, Dialect};

/// The most time that an effect can have left, however often it is extended.
const LONGEST: Ticks = Ticks(60 * sim::TICKS_PER_SECOND);
/// Taking one of a pair ends the other.
const OPPOSITES: [[Bonus; 2]; 4] = [
    [Bonus::Enlarge, Bonus::Shrink],
    [Bonus::Slow, Bonus::Fast],
    [Bonus::Energy, Bonus::Weak],
    [Bonus::Magnet, Bonus::Curse],
];

/// In LBreakout a ball is also of one kind at a time.
const BALL_KINDS: [Bonus; 3] = [Bonus::Energy, Bonus::Explosive, Bonus::Weak];
/// What LBreakout's extra time adds to each effect.
const EXTRA_TIME: Ticks = Ticks(7 * sim::TICKS_PER_SECOND);
/// How long its ghost is still there after a move.
const AFTERIMAGE: Ticks = Ticks(sim::TICKS_PER_SECOND / 5);
/// How far its paddle shrinks and grows, in thirds of the usual length.
const STEPS: RangeInclusive<i8> = -1..=5;

/// A seat's active effects.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Boosts {
    /// Each with the time that it has left, oldest first.
    active: Vec<(Bonus, Ticks)>,
    /// Until the laser can fire again.
    pub(super) reload: Ticks,
    /// LBreakout's lengthenings, less its shortenings. They last until the ball is lost.
    #[serde(default, skip_serializing_if = "is_zero")]
    steps: i8,
    /// How much longer LBreakout's ghost stays solid without moving.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    afterimage: Option<Ticks>,
}

impl Boosts {
    pub(crate) fn active(&self) -> &[(Bonus, Ticks)] {
        &self.active
    }

    #[inline]
    pub(crate) fn has(&self, bonus: Bonus) -> bool {
        self.active.iter().any(|&(active, _)| active == bonus)
    }

    /// Takes in what a capsule does to effects, which for some is nothing.
    pub(super) fn gain(&mut self, bonus: Bonus, dialect: Dialect, tuning: &Tuning) {
        match (bonus, dialect) {
            (Bonus::Reset, _) => {
                *self = Self {
                    steps: self.steps,
                    ..default()
                }
            }
            (Bonus::Extend, _) => {
                for (_, left) in &mut self.active {
                    *left = match dialect {
                        Dialect::Own => (*left + Ticks(left.0 / 2)).min(LONGEST),
                        Dialect::LBreakout => *left + EXTRA_TIME,
                    };
                }
            }
            (Bonus::Enlarge, Dialect::LBreakout) => self.steps = (self.steps + 1).min(*STEPS.end()),
            (Bonus::Shrink, Dialect::LBreakout) => {
                self.steps = (self.steps - 1).max(*STEPS.start())
            }
            _ => {
                if let Some(time) = tuning.capsules.lasts(bonus, dialect) {
                    self.start(bonus, time, dialect);
                }
            }
        }
    }

    /// An effect that is active starts afresh. In LBreakout its times add up.
    fn start(&mut self, bonus: Bonus, mut time: Ticks, dialect: Dialect) {
        if dialect == Dialect::LBreakout {
            let same = self.active.iter().find(|(active, _)| *active == bonus);
            if let Some(&(_, left)) = same.filter(|_| bonus != Bonus::Freeze) {
                time = time + left;
            }
            if BALL_KINDS.contains(&bonus) {
                self.active
                    .retain(|(active, _)| !BALL_KINDS.contains(active));
            }
            if bonus == Bonus::Ghost {
                self.afterimage = Some(AFTERIMAGE);
            }
        }
        let pair = OPPOSITES.iter().find(|pair| pair.contains(&bonus));
        self.active.retain(|(active, _)| {
            *active != bonus && pair.is_none_or(|pair| !pair.contains(active))
        });
        self.active.push((bonus, time));
    }

    /// Whether play could have led to it.
    pub(super) fn is_sound(&self) -> bool {
        self.active.len() <= Bonus::all().count() && STEPS.contains(&self.steps)
    }

    #[inline]
    pub(crate) fn powers(&self) -> Powers {
        Powers {
            energy: self.has(Bonus::Energy),
            explosive: self.has(Bonus::Explosive),
            weak: self.has(Bonus::Weak),
            chaos: self.has(Bonus::Chaos),
            floor: self.has(Bonus::Floor),
        }
    }

    /// Units a second at which this seat's paddle sends a ball.
    #[inline]
    pub(crate) fn ball_speed(&self, court: &Court, tuning: &Tuning) -> f32 {
        court.pace
            * self.factor(
                (Bonus::Slow, tuning.capsules.slowed),
                (Bonus::Fast, tuning.capsules.hastened),
            )
    }

    /// Whether the paddle is there: a ghost is only while it moves.
    #[inline]
    pub(crate) fn is_solid(&self, paddle: &Paddle) -> bool {
        paddle.swing != 0.0 || !self.has(Bonus::Ghost) || self.afterimage > Some(Ticks(0))
    }

    /// Gives `paddle` the length and the speed that these effects leave it.
    pub(super) fn fit(&self, paddle: &mut Paddle, tuning: &Tuning, handicap: &Handicap) {
        let size = self.factor(
            (Bonus::Enlarge, tuning.capsules.enlarged),
            (Bonus::Shrink, tuning.capsules.shrunk),
        ) * (1.0 + f32::from(self.steps) / 3.0);
        paddle.half_length = (tuning.paddle.half_length * size * f32::from(handicap.paddle)
            / 100.0)
            .min(paddle.half_lane);
        paddle.max_speed = if self.has(Bonus::Freeze) {
            0.0
        } else {
            tuning.paddle.speed
        };
    }

    #[inline]
    fn factor(&self, one: (Bonus, f32), other: (Bonus, f32)) -> f32 {
        [one, other]
            .into_iter()
            .find(|&(bonus, _)| self.has(bonus))
            .map_or(1.0, |(_, factor)| factor)
    }
}

fn is_zero(steps: &i8) -> bool {
    *steps == 0
}

pub(super) fn wear_off(mut seats: Query<(&mut Boosts, &Paddle)>) {
    for (mut boosts, paddle) in seats
        .iter_mut()
        .filter(|(boosts, _)| !boosts.active.is_empty())
    {
        if let Some(left) = &mut boosts.afterimage {
            *left = if paddle.swing == 0.0 {
                *left - Ticks(1)
            } else {
                AFTERIMAGE
            };
        }
        boosts.reload = boosts.reload - Ticks(1);
        boosts.active.retain_mut(|(_, left)| {
            *left = *left - Ticks(1);
            *left > Ticks(0)
        });
    }
}

pub(super) fn fit_paddles(
    matches: Query<&Arkanoid>,
    mut seats: Query<(&Seat, &Boosts, &mut Paddle, &InMatch), Changed<Boosts>>,
) {
    for (seat, boosts, mut paddle, owner) in &mut seats {
        if let Ok(rules) = matches.get(owner.0) {
            boosts.fit(&mut paddle, &rules.tuning, &rules.handicaps[seat.index()]);
        }
    }
}
