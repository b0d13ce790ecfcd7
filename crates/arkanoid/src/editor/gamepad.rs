//! A gamepad in the editor: each button stands for a key.

use bevy::prelude::*;

use super::Activity;

pub(super) fn key_for(button: GamepadButton, activity: Activity) -> Option<KeyCode> {
    use GamepadButton::*;
    Some(match (button, activity) {
        (East, _) => KeyCode::Escape,
        (South, _) => KeyCode::Enter,
        (West, Activity::Leaving { .. }) => KeyCode::KeyD,
        (West, _) => KeyCode::KeyX,
        (North, _) => KeyCode::KeyS,
        (DPadLeft, _) => KeyCode::ArrowLeft,
        (DPadRight, _) => KeyCode::ArrowRight,
        (DPadUp, _) => KeyCode::ArrowUp,
        (DPadDown, _) => KeyCode::ArrowDown,
        (LeftTrigger, _) => KeyCode::KeyQ,
        (RightTrigger, _) => KeyCode::KeyE,
        (LeftTrigger2, _) => KeyCode::KeyZ,
        (RightTrigger2, _) => KeyCode::KeyY,
        (Start, _) => KeyCode::KeyP,
        (Select, _) => KeyCode::KeyB,
        _ => return None,
    })
}

pub(super) fn hints(activity: Activity) -> &'static [(&'static str, &'static str)] {
    match activity {
        Activity::Painting => &[
            ("A", "Paint"),
            ("X", "Erase"),
            ("LB RB", "Brush"),
            ("LT RT", "Undo, redo"),
            ("Start", "Play"),
            ("Select", "Bot plays"),
            ("Y", "Save"),
            ("B", "Menu"),
        ],
        Activity::Titling => &[("A", "Done")],
        Activity::Trying(_) => &[("B", "Back to the editor")],
        Activity::Leaving { .. } => &[("A", "Save"), ("X", "Discard"), ("B", "Go on editing")],
    }
}
