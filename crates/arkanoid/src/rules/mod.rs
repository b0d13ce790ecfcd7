//! The rules: what a match is made of, and the order in which a tick changes it.

mod balls;
mod boosts;
mod boss;
mod capsules;
mod check;
mod collision;
mod counts;
mod court;
mod damage;
mod foes;
mod help;
mod incidents;
mod laps;
mod laser;
mod layout;
mod lineup;
mod progress;
mod rounds;
mod scoring;
mod setup;
mod terms;
#[cfg(test)]
mod tests;
mod tuning;
mod wall;

use bevy::prelude::*;
use physics::fly_balls;
use sim::{AddGame, Phase};

pub(crate) use balls::BallState;
pub(crate) use boosts::Boosts;
pub(crate) use boss::{BOSS_CENTRE, BOSS_MOUTH, BOSS_RADIUS, Boss};
pub(crate) use capsules::CAPSULE_HALF_SIZE;
pub(crate) use check::check_match;
pub(crate) use collision::Playfield;
pub(crate) use counts::Counts;
pub(crate) use court::{Court, Stage};
pub(crate) use foes::{ENEMY_RADIUS, FIREBALL_RADIUS, Foes, Mover};
pub(crate) use incidents::{Edge, Incident, What};
pub(crate) use laps::Lap;
pub(crate) use laser::{Bolts, muzzles};
pub(crate) use layout::begin;
pub(crate) use lineup::{Capsule, Lineup};
pub(crate) use progress::SeatProgress;
pub(crate) use setup::{LEVEL_TEXT, SETTINGS, WITH_LEVELS, read_setup};
pub(crate) use terms::{Arkanoid, Levels, Mode, OnCourt};
pub(crate) use tuning::{HALF_FIELD, Tuning, grid_of};
pub(crate) use wall::{Secrets, Standing, Wall};

pub(crate) fn plugin(app: &mut App) {
    app.game::<Arkanoid>()
        .members::<Court>()
        .members::<Capsule>()
        .incidents::<Incident>()
        .state::<OnCourt>("arkanoid.on_court")
        .state::<Court>("arkanoid.court")
        .state::<Wall>("arkanoid.wall")
        .state::<Secrets>("arkanoid.secrets")
        .state::<Foes>("arkanoid.foes")
        .state::<Bolts>("arkanoid.bolts")
        .state::<BallState>("arkanoid.rally")
        .state::<Capsule>("arkanoid.capsule")
        .state::<Boosts>("arkanoid.boosts")
        .state::<SeatProgress>("arkanoid.tally")
        .counts::<Counts>("arkanoid.counts")
        .counts::<Lap>("arkanoid.lap")
        .counts::<counts::Trip>("arkanoid.trip")
        .systems(
            Phase::Act,
            (balls::launch_balls, laser::fire_lasers).chain(),
        )
        .systems(
            Phase::Move,
            (
                fly_balls::<balls::Courts>,
                laser::fly_bolts,
                foes::move_foes,
                capsules::move_capsules,
            )
                .chain(),
        )
        .systems(
            Phase::Judge,
            (
                boosts::wear_off,
                capsules::open_capsules,
                help::pass_time,
                scoring::score_incidents,
                rounds::find_exits,
                rounds::judge_courts,
                boosts::fit_paddles,
                counts::count_play,
            )
                .chain(),
        );
}
