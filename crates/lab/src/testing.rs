//! A game whose best bot is known.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::*;

/// Each tick a seat scores by luck, and is luckiest when it aims at [`BULL`]. 40 points win.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Darts;

pub(crate) const BULL: Vec2 = Vec2::new(3.0, -2.0);

#[derive(Component, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Thrower {
    aim: Vec2,
    /// From 0 to 1.
    shake: f32,
    darts: u32,
}

#[derive(Component, Default)]
struct Throw;

impl Intent for Throw {
    fn write(&self, _: &mut Vec<i32>) {}

    fn read(_: &[i32]) -> Option<Self> {
        Some(Self)
    }
}

impl Rules for Darts {
    type Intent = Throw;
    type Profile = Thrower;

    fn from_setup(_: &Setup) -> Result<Self, Error> {
        Ok(Self)
    }

    fn begin(&self, _: &mut NewMatch) {}

    fn stats(_: &World, _: Entity) -> Vec<(&'static str, u64)> {
        Vec::new()
    }

    fn check_profile(profile: &Thrower) -> Result<(), String> {
        let valid = (0.0..=1.0).contains(&profile.shake);
        valid.then_some(()).ok_or("shake is from 0 to 1".into())
    }
}

pub(crate) fn games() -> Games {
    Games::new(|app: &mut App| {
        let info = GameInfo {
            name: "darts",
            modes: &[Mode {
                name: "race",
                about: "",
                seats: &[2, 1],
                chart: "score",
                best: sim::Best::Nothing,
            }],
            bots: &[("wide", "aim = [2.0, -1.0]\nshake = 0.0\ndarts = 3")],
            ..GameInfo::EMPTY
        };
        app.add_game::<Darts>(info).systems(Phase::Act, throw);
    })
}

fn throw(
    mut matches: Query<(Entity, &Seats, &mut Dice)>,
    mut seats: Query<(&Seat, &Thrower, &mut Score)>,
    mut commands: Commands,
) {
    for (match_id, own, mut dice) in &mut matches {
        for &seat in own.iter() {
            let (&seat, thrower, mut score) = seats.get_mut(seat).unwrap();
            let miss = thrower.aim.distance(BULL) + thrower.shake;
            score.0 += u64::from(dice.chance(0.3 / (1.0 + miss)));
            if score.0 == 40 {
                commands
                    .entity(match_id)
                    .insert(Outcome::finished(Some(seat)));
            }
        }
    }
}
