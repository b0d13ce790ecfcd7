//! Hands presses and the pointer to the seats that people are in.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use sim::{Catalogue, Clock, Inputs, Match, Player, Seats};
use stage::{Canvas, View};

use super::{Control, Interrupted, KeysTaken, Layout, Reading, Signal, Slot};
use crate::play::HUMAN;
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
    for mut player in people.into_iter().filter(|player| player.name == HUMAN) {
        player.name = "You".into();
    }
}

/// Only what goes down while no menu is open counts, so the key that closed one does nothing here.
fn press_for_people(
    mut signals: MessageReader<Signal>,
    mut interruptions: MessageReader<Interrupted>,
    mut held: Local<Vec<Held>>,
    menus: Query<(), With<Menu>>,
    taken: Option<Res<KeysTaken>>,
    mut seated: Seated,
) {
    if interruptions.read().count() > 0 || (!menus.is_empty() && taken.is_none()) {
        signals.clear();
        held.clear();
    }
    // A match that has just been resumed or rewound takes up what is held.
    seated.press(&held);
    // One signal at a time, so that a tap within one frame counts, and in its order.
    for signal in signals.read().filter(|signal| !signal.repeat) {
        held.retain(|&other| other != (signal.control, signal.pad));
        held.extend(signal.down.then_some((signal.control, signal.pad)));
        seated.press(&held);
    }
}

/// A control that is down, with its gamepad.
type Held = (Control, Option<Entity>);

/// The people in the seats of every match.
#[derive(SystemParam)]
struct Seated<'w, 's> {
    catalogue: Res<'w, Catalogue>,
    me: Me<'w>,
    pads: Query<'w, 's, Entity, With<Gamepad>>,
    matches: Query<'w, 's, (&'static Match, &'static Seats, &'static Clock)>,
    inputs: Query<'w, 's, &'static mut Inputs>,
}

impl Seated<'_, '_> {
    /// Sets each person's actions to what is held, in the matches that are running.
    fn press(&mut self, held: &[Held]) {
        let pads: Vec<_> = self.pads.iter().sort::<Entity>().collect();
        for (about, seats, _) in self.matches.iter().filter(|(.., clock)| !clock.paused) {
            let Ok(game) = self.catalogue.game(&about.game) else {
                continue;
            };
            let people = self.inputs.iter_many(seats.iter()).count();
            let mut each = self.inputs.iter_many_mut(seats.iter());
            let mut person = 0;
            while let Some(mut inputs) = each.fetch_next() {
                let has_pad = |pad| owner_of_pad(pad, &pads, people) == person;
                let is_held = |bound: &Control| {
                    let mut held = held.iter();
                    held.any(|(control, pad)| control == bound && pad.is_none_or(has_pad))
                };
                let is_down = |slot| self.me.bindings.of(slot).iter().any(is_held);
                for slot in Slot::of_seat(&game, Layout::of(person, people)) {
                    inputs.set(
                        slot.action.name,
                        is_down(slot) || is_down(slot.on_gamepad()),
                    );
                }
                let has_mouse = game.mouse && person + 1 == people;
                let clicks = has_mouse && is_held(&Control::Mouse(MouseButton::Left));
                inputs.set(Inputs::CLICK, clicks);
                person += 1;
            }
        }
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

/// Of two people, the second has the mouse, which lies beside the arrow keys. It is given from the
/// middle of that seat's pane.
fn point_for_people(
    views: Query<(&View, &Canvas)>,
    matches: Query<&Seats>,
    mut people: Query<&mut Inputs>,
) {
    for (view, canvas) in &views {
        let Ok(seats) = matches.get(view.game) else {
            continue;
        };
        let mut pointer = canvas.pointer();
        for (index, &seat) in seats.iter().enumerate().rev() {
            if let Ok(mut inputs) = people.get_mut(seat) {
                inputs.pointer = pointer.take().map(|at| at - canvas.pane(index));
            }
        }
    }
}
