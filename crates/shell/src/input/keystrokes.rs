//! Hands presses to a game: all of them on its own screen, and its shortcuts in a match.

use bevy::prelude::*;
use stage::Keystroke;

use super::keymap::Controls;
use super::signals::{KeysTaken, Reading, Signal};
use super::slots::Slot;
use crate::stored::Control;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, send_keystrokes.in_set(Reading::Signals));
}

/// Sends a [`Keystroke`] for each press of these actions. With [`KeysTaken`] beside it, it does so
/// for every key, and for the repeats of a held one.
#[derive(Component)]
pub(crate) struct WantsKeystrokes(pub Vec<Slot>);

fn send_keystrokes(
    mut signals: MessageReader<Signal>,
    listeners: Query<(&WantsKeystrokes, Has<KeysTaken>)>,
    controls: Controls,
    mut keystrokes: MessageWriter<Keystroke>,
) {
    for signal in signals.read().filter(|signal| signal.down) {
        let key = match signal.control {
            Control::Key(key) => Some(key),
            Control::Button(_) | Control::Letter(_) => None,
            Control::Mouse(_) => continue,
        };
        for (WantsKeystrokes(slots), wants_all) in listeners {
            let slot = slots.iter().find(|it| controls.does(signal.control, **it));
            if wants_all || (slot.is_some() && signal.is_press()) {
                keystrokes.write(Keystroke {
                    action: slot.map(|slot| slot.action.name),
                    key,
                    text: signal.text.clone(),
                });
            }
        }
    }
}
