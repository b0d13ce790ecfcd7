//! What can be pressed in the editor.

use bevy::prelude::*;
use sim::{Action, ScreenInfo};

pub(crate) const EDITOR: ScreenInfo = ScreenInfo {
    name: "editor",
    title: "Level editor",
    actions: {
        use {GamepadButton as Pad, KeyCode::*};
        &[
            Action::shortcut("left", "Left", &[ArrowLeft], &[Pad::DPadLeft]),
            Action::shortcut("right", "Right", &[ArrowRight], &[Pad::DPadRight]),
            Action::shortcut("up", "Up", &[ArrowUp], &[Pad::DPadUp]),
            Action::shortcut("down", "Down", &[ArrowDown], &[Pad::DPadDown]),
            Action::shortcut("paint", "Paint", &[Space, Enter], &[Pad::South]),
            Action::shortcut("erase", "Erase", &[KeyX, Backspace], &[Pad::West]),
            Action::shortcut(
                "previous_brush",
                "Previous brush",
                &[KeyQ],
                &[Pad::LeftTrigger],
            ),
            Action::shortcut("next_brush", "Next brush", &[KeyE], &[Pad::RightTrigger]),
            Action::shortcut("tool", "Next tool", &[Tab], &[Pad::RightThumb]),
            Action::shortcut("mirror", "Mirror", &[KeyM], &[Pad::LeftThumb]),
            Action::shortcut("flip", "Flip left for right", &[KeyV], &[]),
            Action::shortcut("more", "More", &[KeyO], &[Pad::Select]),
            Action::shortcut("undo", "Undo", &[KeyZ], &[Pad::LeftTrigger2]),
            Action::shortcut("redo", "Redo", &[KeyY], &[Pad::RightTrigger2]),
            Action::shortcut("title", "Title", &[KeyT], &[]),
            Action::shortcut("previous_level", "Previous level", &[PageUp], &[]),
            Action::shortcut("next_level", "Next level", &[PageDown], &[]),
            Action::shortcut("add_level", "Add a level", &[KeyN], &[]),
            Action::shortcut("remove_level", "Remove the level", &[Delete], &[]),
            Action::shortcut("earlier", "Move the level earlier", &[Comma], &[]),
            Action::shortcut("later", "Move the level later", &[Period], &[]),
            Action::shortcut("narrower", "Narrower", &[BracketLeft], &[]),
            Action::shortcut("wider", "Wider", &[BracketRight], &[]),
            Action::shortcut("shorter", "Shorter", &[Minus], &[]),
            Action::shortcut("taller", "Taller", &[Equal], &[]),
            Action::shortcut("enemies", "Enemies", &[KeyF], &[]),
            Action::shortcut("boss", "Boss", &[KeyG], &[]),
            Action::shortcut("drops", "Random capsules", &[KeyC], &[]),
            Action::shortcut("play", "Play", &[KeyP], &[Pad::Start]),
            Action::shortcut("bot", "Let the bot try", &[KeyB], &[]),
            Action::shortcut("save", "Save", &[KeyS], &[Pad::North]),
            Action::shortcut("back", "Leave", &[Escape], &[Pad::East]),
        ]
    },
};
