//! Hands presses and the pointer to the seats that people are in.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use sim::{Action, Catalogue, Clock, Game, Inputs, Match, Player, Seats};
use stage::{Canvas, View};

use super::keymap::Controls;
use super::pointers::{Finger, Fingers};
use super::signals::{Device, Interrupted, IsMenu, KeysTaken, Reading, Signal, Source};
use super::slots::{Layout, Slot};
use crate::stored::Control;
use crate::words::HUMAN;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (name_people, press_for_people, point_for_people)
            .chain()
            .in_set(Reading::Signals),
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
    menus: Query<(), With<IsMenu>>,
    taken: Query<(), With<KeysTaken>>,
    mut seated: Seated,
) {
    if interruptions.read().count() > 0 || (!menus.is_empty() && taken.is_empty()) {
        signals.clear();
        held.clear();
    }
    // A match that has just been resumed or rewound takes up what is held.
    seated.press(&held);
    // One signal at a time, so that a tap within one frame counts, and in its order.
    for signal in signals.read().filter(|signal| !signal.repeat) {
        held.retain(|&other| other != (signal.control, signal.source));
        held.extend(signal.down.then_some((signal.control, signal.source)));
        seated.press(&held);
    }
}

/// A control that is down, and what holds it.
type Held = (Control, Source);

/// The people in the seats of every match.
#[derive(SystemParam)]
struct Seated<'w, 's> {
    catalogue: Res<'w, Catalogue>,
    controls: Controls<'w>,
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
                let is_theirs = |source| match source {
                    Source::Pad(pad) => owner_of_pad(pad, &pads, people) == person,
                    Source::Keyboard | Source::Pointer(_) => true,
                };
                let is_held = |bound: &Control| {
                    let mut held = held.iter();
                    held.any(|(control, source)| control == bound && is_theirs(*source))
                };
                let is_down = |slot| self.controls.of(slot).iter().any(is_held);
                for slot in Slot::of_seat(&game, Layout::of(person, people)) {
                    inputs.set(
                        slot.action.name,
                        is_down(slot) || is_down(slot.on_gamepad()),
                    );
                }
                let has_mouse = (game.mouse || is_crowd(seats)) && person + 1 == people;
                let clicks = has_mouse && is_held(&Control::Mouse(MouseButton::Left));
                inputs.set(Inputs::CLICK, clicks);
                person += 1;
            }
        }
    }
}

/// Among many, a click or a tap picks one out, in a game that the mouse does not steer too.
fn is_crowd(seats: &Seats) -> bool {
    seats.len() > 2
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

/// The action that a tap stands for, in a game that has it. There only a drag steers.
pub(crate) const FIRE: &str = "fire";

/// Of two people, the second has the mouse, which lies beside the arrow keys. Each has the fingers
/// that come down on their side. Both are given from the middle of that seat's pane.
fn point_for_people(
    views: Query<(&View, &Canvas)>,
    matches: Query<(&Match, &Seats, &Clock)>,
    catalogue: Res<Catalogue>,
    fingers: Res<Fingers>,
    device: Res<Device>,
    mut people: Query<&mut Inputs>,
) {
    for (view, canvas) in &views {
        let Ok((about, seats, clock)) = matches.get(view.game) else {
            continue;
        };
        let is_alone = people.iter_many(seats.iter()).count() == 1;
        let game = catalogue.game(&about.game).ok();
        let mut mouse = canvas.mouse();
        for (index, &seat) in seats.iter().enumerate().rev() {
            let Ok(mut inputs) = people.get_mut(seat) else {
                continue;
            };
            let in_pane = |at: Vec2| at - canvas.pane(index);
            if *device != Device::Touch {
                inputs.pointer = mouse.take().map(in_pane);
            }
            let Some(game) = game.as_ref().filter(|_| !clock.paused) else {
                continue;
            };
            if !game.mouse {
                let taps = |it: &&Finger| is_crowd(seats) && it.has_lifted && !it.is_dragging;
                if let Some(finger) = fingers.0.iter().rfind(taps) {
                    inputs.pointer = Some(in_pane(canvas.point_at(finger.at)));
                    inputs.set(Inputs::CLICK, true);
                    inputs.set(Inputs::CLICK, false);
                }
                continue;
            }
            let fires = game.actions.iter().any(|action| action.name == FIRE);
            let is_theirs = |it: &&Finger| is_alone || side_of(it.from, canvas, game) == index;
            let mut is_steering = false;
            for finger in fingers.0.iter().filter(is_theirs) {
                if finger.is_dragging || !fires {
                    inputs.pointer =
                        Some(in_pane(canvas.point_at(finger.at))).filter(|at| at.is_finite());
                    is_steering = true;
                }
                if finger.has_lifted && !finger.is_dragging {
                    let tapped = if fires { FIRE } else { Inputs::CLICK };
                    inputs.set(tapped, true);
                    inputs.set(tapped, false);
                }
            }
            inputs.set(Inputs::DRAG, is_steering);
        }
    }
}

/// Which of two seats a point of the window is nearer to. On one field they face each other across
/// the way that they move, with the first on the left or below.
fn side_of(point: Vec2, canvas: &Canvas, game: &Game) -> usize {
    let moves_up = game.actions.iter().any(|it| it.name == Action::UP.name);
    let across = if moves_up { Vec2::X } else { Vec2::Y };
    let to_second = canvas.pane(1).try_normalize().unwrap_or(across);
    usize::from(canvas.point_at(point).dot(to_second) > 0.0)
}
