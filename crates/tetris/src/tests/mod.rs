//! The rules and the bots, through a small app.

mod bots;
mod champion;
mod counts;
mod handling;
mod league;
mod real_time;
mod royale;
mod rules;
mod tour;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use sim::{Games, Headless, Inputs, Occupant, Report, Ticks, take_seat};
use stacker::{Location, parse_rows};

use crate::TetrisPlugin;
use crate::position::to_fumen;
use crate::rules::{Matrix, PieceState, Totals};

const COUNTDOWN: u32 = 240;

struct TestMatch {
    app: Headless,
    match_id: Entity,
}

impl TestMatch {
    fn start(setup: &str) -> Self {
        let mut app = Games::new(TetrisPlugin).headless();
        let match_id = app.start(&format!("tetris {setup}"), 1).unwrap();
        Self { app, match_id }
    }

    /// A match in its countdown.
    fn waiting(setup: &str, board: &str) -> Self {
        let board = to_fumen(&parse_rows(board).unwrap(), None, std::iter::empty());
        Self::start(&format!("{setup} --board '{board}'"))
    }

    /// A match whose first piece has just come.
    fn new(setup: &str, board: &str) -> Self {
        let mut played = Self::waiting(setup, board);
        played.run(COUNTDOWN);
        played
    }

    fn alone(flags: &str, board: &str) -> Self {
        Self::new(&format!("--seat human {flags}"), board)
    }

    fn seat(&self, index: usize) -> Entity {
        self.app.seat(self.match_id, index).unwrap()
    }

    fn give_seat(&mut self, occupant: &Occupant) {
        let seat = self.seat(0);
        take_seat(self.app.world_mut(), seat, occupant, &default()).unwrap();
    }

    fn stat(&self, name: &str) -> u64 {
        Report::of(self.app.world(), self.match_id).unwrap().seats[0].stats[name]
    }

    fn of<C: Component<Mutability = Mutable>>(&mut self, seat: usize) -> Mut<'_, C> {
        let seat = self.seat(seat);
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
        self.of::<PieceState>(0)
            .falling()
            .unwrap()
            .placement
            .location
    }

    fn totals(&mut self) -> Totals {
        *self.of(0)
    }

    fn height(&mut self, seat: usize) -> u32 {
        self.of::<Matrix>(seat).board().height()
    }

    fn finish(&mut self, seconds: f32) -> Report {
        self.app
            .finish(self.match_id, Ticks::from_seconds(seconds))
            .unwrap()
    }
}
