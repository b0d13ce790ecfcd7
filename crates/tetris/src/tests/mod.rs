//! The rules and the bots, through a small app.

mod bots;
mod handling;
mod rules;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use sim::{Games, Headless, Inputs, Report, Ticks};
use stacker::{Location, parse_rows};

use crate::TetrisPlugin;
use crate::position::to_fumen;
use crate::rules::{Hand, Matrix, Tally};

const COUNTDOWN: u32 = 240;

struct Table {
    app: Headless,
    game: Entity,
}

impl Table {
    /// A match in its countdown.
    fn waiting(setup: &str, board: &str) -> Self {
        let mut app = Games::new(TetrisPlugin).headless();
        let board = to_fumen(&parse_rows(board).unwrap(), None, std::iter::empty());
        let game = app
            .start(&format!("tetris {setup} --board '{board}'"), 1)
            .unwrap();
        Self { app, game }
    }

    /// A match whose first piece has just come.
    fn new(setup: &str, board: &str) -> Self {
        let mut table = Self::waiting(setup, board);
        table.run(COUNTDOWN);
        table
    }

    fn alone(flags: &str, board: &str) -> Self {
        Self::new(&format!("--seat human {flags}"), board)
    }

    fn of<C: Component<Mutability = Mutable>>(&mut self, seat: usize) -> Mut<'_, C> {
        let seat = self.app.seat(self.game, seat).unwrap();
        self.app.world_mut().get_mut(seat).unwrap()
    }

    fn run(&mut self, ticks: u32) {
        self.app.run(Ticks(ticks));
    }

    fn set(&mut self, action: &'static str, down: bool) {
        self.of::<Inputs>(0).set(action, down);
    }

    /// Taps each action, all within one tick.
    fn tap(&mut self, actions: &'static str) {
        for action in actions.split(' ') {
            self.set(action, true);
            self.set(action, false);
        }
        self.run(1);
    }

    fn piece(&mut self) -> Location {
        self.of::<Hand>(0).falling().unwrap().placement.location
    }

    fn tally(&mut self) -> Tally {
        *self.of(0)
    }

    fn height(&mut self, seat: usize) -> u32 {
        self.of::<Matrix>(seat).board().height()
    }

    fn finish(&mut self, seconds: f32) -> Report {
        self.app
            .finish(self.game, Ticks::from_seconds(seconds))
            .unwrap()
    }
}
