//! The effects of capsules that last for a time.

use bevy::prelude::*;
use physics::Paddle;
use serde::{Deserialize, Serialize};
use sim::{InMatch, Seat, Ticks};

use super::{Arkanoid, Court, Handicap, Powers, Tuning};
use crate::levels::Bonus;

/// The most time that an effect can have left, however often it is extended.
const LONGEST: Ticks = Ticks(60 * sim::TICKS_PER_SECOND);
/// Taking one of a pair ends the other.
const OPPOSITES: [[Bonus; 2]; 4] = [
    [Bonus::Enlarge, Bonus::Shrink],
    [Bonus::Slow, Bonus::Fast],
    [Bonus::Energy, Bonus::Weak],
    [Bonus::Magnet, Bonus::Curse],
];

/// A seat's active effects.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Boosts {
    /// Each with the time that it has left, oldest first.
    active: Vec<(Bonus, Ticks)>,
    /// Until the laser can fire again.
    pub(super) reload: Ticks,
}

impl Boosts {
    pub(crate) fn active(&self) -> &[(Bonus, Ticks)] {
        &self.active
    }

    #[inline]
    pub(crate) fn has(&self, bonus: Bonus) -> bool {
        self.active.iter().any(|&(active, _)| active == bonus)
    }

    /// Starts an effect, or starts its time afresh.
    pub(crate) fn start(&mut self, bonus: Bonus, time: Ticks) {
        let pair = OPPOSITES.iter().find(|pair| pair.contains(&bonus));
        self.active.retain(|(active, _)| {
            *active != bonus && pair.is_none_or(|pair| !pair.contains(active))
        });
        self.active.push((bonus, time));
    }

    /// Adds half as much again to the time that each effect has left.
    pub(super) fn extend(&mut self) {
        for (_, left) in &mut self.active {
            *left = (*left + Ticks(left.0 / 2)).min(LONGEST);
        }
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
        paddle.swing != 0.0 || !self.has(Bonus::Ghost)
    }

    /// Gives `paddle` the length and the speed that these effects leave it.
    pub(super) fn fit(&self, paddle: &mut Paddle, tuning: &Tuning, handicap: &Handicap) {
        let size = self.factor(
            (Bonus::Enlarge, tuning.capsules.enlarged),
            (Bonus::Shrink, tuning.capsules.shrunk),
        );
        paddle.half_length = tuning.paddle.half_length * size * f32::from(handicap.paddle) / 100.0;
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

pub(super) fn wear_off(mut seats: Query<&mut Boosts>) {
    for mut boosts in seats.iter_mut().filter(|boosts| !boosts.active.is_empty()) {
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
    for (seat, boosts, mut paddle, game) in &mut seats {
        if let Ok(rules) = matches.get(game.0) {
            boosts.fit(&mut paddle, &rules.tuning, &rules.handicaps[seat.index()]);
        }
    }
}
