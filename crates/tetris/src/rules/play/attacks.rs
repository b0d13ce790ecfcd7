//! Attacks that cancel, wait and rise, and the pressure that ends a round.

use bevy::prelude::*;
use sim::{Elapsed, Seats, Ticks};
use stacker::Bonuses;

use super::well::{Moment, WellItem};
use crate::rules::delays::ticks;
use crate::rules::{Garbage, KeyPresses, Mode, Round, Tetris, WellIncident};

/// The time between two waves of pressure, and the time in which they grow a row heavier.
const PRESSURE_PERIOD: Ticks = Ticks(5 * sim::TICKS_PER_SECOND);
const PRESSURE_RISE: Ticks = Ticks(30 * sim::TICKS_PER_SECOND);
/// The least of the pressure that a handicap lets through, in percent.
pub(in crate::rules) const LEAST_PRESSURE: u32 = 25;

impl WellItem<'_, '_> {
    /// Cancels waiting garbage, and sends the rest.
    pub(super) fn attack(&mut self, parts: [u32; 5], bonuses: &Bonuses) {
        let (mut round, mut sent) = (self.totals.round.unwrap_or_default(), 0_u32);
        for lines in parts.into_iter().filter(|&lines| lines > 0) {
            let spare =
                bonuses.spare_cancelling(lines, round.pieces, round.sent, self.garbage.lines());
            let cancelled = self.garbage.cancel(lines.saturating_add(spare));
            self.counts.cancelled = self.counts.cancelled.saturating_add(cancelled);
            let left = lines.saturating_sub(cancelled);
            self.garbage.sent.push(left);
            (round.sent, sent) = (round.sent.saturating_add(left), sent.saturating_add(left));
        }
        round.pieces = round.pieces.saturating_add(1);
        self.totals.round = self.totals.round.and(Some(round));
        self.log
            .extend((sent > 0).then_some(WellIncident::Sent(sent)));
    }

    /// Raises what is ready, after a piece that cleared nothing. Returns false if the seat tops out.
    pub(super) fn raise_garbage(&mut self, Moment { rules, now }: Moment) -> bool {
        if rules.mode == Mode::Dig {
            return self.holes.refill(
                &mut self.matrix,
                rules.goal.unwrap_or(0).saturating_sub(self.totals.dug),
            );
        }
        let garbage = &rules.ruleset.garbage;
        let (mut risen, mut stands) = (0, true);
        while let (keeps_hole, attacks) = (self.garbage.keeps_hole, self.garbage.waiting.len())
            && let Some(lines) = self.garbage.take(garbage.cap - risen, now)
        {
            self.garbage.keeps_hole =
                garbage.hole_per_part && self.garbage.waiting.len() == attacks;
            let mut hole = if keeps_hole {
                self.holes.last()
            } else {
                self.holes.anywhere()
            };
            for _ in 0..lines {
                stands &= self.matrix.raise(hole);
                if self.holes.dice.chance(garbage.messiness) {
                    hole = self.holes.elsewhere();
                }
            }
            risen += lines;
        }
        self.log
            .extend((risen > 0).then_some(WellIncident::Rose(risen)));
        stands
    }
}

pub(in crate::rules) fn deliver_garbage(
    matches: Query<(&Tetris, &Seats, &Elapsed, &Round)>,
    mut seats: Query<(&mut Garbage, &KeyPresses)>,
) {
    for (rules, own, now, round) in matches
        .iter()
        .filter(|(rules, ..)| rules.mode == Mode::Versus)
    {
        let Ok([mut first, mut second]) = seats.get_many_mut([own[0], own[1]]) else {
            continue;
        };
        let sent = [&mut second, &mut first].map(|(garbage, _)| {
            match rules.ruleset.garbage.hole_per_part {
                true => (0, std::mem::take(&mut garbage.sent)),
                false => (garbage.take_sent(), Vec::new()),
            }
        });
        let ready = now.0 + ticks(rules.ruleset.garbage.delay_ms);
        let pressure = pressure(rules, round.time);
        let least = LEAST_PRESSURE * u32::from(rules.corrections.two_seats_end);
        for (((garbage, keys), (whole, parts)), handicap) in [&mut first, &mut second]
            .into_iter()
            .zip(sent)
            .zip(&rules.handicaps)
        {
            if keys.cues(rules).is_some() {
                continue;
            }
            for lines in parts.into_iter().chain([whole]) {
                garbage.receive(lines, handicap.garbage, ready);
            }
            garbage.receive(pressure, handicap.garbage.max(least), ready);
        }
    }
}

/// The rows that every seat gets at this time of a round, so that it ends.
pub(in crate::rules) fn pressure(rules: &Tetris, time: Ticks) -> u32 {
    let late = time - Ticks::from_seconds(rules.ruleset.garbage.pressure_after_seconds.into());
    let is_due =
        rules.think_ms.is_none() && late > Ticks(0) && late.0.is_multiple_of(PRESSURE_PERIOD.0);
    if is_due {
        1 + late.0 / PRESSURE_RISE.0
    } else {
        0
    }
}
