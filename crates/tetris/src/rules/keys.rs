//! The intent: a tick's presses and releases, in order, and in a royale any change of tactic.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Inputs, Intent, Seat};

use super::{Contender, Cue, MOST_SEATS, Tactic, Tetris};

/// Far more than a person or a bot makes in one tick.
pub(crate) const MOST_PRESSES: usize = 512;
/// In a replay, a change of tactic follows the presses. From the first of these numbers come the
/// tactics that have keys, and from the second the seats.
const FIRST_TACTIC: i32 = 100;
const FIRST_SEAT: i32 = 200;
/// An intent that starts with this number holds cues and nothing else.
const CUED: i32 = 300;

/// In the order of their numbers in a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Key {
    Left,
    Right,
    SoftDrop,
    HardDrop,
    TurnLeft,
    TurnRight,
    TurnHalf,
    Hold,
}

/// Each key, and the name of the action that presses it.
const KEYS: [(Key, &str); 8] = [
    (Key::Left, "left"),
    (Key::Right, "right"),
    (Key::SoftDrop, "soft_drop"),
    (Key::HardDrop, "hard_drop"),
    (Key::TurnLeft, "turn_left"),
    (Key::TurnRight, "turn_right"),
    (Key::TurnHalf, "turn_half"),
    (Key::Hold, "hold"),
];

/// Each key that went down (true) or up, and the tactic to change to; or the cues of an imported match.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub(crate) struct KeyPresses(
    pub Vec<(Key, bool)>,
    pub Option<Tactic>,
    pub Option<Vec<Cue>>,
);

impl KeyPresses {
    pub(crate) fn tap(&mut self, key: Key) {
        self.0.extend([(key, true), (key, false)]);
    }

    /// This tick's cues, if they drive the seat. Once they stop, the usual rules take over.
    pub(super) fn cues(&self, rules: &Tetris) -> Option<&[Cue]> {
        self.2.as_deref().filter(|_| rules.is_imported)
    }
}

impl Intent for KeyPresses {
    fn write(&self, numbers: &mut Vec<i32>) {
        if let Some(cues) = &self.2 {
            numbers.push(CUED);
            return numbers.extend(cues.iter().map(|cue| cue.number()));
        }
        numbers.extend(
            self.0
                .iter()
                .map(|&(key, down)| 2 * key as i32 + i32::from(down)),
        );
        numbers.extend(self.1.and_then(number_of));
    }

    fn read(numbers: &[i32]) -> Option<Self> {
        if let [CUED, cues @ ..] = numbers
            && cues.len() <= MOST_PRESSES
        {
            let cues = cues.iter().map(|&number| Cue::from_number(number));
            return Some(Self(Vec::new(), None, Some(cues.collect::<Option<_>>()?)));
        }
        let tactic = numbers.last().copied().and_then(tactic_of);
        let numbers = &numbers[..numbers.len() - usize::from(tactic.is_some())];
        if numbers.len() > MOST_PRESSES {
            return None;
        }
        let press = |&number: &i32| {
            let (key, _) = KEYS.get(usize::try_from(number).ok()? / 2)?;
            Some((*key, number % 2 == 1))
        };
        let presses = numbers.iter().map(press).collect::<Option<_>>()?;
        Some(Self(presses, tactic, None))
    }
}

fn number_of(tactic: Tactic) -> Option<i32> {
    if let Tactic::Seat(seat) = tactic {
        return Some(FIRST_SEAT + i32::from(seat.0));
    }
    let place = Tactic::KEYED.iter().position(|&(it, _)| it == tactic)?;
    Some(FIRST_TACTIC + place as i32)
}

fn tactic_of(number: i32) -> Option<Tactic> {
    let past = |first: i32| usize::try_from(number.checked_sub(first)?).ok();
    match past(FIRST_SEAT) {
        Some(seat) => (seat < MOST_SEATS).then_some(Tactic::Seat(Seat(seat as u8))),
        None => Some(Tactic::KEYED.get(past(FIRST_TACTIC)?)?.0),
    }
}

pub(super) fn read_inputs(mut seats: Query<(&Inputs, &mut KeyPresses, Has<Contender>)>) {
    for (inputs, mut keys, contends) in &mut seats {
        for press in inputs.presses().iter().filter(|it| contends && it.down) {
            let keyed = Tactic::KEYED.iter().find(|(_, name)| *name == press.action);
            keys.1 = keyed.map(|&(tactic, _)| tactic).or(keys.1);
        }
        let presses = inputs.presses().iter().filter_map(|press| {
            let (key, _) = KEYS.iter().find(|(_, name)| *name == press.action)?;
            Some((*key, press.down))
        });
        keys.0.extend(presses.take(MOST_PRESSES));
    }
}
