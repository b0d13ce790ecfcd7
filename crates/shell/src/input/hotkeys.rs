//! The arcade's own keys, the same in every game. Read them from `ButtonInput<Hotkey>`.

use bevy::prelude::*;
use sim::Action;

use super::slots::{EVERY_GAME, Scope};
use super::{Interrupted, KeysTaken, Layout, Reading, Signal, Slot};
use crate::stored::Me;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ButtonInput<Hotkey>>()
        .add_systems(PreUpdate, read_hotkeys.in_set(Reading::Signals));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Hotkey {
    Pause,
    Retry,
    Rewind,
    Mind,
    Hint,
    OwnSeat,
    OtherSeat,
    Slower,
    Faster,
    Freeze,
    Step,
    Mute,
    FrameTime,
    FullScreen,
}

impl Hotkey {
    pub(crate) const ALL: [Self; 14] = {
        use Hotkey::*;
        [
            Pause, Retry, Rewind, Mind, Hint, OwnSeat, OtherSeat, Slower, Faster, Freeze, Step,
            Mute, FrameTime, FullScreen,
        ]
    };

    pub(crate) fn slot(self, layout: Layout) -> Slot {
        use {GamepadButton::*, KeyCode::*};
        let (name, label, keys, buttons): (_, _, &[_], &[_]) = match self {
            Self::Pause => ("pause", "Pause", &[Escape, KeyP], &[Start]),
            Self::Retry => ("retry", "Retry", &[KeyR], &[]),
            Self::Rewind => ("rewind", "Rewind", &[Backspace], &[LeftTrigger2]),
            Self::Mind => ("mind", "Mind", &[Tab], &[West]),
            Self::Hint => ("hint", "Hint", &[KeyH], &[RightTrigger2]),
            Self::OwnSeat => (
                "own_seat",
                "Take or hand over your seat",
                &[KeyT],
                &[GamepadButton::Select],
            ),
            Self::OtherSeat => (
                "other_seat",
                "Take or hand over the other seat",
                &[KeyY],
                &[RightThumb],
            ),
            Self::Slower => ("slower", "Slower", &[Minus], &[LeftTrigger]),
            Self::Faster => ("faster", "Faster", &[Equal], &[RightTrigger]),
            Self::Freeze => ("freeze", "Freeze", &[Space], &[LeftThumb]),
            Self::Step => ("step", "Step", &[Period], &[North]),
            Self::Mute => ("mute", "Mute", &[KeyM], &[]),
            Self::FrameTime => ("frame_time", "Frame time", &[F10], &[]),
            Self::FullScreen => ("full_screen", "Full screen", &[F11], &[]),
        };
        let scope = match self {
            Self::Slower | Self::Faster | Self::Freeze | Self::Step => Scope::Watching,
            _ => Scope::Match,
        };
        let action = Action::shortcut(name, label, keys, buttons);
        Slot::new(EVERY_GAME, scope, action, layout)
    }
}

fn read_hotkeys(
    mut signals: MessageReader<Signal>,
    mut interruptions: MessageReader<Interrupted>,
    me: Me,
    taken: Option<Res<KeysTaken>>,
    mut hotkeys: ResMut<ButtonInput<Hotkey>>,
) {
    hotkeys.clear();
    for signal in signals.read() {
        let is_bound = |it: &Hotkey| me.bindings.does(signal.control, it.slot(Layout::Alone));
        for hotkey in Hotkey::ALL.into_iter().filter(is_bound) {
            // Holding the key for a step takes one at each of the keyboard's repeats.
            let repeats = signal.repeat && hotkey == Hotkey::Step;
            if !signal.down || repeats {
                hotkeys.release(hotkey);
            }
            if taken.is_none() && signal.down && (!signal.repeat || repeats) {
                hotkeys.press(hotkey);
            }
        }
    }
    if interruptions.read().count() > 0 {
        hotkeys.release_all();
    }
}
