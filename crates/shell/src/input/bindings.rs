//! Which controls do which action.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Action, GameInfo};

use super::{Control, Hotkey};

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

    /// The same action on a gamepad.
    pub(crate) fn on_gamepad(self) -> Self {
        Self {
            layout: Layout::Gamepad,
            ..self
        }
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

    /// The slots that are read at the same time as this one, itself included.
    fn live_with<'a>(&self, games: impl Iterator<Item = &'a GameInfo>) -> Vec<Self> {
        use Layout::*;
        let mut hotkeys = Hotkey::ALL.to_vec();
        let is_this = |hotkey: &Hotkey| hotkey.slot(self.layout).key() == self.key();
        let hotkey = Hotkey::ALL.into_iter().find(is_this);
        let games: Vec<_> = match hotkey {
            Some(hotkey) if hotkey.is_for_watching() => Vec::new(),
            Some(_) => games.collect(),
            None => {
                hotkeys.retain(|hotkey| !hotkey.is_for_watching());
                games.filter(|game| game.name == self.group).collect()
            }
        };
        let layouts: &[_] = match self.layout {
            Gamepad => &[Gamepad],
            _ if hotkey.is_some() => &[Alone, Shared(0), Shared(1)],
            Alone => &[Alone],
            Shared(_) => &[Shared(0), Shared(1)],
        };
        let actions = games
            .into_iter()
            .flat_map(|game| layouts.iter().flat_map(|&layout| Self::all(game, layout)));
        let hotkeys = hotkeys.into_iter().map(|hotkey| hotkey.slot(self.layout));
        actions.chain(hotkeys).collect()
    }

    fn usual(&self) -> Vec<Control> {
        let keys = match self.layout {
            Layout::Alone => self.action.alone,
            Layout::Shared(person) => self.action.shared[person],
            Layout::Gamepad => {
                let buttons = self.action.buttons.iter().copied();
                return buttons.map(Control::Button).collect();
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
        let own = self.of(slot);
        let shares_control = |other: &Slot| self.of(*other).iter().any(|it| own.contains(it));
        let mut others = slot.live_with(games).into_iter();
        others.find(|other| other.key() != slot.key() && shares_control(other))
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
        let mut bindings = Bindings::default();
        let slot = Slot {
            group: "hop",
            action: JUMP,
            layout,
        };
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
