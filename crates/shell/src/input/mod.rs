//! What was pressed, on keys, gamepads, the mouse and the screen. A screen decides what it means.

mod hotkeys;
mod keymap;
mod keystrokes;
mod legends;
mod nav;
mod pointers;
mod seats;
mod signals;
mod sitting_out;
mod slots;
mod system_layout;

use bevy::input::InputSystems;
use bevy::picking::PickingSystems;
use bevy::prelude::*;
use stage::PointerSystems;

pub(crate) use keymap::Controls;
pub(crate) use keystrokes::WantsKeystrokes;
pub(crate) use nav::{Move, Nav};
pub(crate) use pointers::{Fingers, Presses};
pub(crate) use seats::FIRE;
pub(crate) use signals::{Device, Interrupted, IsMenu, KeysTaken, Signal};
pub(crate) use sitting_out::SittingOut;
pub(crate) use slots::{Hotkey, Layout, Slot};

use signals::Reading;

pub(crate) fn plugin(app: &mut App) {
    app.configure_sets(
        PreUpdate,
        (Reading::Devices, Reading::Signals)
            .chain()
            .after(InputSystems)
            .after(PickingSystems::Hover)
            .after(PointerSystems),
    )
    .add_plugins((
        signals::plugin,
        legends::plugin,
        pointers::plugin,
        hotkeys::plugin,
        keystrokes::plugin,
        nav::plugin,
        seats::plugin,
        sitting_out::plugin,
    ));
}
