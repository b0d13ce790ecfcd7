//! The small app that the rules and the bots are tested through.

mod bots;
mod facts;
mod files;
mod lbreakout;
mod play;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use physics::{Ball, Paddle, Position, Velocity};
use proptest::prelude::*;
use sim::{
    End, Games, Headless, InMatch, Inputs, Launch, Members, Report, RulesFile, Score, Seat,
    SeatSetup, Setup, Ticks,
};

use super::*;
use crate::ArkanoidPlugin;
use crate::levels::{Bonus, cell_at};

/// A brick in the top left corner, which keeps a level from ending.
const CORNER: &str = "drops: 0\n9.........";

struct Table {
    app: Headless,
    match_id: Entity,
}

impl Table {
    /// A campaign of one level, with its ball served.
    fn new(player: &str, level: &str) -> Self {
        let mut app = Games::new(ArkanoidPlugin).headless();
        let mut setup = Setup {
            game: "arkanoid".into(),
            mode: "campaign".into(),
            seats: vec![SeatSetup::new(player)],
            ..default()
        };
        setup.options.set(LEVEL_TEXT, level);
        let match_id = Launch::new(app.world(), &setup)
            .unwrap()
            .start(app.world_mut(), 1)
            .unwrap();
        app.run(Ticks(1));
        Self { app, match_id }
    }

    fn all<C: Component>(&self) -> Vec<Entity> {
        let members = self
            .app
            .world()
            .get::<Members>(self.match_id)
            .unwrap()
            .iter();
        members
            .filter(|&member| self.app.world().entity(member).contains::<C>())
            .collect()
    }

    /// The first member's that has one.
    fn get<C: Component<Mutability = Mutable>>(&mut self) -> Mut<'_, C> {
        let member = self.all::<C>()[0];
        self.app.world_mut().get_mut(member).unwrap()
    }

    fn ball(&self) -> (Vec2, Vec2) {
        let ball = self.app.world().entity(self.all::<Ball>()[0]);
        (
            ball.get::<Position>().unwrap().0,
            ball.get::<Velocity>().unwrap().0,
        )
    }

    fn throw(&mut self, from: (f32, f32), velocity: (f32, f32)) {
        self.get::<Court>().launched = true;
        let ball = self.all::<Ball>()[0];
        self.app.world_mut().entity_mut(ball).insert((
            BallState::default(),
            Position(from.into()),
            Velocity(velocity.into()),
        ));
    }

    fn catch(&mut self, bonus: Bonus) {
        let place = self.get::<Position>().0;
        self.drop(bonus, place);
        self.run(0.01);
    }

    fn drop(&mut self, bonus: Bonus, place: Vec2) {
        self.app.world_mut().spawn((
            InMatch(self.match_id),
            OnCourt(0),
            Capsule {
                bonus,
                toward: Seat(0),
            },
            Position(place),
        ));
    }

    fn run(&mut self, seconds: f32) {
        self.app.run(Ticks::from_seconds(seconds));
    }

    fn hits(&mut self, column: usize, row: usize) -> u8 {
        self.get::<Wall>()
            .get(cell_at(column, row))
            .map_or(0, |standing| standing.hits)
    }

    /// Throws the ball up at a cell from just under it, and lets it hit.
    fn strike(&mut self, column: usize, row: usize) {
        let cell = self.get::<Wall>().grid().rect(cell_at(column, row));
        self.throw((cell.center().x, cell.min.y - 8.0), (20.0, 300.0));
        self.run(0.03);
    }

    /// Some figures of the first seat's.
    fn facts<const N: usize>(&self, names: [&str; N]) -> [u64; N] {
        let report = Report::of(self.app.world(), self.match_id).unwrap();
        names.map(|name| report.facts(Seat(0)).get(name))
    }

    fn finish(&mut self, seconds: f32) -> Report {
        self.app
            .finish(self.match_id, Ticks::from_seconds(seconds))
            .unwrap()
    }
}

fn file_of(text: &str) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

fn play(setup: &str, seed: u64) -> Report {
    let mut app = Games::new(ArkanoidPlugin).headless();
    let match_id = app.start(&format!("arkanoid {setup}"), seed).unwrap();
    app.finish(match_id, Ticks::from_seconds(3600.0)).unwrap()
}
