//! The keys of a match, for whoever is in its seats.

use bevy::prelude::*;
use sim::{Inputs, Seats};

use super::{Moment, Table};
use crate::Step;
use crate::input::{Control, Hotkey, Layout, Slot};
use crate::ui::{Keys, Menu, Tips, label_of};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        give_tips
            .run_if(resource_exists::<Table>.and_then(not(any_with_component::<Menu>)))
            .in_set(Step::Screens),
    );
}

pub(super) fn give_tips(
    table: Res<Table>,
    moment: Res<State<Moment>>,
    matches: Query<&Seats>,
    seated: Query<(), With<Inputs>>,
    mut people: Local<usize>,
    keys: Keys,
    mut tips: ResMut<Tips>,
) {
    let Ok(seats) = matches.get(table.game) else {
        return;
    };
    // Seats are empty while they are rewound, and the bar must not change its height.
    if *moment != Moment::Rewinding {
        *people = seats.iter().filter(|&&seat| seated.contains(seat)).count();
    }
    for person in 0..*people {
        if *people > 1 {
            tips.worded("", format!("Player {}:", person + 1));
        }
        for slot in Slot::of_seat(&table.known, Layout::of(person, *people)) {
            if keys.is_touch() && !table.known.mouse {
                tips.button(keys.action(slot), label_of(slot.action.name));
            } else {
                tips.add(keys.action(slot), slot.action.label);
            }
        }
        if table.known.mouse && person + 1 == *people {
            tips.add(vec![Control::Mouse(MouseButton::Left)], "Steer");
        }
    }
    tips.button(keys.hotkey(Hotkey::Pause), "Pause");
    match *people {
        0 => {
            tips.button(keys.hotkey(Hotkey::Mind), "Minds");
            for index in 0..seats.len() {
                let hotkey = match index ^ table.own {
                    0 => Hotkey::OwnSeat,
                    1 => Hotkey::OtherSeat,
                    _ => continue,
                };
                tips.button(keys.hotkey(hotkey), format!("Take seat {}", index + 1));
            }
            tips.button(keys.hotkey(Hotkey::Rewind), "Rewind");
        }
        // A player with the mouse may click anywhere, so these are no buttons.
        1 => {
            for (hotkey, label) in [
                (Hotkey::Retry, "Retry"),
                (Hotkey::Rewind, "Rewind"),
                (Hotkey::Hint, "Hint"),
                (Hotkey::Mind, "Minds"),
                (Hotkey::OwnSeat, "Hand over"),
            ] {
                tips.add(keys.hotkey(hotkey), label);
            }
        }
        _ => tips.add(keys.hotkey(Hotkey::Rewind), "Rewind"),
    }
}
