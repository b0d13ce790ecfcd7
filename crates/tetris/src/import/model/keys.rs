//! The keys that are down, and when a direction repeats.

use stacker::{Step, Turn, WIDTH};

use crate::import::events::Button;
use crate::import::handling::Handling;

/// The soft drop's factor that stands for an instant one.
const INSTANT: f64 = 41.0;

#[derive(Clone, Copy, Default)]
struct Direction {
    /// Frames of DAS that have passed, and then frames towards the next repeat.
    charge: f64,
    repeat: f64,
}

pub(super) struct Keys {
    pub handling: Handling,
    /// By `Button as usize`, like the directions.
    down: [bool; Button::Other as usize + 1],
    directions: [Direction; 2],
    /// The direction that counts.
    latest: Button,
}

impl Keys {
    pub(super) fn new(handling: Handling) -> Self {
        Self {
            handling,
            down: Default::default(),
            directions: Default::default(),
            latest: Button::MoveLeft,
        }
    }

    pub(super) fn is_down(&self, button: Button) -> bool {
        self.down[button as usize]
    }

    pub(super) fn drops_at_once(&self) -> bool {
        self.is_down(Button::SoftDrop) && self.handling.sdf == INSTANT
    }

    pub(super) fn step(&self) -> Step {
        if self.latest == Button::MoveLeft {
            Step::Left
        } else {
            Step::Right
        }
    }

    /// What the turns that are down add up to.
    pub(super) fn held_turn(&self) -> Option<Turn> {
        let turns = [
            (Button::RotateCW, Turn::Clockwise),
            (Button::Rotate180, Turn::Half),
            (Button::RotateCCW, Turn::Anticlockwise),
        ];
        let held = turns.iter().filter(|it| self.is_down(it.0));
        let quarters = held.map(|it| it.1 as usize).sum::<usize>() % 4;
        turns
            .iter()
            .map(|it| it.1)
            .find(|&turn| turn as usize == quarters)
    }

    pub(super) fn press(&mut self, button: Button, is_charged: bool) {
        self.down[button as usize] = true;
        if let Some(direction) = self.directions.get_mut(button as usize) {
            let Handling { das, arr, dcd, .. } = self.handling;
            *direction = Direction {
                charge: if is_charged { das - dcd } else { 0.0 },
                repeat: arr,
            };
            self.latest = button;
        }
    }

    pub(super) fn release(&mut self, button: Button) {
        self.down[button as usize] = false;
        let other = match button {
            Button::MoveLeft => Button::MoveRight,
            Button::MoveRight => Button::MoveLeft,
            _ => return,
        };
        if self.is_down(other) {
            self.latest = other;
        }
        if self.handling.cancel {
            self.directions[other as usize] = Direction {
                charge: 0.0,
                repeat: self.handling.arr,
            };
        }
    }

    /// Takes the DAS cut from both directions.
    pub(super) fn cut(&mut self) {
        let Handling { das, arr, dcd, .. } = self.handling;
        for direction in self.directions.iter_mut().filter(|_| dcd > 0.0) {
            *direction = Direction {
                charge: direction.charge.min(das - dcd),
                repeat: arr,
            };
        }
    }

    /// Lets some frames pass, and says how many shifts come due.
    pub(super) fn repeats(&mut self, frames: f64) -> usize {
        if !self.is_down(self.latest) {
            return 0;
        }
        let Handling { das, arr, .. } = self.handling;
        let Direction { charge, repeat } = &mut self.directions[self.latest as usize];
        let beyond = (frames - (das - *charge).max(0.0)).max(0.0);
        *charge = (*charge + frames).min(das);
        if *charge < das {
            return 0;
        } else if arr == 0.0 {
            return WIDTH;
        }
        *repeat += beyond;
        let shifts = (*repeat / arr).floor();
        *repeat -= arr * shifts;
        (shifts as usize).min(WIDTH)
    }
}
