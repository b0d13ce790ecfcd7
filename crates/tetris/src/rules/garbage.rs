//! The garbage that waits for a seat, and where its holes fall.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Dice, Ticks};
use stacker::WIDTH;

use super::{Matrix, is_default};

/// More than this can never be dug out, so more is not kept.
pub(super) const MOST_WAITING: u32 = 1000;
/// The rows of a dig that are on the field at one time.
const DIG_ROWS: u32 = 9;

/// The garbage that is on its way to a seat, and from it.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Garbage {
    /// Each attack's rows and the time from which they can rise, oldest first.
    pub waiting: VecDeque<(u32, Ticks)>,
    /// Hundredths of a row that a handicap has left over.
    remainder: u8,
    /// Whether part of the oldest attack has risen, and the rest keeps its hole.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) keeps_hole: bool,
    /// The parts of what was sent in this tick.
    #[serde(skip)]
    pub(super) sent: Vec<u32>,
}

/// Where the holes of garbage fall. No bot queries it.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Holes {
    pub dice: Dice,
    last: u8,
}

impl Garbage {
    pub(crate) fn lines(&self) -> u32 {
        self.waiting
            .iter()
            .fold(0, |sum, &(lines, _)| sum.saturating_add(lines))
    }

    pub(super) fn receive(&mut self, lines: u32, percent: u32, ready: Ticks) {
        if lines == 0 {
            return;
        }
        let hundredths = lines.min(MOST_WAITING) * percent + u32::from(self.remainder);
        self.remainder = (hundredths % 100) as u8;
        let lines = (hundredths / 100).min(MOST_WAITING - self.lines());
        self.waiting.extend((lines > 0).then_some((lines, ready)));
    }

    /// Takes up to `most` rows from the oldest attack, if it is ready by `now`.
    pub(super) fn take(&mut self, most: u32, now: Ticks) -> Option<u32> {
        let (lines, _) = self
            .waiting
            .front_mut()
            .filter(|(_, ready)| most > 0 && *ready <= now)?;
        let taken = most.min(*lines);
        *lines -= taken;
        self.keeps_hole &= *lines > 0;
        self.waiting.pop_front_if(|(lines, _)| *lines == 0);
        Some(taken)
    }

    /// Takes away up to `most` rows, ready or not, and says how many.
    pub(super) fn cancel(&mut self, most: u32) -> u32 {
        let mut left = most;
        while let Some(cancelled) = self.take(left, Ticks(u32::MAX)) {
            left -= cancelled;
        }
        most - left
    }

    /// What was sent in this tick, as one attack.
    pub(super) fn take_sent(&mut self) -> u32 {
        self.sent.drain(..).fold(0, u32::saturating_add)
    }
}

impl Holes {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(seed, 1),
            last: 0,
        }
    }

    pub(super) fn last(&self) -> usize {
        usize::from(self.last) % WIDTH
    }

    pub(super) fn anywhere(&mut self) -> usize {
        self.last = self.dice.below(WIDTH as u32) as u8;
        self.last.into()
    }

    pub(super) fn elsewhere(&mut self) -> usize {
        self.last =
            ((u32::from(self.last) + 1 + self.dice.below(WIDTH as u32 - 1)) % WIDTH as u32) as u8;
        self.last.into()
    }

    /// Brings a dig's garbage back to its full height, as far as any is `left`.
    pub(super) fn refill(&mut self, matrix: &mut Matrix, left: u32) -> bool {
        (matrix.garbage_rows()..left.min(DIG_ROWS)).all(|_| matrix.raise(self.elsewhere()))
    }
}
