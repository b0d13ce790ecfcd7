//! Which controls do which action.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Control, Slot};

/// The slots that a player has changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bindings(BTreeMap<String, Vec<Control>>);

impl Bindings {
    pub(crate) fn of(&self, slot: Slot) -> Vec<Control> {
        self.0
            .get(&slot.key())
            .cloned()
            .unwrap_or_else(|| slot.usual())
    }

    /// Whether a key or a button sets off the action of a slot for the keyboard.
    pub(crate) fn does(&self, control: Control, slot: Slot) -> bool {
        let slot = match control {
            Control::Button(_) => slot.on_gamepad(),
            _ => slot,
        };
        self.of(slot).contains(&control)
    }

    pub(crate) fn bind(&mut self, slot: Slot, control: Control) {
        self.0.insert(slot.key(), vec![control]);
    }

    pub(crate) fn reset(&mut self, slot: Slot) {
        self.0.remove(&slot.key());
    }

    /// Another slot that one of this one's controls would set off at the same time.
    pub(crate) fn conflict(&self, slot: Slot, all: &[Slot]) -> Option<Slot> {
        let own = self.of(slot);
        let shares_control = |other: &Slot| self.of(*other).iter().any(|it| own.contains(it));
        all.iter()
            .copied()
            .filter(|other| other.is_read_with(&slot) && other.key() != slot.key())
            .find(shares_control)
    }
}

#[cfg(test)]
mod tests {
    use bevy::prelude::KeyCode::{self, *};
    use sim::{Action, GameInfo, ScreenInfo};

    use super::*;
    use crate::input::{Hotkey, Layout};

    const EDITOR: ScreenInfo = ScreenInfo {
        name: "editor",
        title: "Editor",
        actions: &[
            Action::shortcut("paint", "Paint", &[Space], &[]),
            Action::shortcut("save", "Save", &[KeyS], &[]),
        ],
    };
    const GAME: GameInfo = GameInfo {
        name: "hop",
        actions: &[Action::UP],
        shortcuts: &[Action::shortcut("print", "Print", &[F2], &[])],
        ..GameInfo::EMPTY
    };

    fn slots(layout: Layout) -> impl Iterator<Item = Slot> {
        (Slot::of_seat(&GAME, layout).chain(Slot::of_match(&GAME, layout)))
            .chain(Slot::of_screen(EDITOR, layout))
            .chain(Hotkey::ALL.map(|hotkey| hotkey.slot(layout)))
    }

    fn conflict(action: &str, layout: Layout, key: KeyCode) -> Option<&'static str> {
        let all: Vec<_> = Layout::ALL.into_iter().flat_map(slots).collect();
        let slot = slots(layout).find(|it| it.action.name == action).unwrap();
        let mut bindings = Bindings::default();
        bindings.bind(slot, Control::Key(key));
        bindings.conflict(slot, &all).map(|it| it.action.name)
    }

    #[test]
    fn a_key_conflicts_only_with_what_can_be_pressed_at_the_same_time() {
        use Layout::{Alone, Shared};
        assert_eq!(conflict("up", Alone, KeyM), Some("mute"));
        assert_eq!(conflict("up", Shared(0), ArrowUp), Some("up"));
        assert_eq!(conflict("up", Shared(1), F2), Some("print"));
        assert_eq!(conflict("up", Alone, ArrowUp), None);
        assert_eq!(conflict("up", Alone, Period), None, "only watchers step");
        assert_eq!(conflict("print", Alone, Period), Some("step"));
        assert_eq!(conflict("paint", Alone, KeyS), Some("save"));
        assert_eq!(conflict("paint", Alone, KeyM), None);
    }
}
