//! Which controls do which action, for this player on this keyboard.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use sim::Catalogue;

use super::legends::Legends;
use super::nav::Move;
use super::signals::Device;
use super::slots::{Hotkey, Layout, Slot};
use crate::stored::{Control, Me};

#[derive(SystemParam)]
pub(crate) struct Controls<'w> {
    me: Me<'w>,
    legends: Res<'w, Legends>,
    catalogue: Res<'w, Catalogue>,
    device: Res<'w, Device>,
}

impl Controls<'_> {
    pub(crate) fn of(&self, slot: Slot) -> Vec<Control> {
        let friend = self.me.friend().filter(|_| slot.is_friends);
        let mut people = friend.map(|(_, it)| it).into_iter().chain([&*self.me]);
        if let Some(chosen) = people.find_map(|it| it.bindings.get(&slot.key())) {
            return chosen.clone();
        }
        let place = |usual| match usual {
            Control::Key(key) if slot.is_by_letter() => {
                let moved = self.legends.by_letter(key);
                // A layout may put R where a game has its Down.
                let is_in_the_way = moved != usual && slot.is_in_match() && self.plays(moved);
                (!is_in_the_way).then_some(moved)
            }
            _ => Some(usual),
        };
        slot.usual().into_iter().filter_map(place).collect()
    }

    /// Whether it works a seat of any game.
    fn plays(&self, control: Control) -> bool {
        let games = self.catalogue.games().iter();
        let mut slots = games.flat_map(|game| Layout::ALL.map(|it| Slot::of_seat(game, it)));
        slots.any(|mut slots| slots.any(|slot| self.of(slot).contains(&control)))
    }

    /// Whether a key or a button sets off the action of a slot for the keyboard.
    pub(crate) fn does(&self, control: Control, slot: Slot) -> bool {
        let slot = match control {
            Control::Button(_) => slot.on_gamepad(),
            _ => slot,
        };
        self.of(slot).contains(&control)
    }

    /// Another slot that one of this one's controls would set off at the same time.
    pub(crate) fn conflict(&self, slot: Slot) -> Option<Slot> {
        let own = self.of(slot);
        let groups = Layout::ALL.map(|layout| Slot::groups(&self.catalogue, layout));
        (groups.into_iter().flatten().flat_map(|(_, slots)| slots))
            .filter(|other| other.is_read_with(&slot) && other.key() != slot.key())
            .find(|&other| self.of(other).iter().any(|it| own.contains(it)))
    }

    pub(crate) fn is_touch(&self) -> bool {
        *self.device == Device::Touch
    }

    /// The control to show for an action, on the device that is in use.
    pub(crate) fn action(&self, slot: Slot) -> Option<Control> {
        let is_pad = *self.device == Device::Gamepad;
        let slot = if is_pad { slot.on_gamepad() } else { slot };
        self.of(slot).first().copied()
    }

    pub(crate) fn hotkey(&self, hotkey: Hotkey) -> Option<Control> {
        self.action(hotkey.slot(Layout::Alone))
    }

    pub(crate) fn moves(&self, moves: &[Move]) -> Vec<Control> {
        let control = |made: &Move| made.control(*self.device);
        moves.iter().map(control).collect()
    }

    /// What is printed on it.
    pub(crate) fn name(&self, control: Control) -> String {
        self.legends.name(control)
    }

    /// Its name for the text typeface, which has no arrows.
    pub(crate) fn spelled(&self, control: Control) -> String {
        [("←", "Left"), ("→", "Right"), ("↑", "Up"), ("↓", "Down")]
            .iter()
            .fold(self.name(control), |name, (arrow, word)| {
                name.replace(arrow, word)
            })
    }
}
