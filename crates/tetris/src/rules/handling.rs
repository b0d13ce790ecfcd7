//! What keys do to a piece: shifts and their repeats, turns, drops and hold.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Error, Options};
use stacker::{Step, Turn};

use super::well::{Matches, Moment, Well, WellItem};
use super::{Key, Keys, What};

/// Repeats count in thirds of a millisecond, of which a tick is a whole number.
const THIRDS_PER_TICK: u32 = 25;

/// How a seat's keys repeat.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Handling {
    das_ms: u16,
    arr_ms: u16,
    cut_ms: u16,
    /// What a soft drop multiplies gravity by. 0 is instant.
    pub(super) soft_drop: u16,
    guard_ms: u16,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            guard_ms: 150,
            ..Self::FOR_BOTS
        }
    }
}

impl Handling {
    /// A bot only taps, and never drops by accident.
    pub(super) const FOR_BOTS: Self = Self {
        das_ms: 167,
        arr_ms: 33,
        cut_ms: 0,
        soft_drop: 20,
        guard_ms: 0,
    };

    pub(super) fn read(options: &Options) -> Result<Self, Error> {
        let usual = Self::default();
        let number = |name, usual| Ok::<_, Error>(options.number(name, 0..=1000)?.unwrap_or(usual));
        Ok(Self {
            das_ms: number("das", usual.das_ms)?,
            arr_ms: number("arr", usual.arr_ms)?,
            cut_ms: number("das-cut", usual.cut_ms)?,
            soft_drop: number("soft-drop", usual.soft_drop)?,
            guard_ms: number("drop-guard", usual.guard_ms)?,
        })
    }
}

fn thirds(milliseconds: u16) -> u32 {
    3 * u32::from(milliseconds)
}

/// The keys that a seat is holding, and the waits that go with them.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Fingers {
    /// The directions that are down, the latest last, each with the time until it next repeats.
    shifts: Vec<(Key, u32)>,
    pub lowering: bool,
    /// Pressed while there was no piece, for the next one.
    buffered_turn: Option<Turn>,
    buffered_hold: bool,
    /// The time for which repeats still rest, and for which a hard drop is still ignored.
    cut: u32,
    guard: u32,
}

pub(super) fn press_keys(matches: Matches, mut wells: Query<(Well, &Keys)>) {
    for (mut well, keys) in &mut wells {
        let Some(moment) = well.moment(&matches) else {
            continue;
        };
        well.charge();
        for &(key, down) in &keys.0 {
            if down {
                well.press(key, moment)
            } else {
                well.release(key)
            }
        }
        well.repeat(moment);
    }
}

impl WellItem<'_, '_> {
    /// Lets a tick pass for every wait. A repeat is due once its wait is under one tick: the
    /// remainder is what the next wait starts from.
    fn charge(&mut self) {
        let Fingers {
            shifts, cut, guard, ..
        } = &mut *self.fingers;
        for wait in shifts.iter_mut().map(|(_, wait)| wait).chain([cut, guard]) {
            *wait = wait.saturating_sub(THIRDS_PER_TICK);
        }
    }

    fn press(&mut self, key: Key, moment: Moment) {
        match key {
            Key::Left | Key::Right => {
                self.release(key);
                self.fingers
                    .shifts
                    .push((key, thirds(self.handling.das_ms) + THIRDS_PER_TICK));
                self.hand.count_press();
                self.shift(key, moment);
            }
            Key::SoftDrop => {
                self.fingers.lowering = true;
                let is_instant = self.handling.soft_drop == 0;
                self.lower(if is_instant { u32::MAX } else { 1 }, true);
            }
            Key::HardDrop if self.fingers.guard == 0 => self.hard_drop(moment),
            Key::HardDrop => {}
            Key::TurnLeft => self.turn(Turn::Anticlockwise, moment),
            Key::TurnRight => self.turn(Turn::Clockwise, moment),
            Key::TurnHalf if moment.rules.ruleset.half_turn => self.turn(Turn::Half, moment),
            Key::TurnHalf => {}
            Key::Hold if self.hand.falling().is_none() => self.fingers.buffered_hold = true,
            Key::Hold => self.hold(moment),
        }
    }

    fn release(&mut self, key: Key) {
        self.fingers.shifts.retain(|&(held, _)| held != key);
        self.fingers.lowering &= key != Key::SoftDrop;
    }

    /// Shifts the piece as often as the latest direction is due to. A repeat that cannot be made,
    /// against a wall or with no piece, stays due.
    fn repeat(&mut self, moment: Moment) {
        while self.fingers.cut == 0
            && let Some(&(key, wait)) = self.fingers.shifts.last()
            && wait <= THIRDS_PER_TICK
            && self.shift(key, moment)
        {
            let wait = if wait == 0 { THIRDS_PER_TICK } else { wait };
            self.fingers.shifts.pop();
            self.fingers
                .shifts
                .push((key, wait + thirds(self.handling.arr_ms)));
        }
    }

    fn shift(&mut self, key: Key, moment: Moment) -> bool {
        let step = if key == Key::Left {
            Step::Left
        } else {
            Step::Right
        };
        let moved = self.steer(step, moment);
        self.log.extend(moved.then_some(What::Shifted));
        moved
    }

    fn turn(&mut self, turn: Turn, moment: Moment) {
        if self.hand.falling().is_none() {
            self.fingers.buffered_turn = Some(turn);
        } else if self.steer(Step::Turn(turn), moment) {
            self.hand.count_press();
            self.fingers.cut = thirds(self.handling.cut_ms);
            self.log.push(What::Turned);
        }
    }

    /// Applies to a new piece what was pressed before it came.
    pub(super) fn greet_piece(&mut self, moment: Moment) {
        self.fingers.cut = thirds(self.handling.cut_ms);
        if std::mem::take(&mut self.fingers.buffered_hold) {
            self.hold(moment);
        }
        if let Some(turn) = self.fingers.buffered_turn.take() {
            self.turn(turn, moment);
        }
    }

    /// Ignores hard drops for a moment, since one may have been meant for the piece that just locked.
    pub(super) fn raise_guard(&mut self) {
        self.fingers.guard = thirds(self.handling.guard_ms);
    }
}
