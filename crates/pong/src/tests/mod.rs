//! The small app that the rules and the bots are tested through.

mod bots;
mod facts;
mod files;
mod play;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use physics::{Ball, Paddle, Position, Velocity};
use proptest::prelude::*;
use sim::{
    End, Games, Headless, Inputs, MembersWith, Outcome, Report, RulesFile, Score, Seat, Snapshot,
    StoredSnapshot, Ticks,
};

use crate::PongPlugin;
use crate::rules::{Gift, HALF_FIELD, Owner, PickUp, PickUps, Powers, Rally, Tuning};

const PEOPLE: &str = "--seat human --seat human";
const HOUR: Ticks = Ticks(3600 * sim::TICKS_PER_SECOND);

struct Table {
    app: Headless,
    match_id: Entity,
}

impl Table {
    fn new(setup: &str, seed: u64) -> Self {
        let mut app = Games::new(PongPlugin).headless();
        let match_id = app.start(&format!("pong {setup}"), seed).unwrap();
        Self { app, match_id }
    }

    fn seat<C: Component<Mutability = Mutable>>(&mut self, index: usize) -> Mut<'_, C> {
        let seat = self.app.seat(self.match_id, index).unwrap();
        self.app.world_mut().get_mut(seat).unwrap()
    }

    fn balls(&self) -> &[Entity] {
        MembersWith::<Ball>::of(self.app.world(), self.match_id)
    }

    fn ball<C: Component<Mutability = Mutable>>(&mut self, index: usize) -> Mut<'_, C> {
        let ball = self.balls()[index];
        self.app.world_mut().get_mut(ball).unwrap()
    }

    fn rally(&mut self) -> Mut<'_, Rally> {
        self.app.world_mut().get_mut(self.match_id).unwrap()
    }

    fn throw(&mut self, from: (f32, f32), velocity: (f32, f32)) {
        self.rally().serve = None;
        (self.ball::<Position>(0).0, self.ball::<Velocity>(0).0) = (from.into(), velocity.into());
    }

    fn run(&mut self, ticks: u32) {
        self.app.run(Ticks(ticks));
    }

    fn scores(&mut self) -> [u64; 2] {
        [0, 1].map(|seat| self.seat::<Score>(seat).0)
    }

    /// Some figures of the first seat's.
    fn facts<const N: usize>(&self, names: [&str; N]) -> [u64; N] {
        let report = Report::of(self.app.world(), self.match_id).unwrap();
        names.map(|name| report.facts(Seat(0)).get(name))
    }

    fn finish(mut self) -> Report {
        self.app.finish(self.match_id, HOUR).unwrap()
    }

    /// Sends the first seat's ball through a pick-up.
    fn win(gift: Gift) -> Self {
        let mut table = Self::new(&format!("--mode power {PEOPLE}"), 1);
        table.throw((-60.0, 0.0), (600.0, 30.0));
        table.ball::<Owner>(0).0 = Some(Seat(0));
        table
            .app
            .world_mut()
            .get_mut::<PickUps>(table.match_id)
            .unwrap()
            .lying
            .push(PickUp {
                at: Vec2::ZERO,
                gift,
            });
        table.run(15);
        table
    }
}

fn wins(setup: &str, seeds: u64) -> usize {
    (0..seeds)
        .filter(|&seed| Table::new(setup, seed).finish().winner == Some(Seat(0)))
        .count()
}

/// A file with this text, and its path as a flag takes it.
fn file(text: &str) -> (tempfile::NamedTempFile, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let path = format!("'{}'", file.path().display());
    (file, path)
}
