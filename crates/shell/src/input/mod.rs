//! From keys, gamepads and the mouse to menus, hotkeys and seats.

mod bindings;
mod controls;
mod hotkeys;
mod keystrokes;
mod nav;
mod seats;
mod signals;
mod slots;

use bevy::input::InputSystems;
use bevy::prelude::*;
use stage::PointerSystems;

use crate::screens::is_leaving;

pub(crate) use bindings::Bindings;
pub(crate) use controls::Control;
pub(crate) use hotkeys::Hotkey;
pub(crate) use nav::{Move, Nav, PointerMoves};
pub(crate) use signals::{Device, Interrupted, Signal};
pub(crate) use slots::{Layout, Slot};

pub(crate) fn plugin(app: &mut App) {
    app.configure_sets(
        PreUpdate,
        (Reading::Devices, Reading::Signals)
            .chain()
            .after(InputSystems)
            .after(PointerSystems),
    )
    .add_plugins((
        signals::plugin,
        hotkeys::plugin,
        keystrokes::plugin,
        nav::plugin,
        seats::plugin,
    ))
    .add_systems(
        PreUpdate,
        give_keys_back.run_if(is_leaving).after(Reading::Signals),
    );
}

/// The steps of reading input, in `PreUpdate`, so that the frame's first tick has it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reading {
    /// Devices become signals.
    Devices,
    /// Signals become moves, hotkeys, keystrokes and seats' inputs.
    Signals,
}

/// While it exists, a screen reads the keys for itself, and menus and hotkeys leave them alone.
#[derive(Resource, Default)]
pub(crate) struct KeysTaken;

fn give_keys_back(mut commands: Commands) {
    commands.remove_resource::<KeysTaken>();
}
