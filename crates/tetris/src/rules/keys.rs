//! The intent: a tick's presses and releases, in order.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Inputs, Intent};

/// Far more than a person or a bot makes in one tick.
const MOST_PRESSES: usize = 512;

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

/// Each key that went down (true) or up.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub(crate) struct KeyPresses(pub Vec<(Key, bool)>);

impl KeyPresses {
    pub(crate) fn tap(&mut self, key: Key) {
        self.0.extend([(key, true), (key, false)]);
    }
}

impl Intent for KeyPresses {
    fn write(&self, numbers: &mut Vec<i32>) {
        numbers.extend(
            self.0
                .iter()
                .map(|&(key, down)| 2 * key as i32 + i32::from(down)),
        );
    }

    fn read(numbers: &[i32]) -> Option<Self> {
        if numbers.len() > MOST_PRESSES {
            return None;
        }
        let press = |&number: &i32| {
            let (key, _) = KEYS.get(usize::try_from(number).ok()? / 2)?;
            Some((*key, number % 2 == 1))
        };
        numbers.iter().map(press).collect::<Option<_>>().map(Self)
    }
}

pub(super) fn read_inputs(mut seats: Query<(&Inputs, &mut KeyPresses)>) {
    for (inputs, mut keys) in &mut seats {
        let presses = inputs.presses().iter().filter_map(|press| {
            let (key, _) = KEYS.iter().find(|(_, name)| *name == press.action)?;
            Some((*key, press.down))
        });
        keys.0.extend(presses.take(MOST_PRESSES));
    }
}
