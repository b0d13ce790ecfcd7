//! The keys of a seat, on any screen where someone plays.

use sim::Game;

use crate::input::{Controls, Layout, Slot};
use crate::widgets::Tips;
use crate::words::label_of;

/// One person's keys for every mode. On a touch screen they are buttons, unless a finger can steer.
pub(super) fn seat_tips(game: &Game, layout: Layout, controls: &Controls, tips: &mut Tips) {
    for slot in Slot::of_seat(game, layout).filter(|it| it.mode().is_none()) {
        if controls.is_touch() && !game.mouse && layout == Layout::Alone {
            tips.button(controls.action(slot), &label_of(slot.action.name));
        } else {
            tips.add(controls.action(slot), slot.action.label);
        }
    }
}
