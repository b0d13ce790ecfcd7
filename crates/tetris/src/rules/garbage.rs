//! Garbage: attacks that cancel, wait and rise, rising pressure, and the rows of `dig`.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Dice, Elapsed, Seats, Ticks};
use stacker::WIDTH;

use super::ruleset::ticks;
use super::well::{Moment, WellItem};
use super::{Matrix, Mode, Round, Tetris, What};

/// More than this can never be dug out, so more is not kept.
pub(super) const MOST_WAITING: u32 = 1000;
/// The rows of a dig that are on the field at one time.
const DIG_ROWS: u32 = 9;
/// The time between two waves of pressure, and the time in which they grow a row heavier.
const PRESSURE_PERIOD: Ticks = Ticks(5 * sim::TICKS_PER_SECOND);
const PRESSURE_RISE: Ticks = Ticks(30 * sim::TICKS_PER_SECOND);

/// The garbage that is on its way to a seat, and from it.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Garbage {
    /// Each attack's rows and the time from which they can rise, oldest first.
    pub waiting: VecDeque<(u32, Ticks)>,
    /// Hundredths of a row that a handicap has left over.
    remainder: u8,
    /// Rows sent in this tick.
    #[serde(skip)]
    sent: u32,
}

/// Where the holes of garbage fall. No bot queries it.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Holes {
    dice: Dice,
    last: u8,
}

impl Garbage {
    pub(crate) fn lines(&self) -> u32 {
        self.waiting
            .iter()
            .fold(0, |sum, &(lines, _)| sum.saturating_add(lines))
    }

    fn receive(&mut self, lines: u32, percent: u32, ready: Ticks) {
        let hundredths = lines.min(MOST_WAITING) * percent + u32::from(self.remainder);
        self.remainder = (hundredths % 100) as u8;
        let lines = (hundredths / 100).min(MOST_WAITING - self.lines());
        self.waiting.extend((lines > 0).then_some((lines, ready)));
    }

    /// Takes up to `most` rows from the oldest attack, if it is ready by `now`.
    fn take(&mut self, most: u32, now: Ticks) -> Option<u32> {
        let (lines, _) = self
            .waiting
            .front_mut()
            .filter(|(_, ready)| most > 0 && *ready <= now)?;
        let taken = most.min(*lines);
        *lines -= taken;
        self.waiting.pop_front_if(|(lines, _)| *lines == 0);
        Some(taken)
    }
}

impl Holes {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(seed, 1),
            last: 0,
        }
    }

    fn anywhere(&mut self) -> usize {
        self.last = self.dice.below(WIDTH as u32) as u8;
        self.last.into()
    }

    fn elsewhere(&mut self) -> usize {
        self.last =
            ((u32::from(self.last) + 1 + self.dice.below(WIDTH as u32 - 1)) % WIDTH as u32) as u8;
        self.last.into()
    }

    /// Brings a dig's garbage back to its full height, as far as any is `left`.
    pub(super) fn refill(&mut self, matrix: &mut Matrix, left: u32) -> bool {
        (matrix.garbage_rows()..left.min(DIG_ROWS)).all(|_| matrix.raise(self.elsewhere()))
    }
}

impl WellItem<'_, '_> {
    /// Cancels waiting garbage, and sends the rest.
    pub(super) fn attack(&mut self, mut lines: u32) {
        while let Some(cancelled) = self.garbage.take(lines, Ticks(u32::MAX)) {
            lines -= cancelled;
        }
        self.garbage.sent = self.garbage.sent.saturating_add(lines);
        self.log.extend((lines > 0).then_some(What::Sent(lines)));
    }

    /// Raises what is ready, after a piece that cleared nothing. Returns false if the seat tops out.
    pub(super) fn raise_garbage(&mut self, Moment { rules, now }: Moment) -> bool {
        if rules.mode == Mode::Dig {
            return self.holes.refill(
                &mut self.matrix,
                rules.goal.unwrap_or(0).saturating_sub(self.tally.dug),
            );
        }
        let garbage = &rules.ruleset.garbage;
        let (mut risen, mut stands) = (0, true);
        while let Some(lines) = self.garbage.take(garbage.cap - risen, now) {
            let mut hole = self.holes.anywhere();
            for _ in 0..lines {
                stands &= self.matrix.raise(hole);
                if self.holes.dice.chance(garbage.messiness) {
                    hole = self.holes.elsewhere();
                }
            }
            risen += lines;
        }
        self.log.extend((risen > 0).then_some(What::Rose(risen)));
        stands
    }
}

pub(super) fn deliver_garbage(
    matches: Query<(&Tetris, &Seats, &Elapsed, &Round)>,
    mut seats: Query<&mut Garbage>,
) {
    for (rules, own, now, round) in matches
        .iter()
        .filter(|(rules, ..)| rules.mode == Mode::Versus)
    {
        let Ok([mut first, mut second]) = seats.get_many_mut([own[0], own[1]]) else {
            continue;
        };
        let sent = [
            std::mem::take(&mut second.sent),
            std::mem::take(&mut first.sent),
        ];
        let ready = now.0 + ticks(rules.ruleset.garbage.delay_ms);
        for ((garbage, sent), handicap) in [&mut first, &mut second]
            .into_iter()
            .zip(sent)
            .zip(&rules.handicaps)
        {
            for lines in [sent, pressure(rules, round.time)]
                .into_iter()
                .filter(|&lines| lines > 0)
            {
                garbage.receive(lines, handicap.garbage, ready);
            }
        }
    }
}

/// The rows that both seats get at this time of a round, so that it ends.
fn pressure(rules: &Tetris, time: Ticks) -> u32 {
    let late = time - Ticks::from_seconds(rules.ruleset.garbage.pressure_after_seconds.into());
    let is_due =
        rules.think_ms.is_none() && late > Ticks(0) && late.0.is_multiple_of(PRESSURE_PERIOD.0);
    if is_due {
        1 + late.0 / PRESSURE_RISE.0
    } else {
        0
    }
}
