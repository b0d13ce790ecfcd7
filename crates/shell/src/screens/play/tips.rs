//! The keys of a match, for whoever is in its seats.

use bevy::prelude::*;
use sim::Game;

use crate::flow::Step;
use crate::input::{Controls, Hotkey, IsMenu, Layout, Move, Slot};
use crate::stored::Control;
use crate::table::{AtTable, Lent, Table};
use crate::widgets::Tips;
use crate::words::label_of;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        give_tips
            .run_if(resource_exists::<Table>.and_then(not(any_with_component::<IsMenu>)))
            .in_set(Step::Screens),
    );
}

/// One person's keys for every mode. On a touch screen they are buttons, unless a finger can steer.
pub(crate) fn seat_tips(game: &Game, layout: Layout, controls: &Controls, tips: &mut Tips) {
    for slot in Slot::of_seat(game, layout).filter(|it| it.mode().is_none()) {
        if controls.is_touch() && !game.mouse && layout == Layout::Alone {
            tips.button(controls.action(slot), &label_of(slot.action.name));
        } else {
            tips.add(controls.action(slot), slot.action.label);
        }
    }
}

fn give_tips(
    (table, people): (Res<Table>, AtTable),
    lent: Query<(), With<Lent>>,
    controls: Controls,
    mut tips: ResMut<Tips>,
) {
    let count = people.count();
    let is_the_modes = |slot: &Slot| slot.mode() == Some(&table.setup.mode);
    if people.are_out() {
        tips.button(controls.moves(&[Move::Confirm]), "Skip to the result");
        tips.button(controls.hotkey(Hotkey::Retry), "Play again");
    }
    for person in 0..count {
        if count > 1 && !controls.is_touch() {
            tips.remark(&format!("Player {}:", person + 1));
        }
        seat_tips(&table.game, Layout::of(person, count), &controls, &mut tips);
        for slot in Slot::of_seat(&table.game, Layout::of(person, count)).filter(is_the_modes) {
            tips.add(controls.action(slot), slot.action.label);
        }
        if table.game.mouse && person + 1 == count {
            tips.add([Control::Mouse(MouseButton::Left)], "Steer");
        }
    }
    let is_visit = count == 0 && lent.contains(table.match_id);
    tips.button(
        controls.hotkey(Hotkey::Pause),
        if is_visit { "All matches" } else { "Pause" },
    );
    // Someone who steers with the mouse may click anywhere, so for them the rest are no buttons.
    if count == 0 || controls.is_touch() {
        tips.button(controls.hotkey(Hotkey::Rewind), "Rewind");
    } else {
        tips.add(controls.hotkey(Hotkey::Rewind), "Rewind");
    }
    if count == 0 {
        tips.button(controls.hotkey(Hotkey::Mind), "Minds");
        for slot in Slot::of_match(&table.game, Layout::Alone).filter(is_the_modes) {
            tips.add(controls.action(slot), slot.action.label);
        }
        let seats = people.seats().len();
        if seats > 2 && (!people.are_out() || table.benched[table.own].is_some()) {
            tips.button(controls.hotkey(Hotkey::OwnSeat), "Take this seat");
        }
        for index in (0..seats).filter(|_| seats <= 2) {
            let hotkey = if index == table.own {
                Hotkey::OwnSeat
            } else {
                Hotkey::OtherSeat
            };
            tips.button(controls.hotkey(hotkey), &format!("Take seat {}", index + 1));
        }
    } else if count == 1 {
        use Hotkey::*;
        for (hotkey, label) in [
            (Retry, "Retry"),
            (Hint, "Hint"),
            (Mind, "Minds"),
            (OwnSeat, "Hand over"),
        ] {
            // Among many the mode's own keys need the room. The pause menu has these two.
            if people.seats().len() <= 2 || !matches!(hotkey, Hint | Mind) {
                tips.add(controls.hotkey(hotkey), label);
            }
        }
    }
}
