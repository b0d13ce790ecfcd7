//! Hands presses to a game: all of them on its own screen, and its shortcuts in a match.

use bevy::prelude::*;
use sim::{Catalogue, Match};
use stage::Keystroke;

use super::{Control, Layout, Reading, Signal, Slot};
use crate::play::Featured;
use crate::screens::OpenScreen;
use crate::stored::Me;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, send_keystrokes.in_set(Reading::Signals));
}

fn send_keystrokes(
    mut signals: MessageReader<Signal>,
    screen: Option<Single<&OpenScreen>>,
    featured: Option<Single<&Match, With<Featured>>>,
    catalogue: Res<Catalogue>,
    me: Me,
    mut keystrokes: MessageWriter<Keystroke>,
) {
    for signal in signals.read().filter(|signal| signal.down) {
        let key = match signal.control {
            Control::Key(key) => Some(key),
            Control::Button(_) => None,
            Control::Mouse(_) => continue,
        };
        let is_bound = |slot: &Slot| me.bindings.does(signal.control, *slot);
        let keystroke = |slot: Option<Slot>| Keystroke {
            action: slot.map(|slot| slot.action.name),
            key,
            text: signal.text.clone(),
        };
        if let Some(screen) = &screen {
            keystrokes.write(keystroke(screen.slots().find(is_bound)));
        } else if let Some(about) = featured.as_ref().filter(|_| signal.is_press())
            && let Ok(game) = catalogue.game(&about.game)
            && let Some(slot) = Slot::of_match(&game, Layout::Alone).find(is_bound)
        {
            keystrokes.write(keystroke(Some(slot)));
        }
    }
}
