//! Which controls do which action.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Action, GameInfo};

use super::{Control, Device, Hotkey};

/// One of an action's sets of controls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Layout {
    #[default]
    Alone,
    /// Of the first or second of two people at one keyboard.
    Shared(usize),
    Gamepad,
}

impl Layout {
    pub(crate) const ALL: [Self; 4] =
        [Self::Alone, Self::Shared(0), Self::Shared(1), Self::Gamepad];

    /// The keys of one of so many people.
    pub(crate) fn of(person: usize, people: usize) -> Self {
        if people > 1 {
            Self::Shared(person.min(1))
        } else {
            Self::Alone
        }
    }

    /// The same, unless a gamepad is in use.
    pub(crate) fn on(self, device: Device) -> Self {
        if device == Device::Gamepad {
            Self::Gamepad
        } else {
            self
        }
    }
}

/// An action in one layout: what a player can rebind.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    /// A game's name, or `arcade` for the hotkeys.
    pub group: &'static str,
    pub action: Action,
    pub layout: Layout,
}

impl Slot {
    /// Each action of a game.
    pub(crate) fn all(game: &GameInfo, layout: Layout) -> impl Iterator<Item = Self> + use<> {
        let group = game.name;
        game.actions.iter().map(move |&action| Self {
            group,
            action,
            layout,
        })
    }

    /// Its name in the players' file.
    fn key(&self) -> String {
        let layout = match self.layout {
            Layout::Alone => "alone",
            Layout::Shared(0) => "first",
            Layout::Shared(_) => "second",
            Layout::Gamepad => "gamepad",
        };
        format!("{}.{}.{layout}", self.group, self.action.name)
    }

    fn usual(&self) -> Vec<Control> {
        let keys = match self.layout {
            Layout::Alone => self.action.alone,
            Layout::Shared(person) => self.action.shared[person],
            Layout::Gamepad => {
                return self
                    .action
                    .buttons
                    .iter()
                    .copied()
                    .map(Control::Button)
                    .collect();
            }
        };
        keys.iter().copied().map(Control::Key).collect()
    }
}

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

    pub(crate) fn bind(&mut self, slot: Slot, control: Control) {
        self.0.insert(slot.key(), vec![control]);
    }

    pub(crate) fn reset(&mut self, slot: Slot) {
        self.0.remove(&slot.key());
    }

    /// Another slot that one of this one's controls would set off in the same match.
    pub(crate) fn conflict<'a>(
        &self,
        slot: Slot,
        games: impl Iterator<Item = &'a GameInfo>,
    ) -> Option<Slot> {
        let hotkey = Hotkey::ALL
            .into_iter()
            .find(|hotkey| hotkey.slot(slot.layout).key() == slot.key());
        let meets_games = hotkey.is_none_or(|hotkey| !hotkey.is_for_watching());
        let layouts: &[_] = match slot.layout {
            Layout::Gamepad => &Layout::ALL[3..],
            _ if hotkey.is_some() => &Layout::ALL[..3],
            Layout::Alone => &Layout::ALL[..1],
            Layout::Shared(_) => &Layout::ALL[1..3],
        };
        let games =
            games.filter(|game| meets_games && (hotkey.is_some() || game.name == slot.group));
        let actions =
            games.flat_map(|game| layouts.iter().flat_map(|&layout| Slot::all(game, layout)));
        let hotkeys = Hotkey::ALL
            .into_iter()
            .filter(|other| hotkey.is_some() || !other.is_for_watching());
        let own = self.of(slot);
        actions
            .chain(hotkeys.map(|other| other.slot(slot.layout)))
            .find(|&other| {
                other.key() != slot.key()
                    && self.of(other).iter().any(|control| own.contains(control))
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const JUMP: Action = Action {
        name: "jump",
        label: "Jump",
        alone: &[KeyCode::Space],
        shared: [&[KeyCode::KeyW], &[KeyCode::ArrowUp]],
        buttons: &[],
    };
    const GAME: GameInfo = GameInfo {
        name: "hop",
        actions: &[JUMP],
        ..GameInfo::EMPTY
    };

    fn conflict(layout: Layout, key: KeyCode) -> Option<&'static str> {
        let (mut bindings, slot) = (
            Bindings::default(),
            Slot {
                group: "hop",
                action: JUMP,
                layout,
            },
        );
        bindings.bind(slot, Control::Key(key));
        bindings
            .conflict(slot, [&GAME].into_iter())
            .map(|other| other.action.name)
    }

    #[test]
    fn a_key_conflicts_only_with_what_can_be_pressed_in_the_same_match() {
        assert_eq!(conflict(Layout::Alone, KeyCode::KeyM), Some("mute"));
        assert_eq!(conflict(Layout::Shared(0), KeyCode::ArrowUp), Some("jump"));
        assert_eq!(conflict(Layout::Alone, KeyCode::ArrowUp), None);
        assert_eq!(
            conflict(Layout::Alone, KeyCode::Period),
            None,
            "nobody plays while stepping"
        );
    }
}
