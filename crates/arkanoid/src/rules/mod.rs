//! The rules: what a match is made of, and the order in which a tick changes it.
//!
//! A match's members are its seats, which are its paddles, then its courts, and then the balls and
//! capsules that come and go. A race has a court for each seat; the other modes have one.

mod balls;
mod boosts;
mod capsules;
mod check;
mod collision;
mod court;
mod damage;
mod duel;
mod foes;
mod help;
mod incidents;
mod laser;
mod rounds;
mod setup;
#[cfg(test)]
mod tests;
mod tuning;
mod wall;

use std::borrow::Cow;
use std::sync::Arc;

use bevy::prelude::*;
use physics::{Facing, PaddleIntent, Position, Steering, fly_balls};
use serde::{Deserialize, Serialize};
use sim::{AddGame, Error, Inputs, Members, NewMatch, Options, Phase, Rules, Seat, Setup};

pub(crate) use balls::{Rally, held_position};
pub(crate) use boosts::Boosts;
pub(crate) use capsules::{CAPSULE_HALF_SIZE, Capsule};
pub(crate) use collision::{Playfield, Powers};
pub(crate) use court::{Court, OnCourt, Stage};
pub(crate) use foes::{BOSS_CENTRE, BOSS_RADIUS, Boss, ENEMY_RADIUS, FIREBALL_RADIUS, Foes, Mover};
pub(crate) use incidents::{Happened, Incident, Log, What};
pub(crate) use laser::{Bolts, muzzles};
pub(crate) use rounds::Tally;
pub(crate) use setup::{LEVEL_TEXT, SETTINGS};
pub(crate) use tuning::{HALF_FIELD, Tuning, grid_of};
pub(crate) use wall::{Secrets, Standing, Wall};

use crate::bots::Profile;
use crate::levels::{Level, random_level};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Happened>()
        .game::<Arkanoid>()
        .state::<OnCourt>("arkanoid.on_court")
        .state::<Court>("arkanoid.court")
        .state::<Wall>("arkanoid.wall")
        .state::<Secrets>("arkanoid.secrets")
        .state::<Foes>("arkanoid.foes")
        .state::<Bolts>("arkanoid.bolts")
        .state::<Rally>("arkanoid.rally")
        .state::<Capsule>("arkanoid.capsule")
        .state::<Boosts>("arkanoid.boosts")
        .state::<Tally>("arkanoid.tally")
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
                incidents::score_incidents,
                rounds::find_exits,
                rounds::judge_courts,
                boosts::fit_paddles,
                incidents::announce_incidents,
            )
                .chain(),
        );
}

/// A way to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    Campaign,
    Race,
    Duel,
}

/// The rules of one match.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Arkanoid {
    pub mode: Mode,
    pub levels: Levels,
    /// The levels, or rounds of a duel, that win. Without one, play goes on until the last life.
    pub goal: Option<u32>,
    /// Whether help comes when no brick has been damaged for long.
    pub assist: bool,
    /// One for each seat.
    pub handicaps: Vec<Handicap>,
    pub tuning: Arc<Tuning>,
}

/// The levels of a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Levels {
    /// What `--levels` called them. It is only ever shown and compared, never opened.
    pub source: String,
    /// The number of the first one in its set, from 0.
    pub first: u32,
    /// How many the set has, unless they are made from the seed.
    pub count: Option<u32>,
    /// Those that the match can get to, from the first on.
    listed: Arc<[Level]>,
}

/// What one seat plays with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Handicap {
    /// The paddle's length, in percent of the usual.
    pub paddle: u16,
    pub lives: u8,
}

impl Levels {
    /// The number in its set, from 0, of the level that comes after `cleared` others.
    pub(crate) fn number(&self, cleared: u32) -> u32 {
        let number = self.first.saturating_add(cleared);
        self.count
            .and_then(|count| number.checked_rem(count))
            .unwrap_or(number)
    }

    fn level(&self, cleared: u32, seed: u64) -> Cow<'_, Level> {
        match (cleared as usize).checked_rem(self.listed.len()) {
            Some(index) => Cow::Borrowed(&self.listed[index]),
            None => Cow::Owned(random_level(seed, self.number(cleared))),
        }
    }
}

impl Arkanoid {
    /// A match's courts, in order.
    #[inline]
    pub(crate) fn courts<'a>(&self, members: &'a Members) -> &'a [Entity] {
        match self.mode {
            Mode::Campaign => &members[1..2],
            Mode::Race => &members[2..4],
            Mode::Duel => &members[2..3],
        }
    }

    /// One of them.
    #[inline]
    pub(crate) fn court(&self, members: &Members, court: OnCourt) -> Entity {
        self.courts(members)[court.index()]
    }

    /// The seats that play on a court, from the bottom one.
    #[inline]
    pub(crate) fn seats_on<'a>(&self, members: &'a Members, court: OnCourt) -> &'a [Entity] {
        match self.mode {
            Mode::Duel => &members[..2],
            _ => &members[court.index()..=court.index()],
        }
    }

    /// The balls and capsules of all of a match's courts, oldest first.
    #[inline]
    pub(crate) fn pieces<'a>(&self, members: &'a Members) -> &'a [Entity] {
        &members[self.handicaps.len() + self.courts(members).len()..]
    }

    pub(crate) fn court_of(&self, seat: Seat) -> OnCourt {
        OnCourt(if self.mode == Mode::Race { seat.0 } else { 0 })
    }

    /// The seat that gains by what breaks at `place`. In a duel it is the one at the far end.
    fn attacker(&self, court: OnCourt, place: Vec2) -> Seat {
        Seat(if self.mode == Mode::Duel {
            u8::from(place.y < 0.0)
        } else {
            court.0
        })
    }
}

impl Rules for Arkanoid {
    type Intent = PaddleIntent;
    type Profile = Profile;

    fn from_setup(setup: &Setup) -> Result<Self, Error> {
        setup::read(setup)
    }

    fn begin(&self, new: &mut NewMatch) {
        for (seat, handicap) in new.seats().zip(&self.handicaps) {
            let on_top = self.mode == Mode::Duel && seat.0 == 1;
            let facing = if on_top { Facing::Down } else { Facing::Up };
            let mut paddle = self.tuning.paddle(facing);
            Boosts::default().fit(&mut paddle, &self.tuning, handicap);
            new.seat(seat).insert((
                paddle,
                Position(facing.normal() * -self.tuning.paddle.distance),
                self.court_of(seat),
                Boosts::default(),
                Tally::new(handicap.lives),
            ));
        }
        // Both courts of a race get one seed, and so the same levels and the same drops.
        let seed = new.dice.seed();
        for court in 0..=u8::from(self.mode == Mode::Race) {
            let stage = Stage::Countdown(self.tuning.waits.countdown);
            new.spawn((OnCourt(court), court::lay_out(self, seed, 0, stage)));
        }
    }

    fn stats(world: &World, seat: Entity) -> Vec<(&'static str, u64)> {
        let tally = world.get::<Tally>(seat).copied().unwrap_or_default();
        vec![
            ("levels_cleared", tally.levels_cleared.into()),
            ("lives", tally.lives.into()),
            ("bricks", tally.bricks.into()),
            ("balls_lost", tally.balls_lost.into()),
        ]
    }

    fn seated(seat: &mut EntityWorldMut, options: &Options) -> Result<(), Error> {
        if seat.contains::<Inputs>() {
            seat.insert(Steering::default());
        }
        outside::seat_guest(seat, options)
    }

    fn check_profile(profile: &Profile) -> Result<(), String> {
        profile.check()
    }

    fn check_match(&self, world: &World, game: Entity) -> Result<(), String> {
        check::check_match(self, world, game)
    }
}
