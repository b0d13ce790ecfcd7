//! The keys of a match, for whoever is in its seats.

use bevy::prelude::*;
use sim::Coaching;

use crate::flow::Step;
use crate::input::{Controls, Hotkey, IsMenu, Layout, Move, Slot};
use crate::screens::seat_tips::seat_tips;
use crate::stored::Control;
use crate::table::{AtTable, Lent, Online, Table};
use crate::widgets::Tips;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        give_tips
            .run_if(resource_exists::<Table>.and_then(not(any_with_component::<IsMenu>)))
            .in_set(Step::Screens),
    );
}

fn give_tips(
    (table, people): (Res<Table>, AtTable),
    (lent, online): (Query<(), With<Lent>>, Query<(), With<Online>>),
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
    if !online.is_empty() {
        return tips.button(controls.hotkey(Hotkey::Pause), "Menu");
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
    } else if table.setup.mode == Coaching::PRACTICE {
        for slot in Slot::of_match(&table.game, Layout::Alone)
            .filter(|it| it.applies_to(Coaching::PRACTICE))
        {
            tips.button(controls.action(slot), slot.action.label);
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
