//! Things that can be pressed, and their names.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// A key, by its place on the keyboard, or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Control {
    Key(KeyCode),
    Button(GamepadButton),
    Mouse(MouseButton),
}

impl Control {
    /// Its name for the text typeface, which has no arrows.
    pub(crate) fn spelled(self) -> String {
        [("←", "Left"), ("→", "Right"), ("↑", "Up"), ("↓", "Down")]
            .iter()
            .fold(self.name(), |name, (arrow, word)| name.replace(arrow, word))
    }

    /// What is printed on it.
    pub(crate) fn name(self) -> String {
        use {Control::*, GamepadButton::*, KeyCode::*};
        let name = match self {
            Key(ArrowLeft) | Button(DPadLeft) => "←",
            Key(ArrowRight) | Button(DPadRight) => "→",
            Key(ArrowUp) | Button(DPadUp) => "↑",
            Key(ArrowDown) | Button(DPadDown) => "↓",
            Key(Escape) => "Esc",
            Key(Minus) => "−",
            Key(Equal) => "+",
            Key(Period) => ".",
            Key(Comma) => ",",
            Key(Slash) => "/",
            Key(Semicolon) => ";",
            Key(BracketLeft) => "[",
            Key(BracketRight) => "]",
            Key(PageUp) => "PgUp",
            Key(PageDown) => "PgDn",
            Key(key) => {
                return format!("{key:?}")
                    .trim_start_matches("Key")
                    .replace("Digit", "");
            }
            Button(South) => "A",
            Button(East) => "B",
            Button(West) => "X",
            Button(North) => "Y",
            Button(LeftTrigger) => "LB",
            Button(RightTrigger) => "RB",
            Button(LeftTrigger2) => "LT",
            Button(RightTrigger2) => "RT",
            Button(LeftThumb) => "L3",
            Button(RightThumb) => "R3",
            Button(button) => return format!("{button:?}"),
            Mouse(_) => "Mouse",
        };
        name.into()
    }
}
