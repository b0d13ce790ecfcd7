//! Pick-ups, what they give, and the size that all of it leaves a paddle.

use bevy::prelude::*;
use physics::Paddle;
use serde::{Deserialize, Serialize};
use sim::{Dice, Seat, Seats, Ticks};

use super::rally::{Gift, PickUp, Rally};
use super::setup::Pong;
use super::tuning::{HALF_FIELD, Tuning};

pub(crate) const PICK_UP_RADIUS: f32 = 22.0;
/// On the field at one time. A new one replaces the oldest.
pub(super) const MOST_PICK_UPS: usize = 3;
/// The share of its first length below which a long rally shrinks no paddle.
const SHORTEST: f32 = 0.1;

/// The pick-ups of a `power` match.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PickUps {
    /// Oldest first.
    pub lying: Vec<PickUp>,
    since_last: Ticks,
}

/// What pick-ups have done to a seat.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Powers {
    /// The time left of each.
    pub grown: Ticks,
    pub shrunk: Ticks,
    /// Whether its goal will stop one ball.
    pub shield: bool,
    /// Whether its next return will be a fast one.
    pub fast_shot: bool,
}

impl Powers {
    pub(super) fn take(&mut self, gift: Gift, tuning: &Tuning) {
        match gift {
            Gift::Grow => self.grown = tuning.power_time,
            Gift::Shrink => self.shrunk = tuning.power_time,
            Gift::Shield => self.shield = true,
            Gift::FastShot => self.fast_shot = true,
            Gift::Multiball => {}
        }
    }
}

impl Pong {
    /// Units a second at which a seat sends the ball across, after so many hits.
    #[inline]
    pub(crate) fn pace(&self, powers: &Powers, hits: u32) -> f32 {
        let boost = if powers.fast_shot {
            self.tuning.fast_shot
        } else {
            1.0
        };
        self.tuning.pace.at(hits.saturating_add(1)) * boost
    }

    pub(crate) fn half_length(&self, seat: Seat, powers: &Powers, hits: u32) -> f32 {
        let tuning = &self.tuning;
        let factor = |left: Ticks, factor| if left > Ticks(0) { factor } else { 1.0 };
        let late_hits = tuning
            .shrink_after
            .map_or(0, |after| hits.saturating_sub(after));
        let worn = (1.0 - tuning.shrink_per_hit * late_hits as f32).max(SHORTEST);
        let handicap = f32::from(self.paddles[seat.index()]) / 100.0;
        tuning.half_length
            * handicap
            * worn
            * factor(powers.grown, tuning.grown)
            * factor(powers.shrunk, tuning.shrunk)
    }
}

pub(super) fn pass_time(
    mut matches: Query<(&Pong, &Seats, &mut Rally, &mut PickUps, &mut Dice)>,
    mut seats: Query<&mut Powers>,
) {
    use Gift::*;
    for (rules, own, mut rally, mut pick_ups, mut dice) in &mut matches {
        if rally.serve.is_some() {
            continue;
        }
        // So that the paddles are fitted again.
        rally.set_changed();
        let mut own = seats.iter_many_mut(own.iter());
        while let Some(mut powers) = own.fetch_next() {
            powers.grown = powers.grown - Ticks(1);
            powers.shrunk = powers.shrunk - Ticks(1);
        }
        pick_ups.since_last = pick_ups.since_last + Ticks(1);
        if pick_ups.since_last >= rules.tuning.pick_up_wait {
            pick_ups.since_last = Ticks(0);
            if pick_ups.lying.len() == MOST_PICK_UPS {
                pick_ups.lying.remove(0);
            }
            let at = HALF_FIELD * Vec2::new(dice.between(-0.45, 0.45), dice.between(-0.8, 0.8));
            let gift = [Multiball, Grow, Shrink, Shield, FastShot][dice.below(5) as usize];
            pick_ups.lying.push(PickUp { at, gift });
        }
    }
}

pub(super) fn fit_paddles(
    matches: Query<(&Pong, &Seats, &Rally), Changed<Rally>>,
    mut seats: Query<(&Seat, &Powers, &mut Paddle)>,
) {
    for (rules, own, rally) in &matches {
        let mut own = seats.iter_many_mut(own.iter());
        while let Some((&seat, powers, mut paddle)) = own.fetch_next() {
            paddle.half_length = rules.half_length(seat, powers, rally.hits);
        }
    }
}
