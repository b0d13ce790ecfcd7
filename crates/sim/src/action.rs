//! Actions: what a game lets a person press, and the usual keys and buttons for it.

use bevy::prelude::*;

/// Something that a person can press.
#[derive(Clone, Copy, Debug)]
pub struct Action {
    /// Its name in [`Inputs`](crate::Inputs), and in a player's stored keys. One that is named
    /// `MODE.NAME` belongs to that mode alone.
    pub name: &'static str,
    /// On screen. Neighbours with the same label are shown as one.
    pub label: &'static str,
    /// Its keys when one person plays.
    pub alone: &'static [KeyCode],
    /// Its keys for each of two people at one keyboard.
    pub shared: [&'static [KeyCode]; 2],
    /// Its gamepad buttons.
    pub buttons: &'static [GamepadButton],
}

impl Action {
    /// The buttons that stand for a gamepad's right stick, pushed left, down, right and up.
    pub const RIGHT_STICK: [GamepadButton; 4] = {
        use GamepadButton::Other;
        [Other(252), Other(253), Other(254), Other(255)]
    };

    /// One that belongs to no seat, so its keys are the same however many people play.
    pub const fn shortcut(
        name: &'static str,
        label: &'static str,
        keys: &'static [KeyCode],
        buttons: &'static [GamepadButton],
    ) -> Self {
        Self {
            name,
            label,
            alone: keys,
            shared: [keys, keys],
            buttons,
        }
    }

    /// `left`: the arrow key, A or the D-pad.
    pub const LEFT: Self = Self {
        name: "left",
        label: "Move",
        alone: &[KeyCode::ArrowLeft, KeyCode::KeyA],
        shared: [&[KeyCode::KeyA], &[KeyCode::ArrowLeft]],
        buttons: &[GamepadButton::DPadLeft],
    };

    /// `right`: the arrow key, D or the D-pad.
    pub const RIGHT: Self = Self {
        name: "right",
        label: "Move",
        alone: &[KeyCode::ArrowRight, KeyCode::KeyD],
        shared: [&[KeyCode::KeyD], &[KeyCode::ArrowRight]],
        buttons: &[GamepadButton::DPadRight],
    };

    /// `up`: the arrow key, W or the D-pad.
    pub const UP: Self = Self {
        name: "up",
        label: "Move",
        alone: &[KeyCode::ArrowUp, KeyCode::KeyW],
        shared: [&[KeyCode::KeyW], &[KeyCode::ArrowUp]],
        buttons: &[GamepadButton::DPadUp],
    };

    /// `down`: the arrow key, S or the D-pad.
    pub const DOWN: Self = Self {
        name: "down",
        label: "Move",
        alone: &[KeyCode::ArrowDown, KeyCode::KeyS],
        shared: [&[KeyCode::KeyS], &[KeyCode::ArrowDown]],
        buttons: &[GamepadButton::DPadDown],
    };
}
