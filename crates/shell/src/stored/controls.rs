//! Things that can be pressed, and those that a player has chosen.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Control {
    /// By its place on the keyboard.
    Key(KeyCode),
    /// The key with this letter on it, while we do not know where that is.
    Letter(char),
    Button(GamepadButton),
    Mouse(MouseButton),
}

/// The controls of each action that a player has changed.
pub(crate) type Bindings = BTreeMap<String, Vec<Control>>;
