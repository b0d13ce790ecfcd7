//! Hands presses and the pointer to the seats that people are in.

use bevy::prelude::*;
use sim::{Catalogue, Clock, Inputs, Match, Player, Seats};
use stage::{Canvas, View};

use super::{Control, Interrupted, KeysTaken, Layout, Reading, Signal, Slot};
use crate::stored::Me;
use crate::ui::Menu;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (name_people, press_for_people, point_for_people).in_set(Reading::Signals),
    );
}

/// The table names its own people. This is for trials, such as an editor's.
fn name_people(people: Query<&mut Player, Added<Inputs>>) {
    for mut player in people
        .into_iter()
        .filter(|player| player.name == crate::play::HUMAN)
    {
        player.name = "You".into();
    }
}

/// Controls that are down, each with its gamepad.
type Held = Vec<(Control, Option<Entity>)>;

/// Only what goes down while no menu is open counts, so the key that closed one does nothing here.
fn press_for_people(
    mut signals: MessageReader<Signal>,
    mut interruptions: MessageReader<Interrupted>,
    mut held: Local<Held>,
    (menus, taken): (Query<(), With<Menu>>, Option<Res<KeysTaken>>),
    (catalogue, me): (Res<Catalogue>, Me),
    pads: Query<Entity, With<Gamepad>>,
    matches: Query<(&Match, &Seats, &Clock)>,
    mut people: Query<&mut Inputs>,
) {
    if interruptions.read().count() > 0 || (!menus.is_empty() && taken.is_none()) {
        signals.clear();
        held.clear();
    }
    let pads: Vec<_> = pads.iter().sort::<Entity>().collect();
    let mut apply = |held: &Held| {
        for (about, seats, _) in matches.iter().filter(|(.., clock)| !clock.paused) {
            let seats: Vec<_> = seats
                .iter()
                .copied()
                .filter(|&seat| people.contains(seat))
                .collect();
            for (person, &seat) in seats.iter().enumerate() {
                let (Ok(game), Ok(mut inputs)) =
                    (catalogue.game(&about.game), people.get_mut(seat))
                else {
                    continue;
                };
                let has_pad = |pad: Entity| owner_of_pad(pad, &pads, seats.len()) == person;
                let is_down = |slot| {
                    me.bindings.of(slot).iter().any(|&bound| {
                        held.iter()
                            .any(|&(control, pad)| control == bound && pad.is_none_or(has_pad))
                    })
                };
                for keys in Slot::all(&game, Layout::of(person, seats.len())) {
                    inputs.set(
                        keys.action.name,
                        is_down(keys)
                            || is_down(Slot {
                                layout: Layout::Gamepad,
                                ..keys
                            }),
                    );
                }
                let has_mouse = game.mouse && person + 1 == seats.len();
                inputs.set(
                    Inputs::CLICK,
                    has_mouse && held.contains(&(Control::Mouse(MouseButton::Left), None)),
                );
            }
        }
    };
    // A match that has just been resumed or rewound takes up what is held.
    apply(&held);
    for signal in signals.read().filter(|signal| !signal.repeat) {
        held.retain(|&other| other != (signal.control, signal.pad));
        held.extend(signal.down.then_some((signal.control, signal.pad)));
        apply(&held);
    }
}

/// One person has every gamepad, and two have one each. A lone gamepad is the second person's.
fn owner_of_pad(pad: Entity, pads: &[Entity], people: usize) -> usize {
    let index = pads.iter().position(|&other| other == pad).unwrap_or(0);
    if pads.len() == 1 {
        people - 1
    } else {
        index % people
    }
}

/// Of two people, the second has the mouse, which lies beside the arrow keys.
fn point_for_people(
    views: Query<(&View, &Canvas)>,
    matches: Query<&Seats>,
    mut people: Query<&mut Inputs>,
) {
    for (view, canvas) in &views {
        let mut pointer = canvas.pointer();
        for &seat in matches
            .get(view.game)
            .into_iter()
            .flat_map(|seats| seats.iter().rev())
        {
            if let Ok(mut inputs) = people.get_mut(seat) {
                inputs.pointer = pointer.take();
            }
        }
    }
}
