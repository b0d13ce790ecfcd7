//! Lets the coach look ahead as a bot does, from what a seat can see.

use std::sync::LazyLock;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use physics::{Flight, Paddle, Position};
use sim::{Elapsed, Seat};

use crate::bots::{Forecast, Profile, Scene};
use crate::rules::{Arkanoid, Boosts, Court, Foes, Lineup, Mode, Wall};

#[derive(SystemParam)]
pub(super) struct Sides<'w, 's> {
    matches: Query<'w, 's, (&'static Arkanoid, Lineup, &'static Elapsed)>,
    courts: Query<'w, 's, (&'static Court, &'static Wall, &'static Foes)>,
    seats: Query<'w, 's, (&'static Paddle, &'static Position, &'static Boosts)>,
}

impl Sides<'_, '_> {
    pub(super) fn scene(&self, match_id: Entity, seat: Seat) -> Option<Scene<'_>> {
        static NOBODY: LazyLock<Profile> = LazyLock::new(Profile::default);
        let (rules, lineup, &Elapsed(now)) = self.matches.get(match_id).ok()?;
        let side = |seat: Seat| self.seats.get(*lineup.seats().get(seat.index())?).ok();
        let (paddle, centre, boosts) = side(seat)?;
        let (court, wall, foes) = self.courts.get(lineup.court(rules.court_of(seat))).ok()?;
        let rival = side(seat.rival()).filter(|_| rules.mode == Mode::Duel);
        Some(Scene {
            rules,
            profile: &NOBODY,
            now,
            court,
            wall,
            foes,
            paddle,
            centre: centre.0,
            boosts,
            rival: rival.map(|(paddle, centre, _)| (paddle, centre.0)),
            flights: &[],
            capsules: &[],
        })
    }
}

/// Flies a ball for up to some seconds, or to the seat's own lane.
pub(super) fn foresee(scene: &Scene, flight: Flight, seconds: f32) -> Forecast {
    let (wall, foes) = (scene.wall.clone(), scene.foes.clone());
    Forecast::of(
        scene,
        flight,
        wall,
        foes,
        (scene.paddle, scene.centre),
        seconds,
    )
}
