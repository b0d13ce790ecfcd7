//! What keys do to a piece: shifts and their repeats, turns, drops and hold.

use bevy::prelude::*;
use stacker::{Step, Turn};

use super::well::{Matches, Moment, Well, WellItem};
use crate::rules::handling::HeldKeys;
use crate::rules::{Key, KeyPresses, WellIncident};

/// Repeats count in thirds of a millisecond, of which a tick is a whole number.
const THIRDS_PER_TICK: u32 = 25;

fn thirds(milliseconds: u16) -> u32 {
    3 * u32::from(milliseconds)
}

pub(in crate::rules) fn press_keys(matches: Matches, mut wells: Query<(Well, &KeyPresses)>) {
    for (mut well, keys) in &mut wells {
        let Some(moment) = well.moment(&matches) else {
            continue;
        };
        if let Some(cues) = keys.cues(moment.rules) {
            well.follow(cues, moment);
            continue;
        }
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
        let HeldKeys {
            shifts, cut, guard, ..
        } = &mut *self.held_keys;
        for wait in shifts.iter_mut().map(|(_, wait)| wait).chain([cut, guard]) {
            *wait = wait.saturating_sub(THIRDS_PER_TICK);
        }
    }

    fn press(&mut self, key: Key, moment: Moment) {
        match key {
            Key::Left | Key::Right => {
                self.release(key);
                self.held_keys
                    .shifts
                    .push((key, thirds(self.handling.das_ms) + THIRDS_PER_TICK));
                self.piece_state.count_press();
                self.shift(key, moment);
            }
            Key::SoftDrop => {
                self.held_keys.lowering = true;
                let is_instant = self.handling.soft_drop == 0;
                self.lower(if is_instant { u32::MAX } else { 1 }, true);
            }
            Key::HardDrop if self.held_keys.guard == 0 => self.hard_drop(moment),
            Key::HardDrop => {}
            Key::TurnLeft => self.turn(Turn::Anticlockwise, moment),
            Key::TurnRight => self.turn(Turn::Clockwise, moment),
            Key::TurnHalf if moment.rules.ruleset.half_turn => self.turn(Turn::Half, moment),
            Key::TurnHalf => {}
            Key::Hold if self.piece_state.falling().is_none() => {
                self.held_keys.buffered_hold = true
            }
            Key::Hold => self.hold(moment),
        }
    }

    fn release(&mut self, key: Key) {
        self.held_keys.shifts.retain(|&(held, _)| held != key);
        self.held_keys.lowering &= key != Key::SoftDrop;
    }

    /// Shifts the piece as often as the latest direction is due to. A repeat that cannot be made,
    /// against a wall or with no piece, stays due.
    fn repeat(&mut self, moment: Moment) {
        while self.held_keys.cut == 0
            && let Some(&(key, wait)) = self.held_keys.shifts.last()
            && wait <= THIRDS_PER_TICK
            && self.shift(key, moment)
        {
            let wait = if wait == 0 { THIRDS_PER_TICK } else { wait };
            self.held_keys.shifts.pop();
            self.held_keys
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
        self.log.extend(moved.then_some(WellIncident::Shifted));
        moved
    }

    fn turn(&mut self, turn: Turn, moment: Moment) {
        if self.piece_state.falling().is_none() {
            self.held_keys.buffered_turn = Some(turn);
        } else if self.steer(Step::Turn(turn), moment) {
            self.piece_state.count_press();
            self.held_keys.cut = thirds(self.handling.cut_ms);
            self.log.push(WellIncident::Turned);
        }
    }

    /// Applies to a new piece what was pressed before it came.
    pub(super) fn greet_piece(&mut self, moment: Moment) {
        self.held_keys.cut = thirds(self.handling.cut_ms);
        if std::mem::take(&mut self.held_keys.buffered_hold) {
            self.hold(moment);
        }
        if let Some(turn) = self.held_keys.buffered_turn.take() {
            self.turn(turn, moment);
        }
    }

    /// Ignores hard drops for a moment, since one may have been meant for the piece that just locked.
    pub(super) fn raise_guard(&mut self) {
        self.held_keys.guard = thirds(self.handling.guard_ms);
    }
}
