//! The intent: a tick's presses and releases, in order.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Inputs, Intent};

use crate::info::TETRIS;

/// Far more than a person or a bot makes in one tick.
const MOST_PRESSES: usize = 512;

/// In the order of the game's actions.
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

const KEYS: [Key; 8] = {
    use Key::*;
    [
        Left, Right, SoftDrop, HardDrop, TurnLeft, TurnRight, TurnHalf, Hold,
    ]
};

/// Each key that went down (true) or up.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub(crate) struct Keys(pub Vec<(Key, bool)>);

impl Keys {
    pub(crate) fn tap(&mut self, key: Key) {
        self.0.extend([(key, true), (key, false)]);
    }
}

impl Intent for Keys {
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
            let key = KEYS.get(usize::try_from(number).ok()? / 2)?;
            Some((*key, number % 2 == 1))
        };
        numbers.iter().map(press).collect::<Option<_>>().map(Self)
    }
}

pub(super) fn read_inputs(mut seats: Query<(&Inputs, &mut Keys)>) {
    for (inputs, mut keys) in &mut seats {
        let presses = inputs.presses().iter().filter_map(|press| {
            let index = TETRIS
                .actions
                .iter()
                .position(|action| action.name == press.action)?;
            Some((KEYS[index], press.down))
        });
        keys.0.extend(presses.take(MOST_PRESSES));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_are_in_the_order_of_the_actions() {
        let names: Vec<_> = TETRIS.actions.iter().map(|action| action.name).collect();
        assert_eq!(serde_json::json!(KEYS), serde_json::json!(names));
    }
}
