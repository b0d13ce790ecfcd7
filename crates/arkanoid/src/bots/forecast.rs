//! What a ball will do, by the physics that the rules run, on a copy of what can be seen.

use bevy::prelude::*;
use physics::{Flight, Paddle};
use sim::Dice;

use super::sight::Scene;
use crate::rules::{Foes, Incident, Playfield, Wall, What};

/// A flight, and the court as it leaves it.
pub(crate) struct Forecast {
    /// The ball at its end.
    pub flight: Flight,
    pub wall: Wall,
    pub foes: Foes,
    pub incidents: Vec<Incident>,
    pub start: Vec2,
}

impl Forecast {
    /// Flies a ball for up to `seconds`, or to the lane of the paddle with that centre.
    pub(crate) fn of(
        scene: &Scene,
        flight: Flight,
        wall: Wall,
        foes: Foes,
        (paddle, centre): (&Paddle, Vec2),
        seconds: f32,
    ) -> Self {
        let mut forecast = Self {
            flight,
            wall,
            foes,
            incidents: Vec::new(),
            start: flight.position,
        };
        let mut field = Playfield {
            tuning: &scene.rules.tuning,
            wall: &mut forecast.wall,
            secrets: None,
            foes: &mut forecast.foes,
            powers: scene.boosts.powers(),
            open_top: scene.rival.is_some(),
            bats: [None; 2],
            lane: Some((paddle.face(centre), paddle.facing.normal())),
            restless: false,
            now: scene.now,
            // A random bounce cannot be foreseen, so any guess will do.
            dice: &mut Dice::new(0, 0),
            log: &mut forecast.incidents,
        };
        forecast.flight.fly(seconds, &mut field);
        forecast
    }

    /// The seconds until the ball is at the lane, if it gets there.
    pub(crate) fn arrival(&self) -> Option<f32> {
        self.incidents
            .last()
            .filter(|last| last.what == What::Arrived)
            .map(|last| last.seconds)
    }

    /// The corners of its path.
    pub(crate) fn path(&self) -> impl Iterator<Item = Vec2> {
        let corners = self
            .incidents
            .iter()
            .filter(|incident| incident.what != What::EnemyPopped);
        [self.start]
            .into_iter()
            .chain(corners.map(|incident| incident.at))
    }
}
