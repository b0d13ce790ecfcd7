//! Keeps `ButtonInput<Hotkey>` up to date.

use bevy::prelude::*;
use bevy::text::EditableText;

use super::keymap::Controls;
use super::signals::{Interrupted, KeysTaken, Reading, Signal};
use super::slots::{Hotkey, Layout};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ButtonInput<Hotkey>>()
        .add_systems(PreUpdate, read_hotkeys.in_set(Reading::Signals));
}

fn read_hotkeys(
    mut signals: MessageReader<Signal>,
    mut interruptions: MessageReader<Interrupted>,
    controls: Controls,
    taken: Query<(), Or<(With<KeysTaken>, With<EditableText>)>>,
    mut hotkeys: ResMut<ButtonInput<Hotkey>>,
) {
    hotkeys.clear();
    for signal in signals.read() {
        let is_bound = |it: &Hotkey| controls.does(signal.control, it.slot(Layout::Alone));
        for hotkey in Hotkey::ALL.into_iter().filter(is_bound) {
            // Holding the key for a step takes one at each of the keyboard's repeats.
            let repeats = signal.repeat && hotkey == Hotkey::Step;
            if !signal.down || repeats {
                hotkeys.release(hotkey);
            }
            if taken.is_empty() && signal.down && (!signal.repeat || repeats) {
                hotkeys.press(hotkey);
            }
        }
    }
    if interruptions.read().count() > 0 {
        hotkeys.release_all();
    }
}
