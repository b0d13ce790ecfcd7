//! The rules: what a match is made of, and the order in which a tick changes it.
//!
//! A match's members are its seats, which are its paddles, and then its balls.

mod balls;
mod check;
mod court;
mod points;
mod powers;
mod tuning;

use bevy::prelude::*;
use physics::{Ball, Facing, PaddleIntent, Position, Steering, fly_balls};
use serde::{Deserialize, Serialize};
use sim::{AddGame, Error, InMatch, Inputs, NewMatch, Options, Phase, Rules, Seat, Setup};

pub(crate) use balls::{Happened, Owner};
pub(crate) use court::{Court, Incident, What};
pub(crate) use points::{Hits, Rally};
pub(crate) use powers::{Gift, PICK_UP_RADIUS, PickUp, PickUps, Powers};
pub(crate) use tuning::{HALF_FIELD, Tuning};

use crate::bots::Profile;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Happened>()
        .game::<Pong>()
        .state::<Rally>("pong.rally")
        .state::<Hits>("pong.hits")
        .state::<Owner>("pong.owner")
        .state::<Powers>("pong.powers")
        .state::<PickUps>("pong.pick_ups")
        .systems(Phase::Move, fly_balls::<balls::Courts>)
        .systems(
            Phase::Judge,
            (
                points::judge_rallies,
                powers::pass_time,
                powers::fit_paddles,
            )
                .chain(),
        );
}

/// Where the middle of the field is on the match's canvas.
pub(crate) const ORIGIN: Vec2 = Vec2::new(0.0, -36.0);
const MOST_POINTS: u32 = 100_000;

/// A way to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    Versus,
    Classic,
    Power,
    Wall,
}

/// The rules of one match.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pong {
    pub mode: Mode,
    /// The points that win. Against the wall there may be none.
    pub goal: Option<u32>,
    /// Each seat's paddle length, in percent of the usual.
    pub paddles: Vec<u16>,
    pub tuning: Tuning,
}

/// The way that a seat's paddle, and the goal behind it, look into the field.
pub(crate) fn facing(seat: Seat) -> Facing {
    if seat.0 == 0 {
        Facing::Right
    } else {
        Facing::Left
    }
}

impl Rules for Pong {
    type Intent = PaddleIntent;
    type Profile = Profile;

    fn from_setup(setup: &Setup) -> Result<Self, Error> {
        let mode = setup.mode()?;
        let usual_goal = (mode != Mode::Wall).then_some(11);
        let paddles = setup
            .seats
            .iter()
            .map(|seat| physics::paddle_percent(&seat.options));
        Ok(Self {
            mode,
            goal: setup
                .options
                .number("goal", 1..=MOST_POINTS)?
                .or(usual_goal),
            paddles: paddles.collect::<Result<_, _>>()?,
            tuning: Tuning::of(mode),
        })
    }

    fn begin(&self, new: &mut NewMatch) {
        for seat in new.seats() {
            let mut paddle = self.tuning.paddle(facing(seat));
            paddle.half_length = self.half_length(seat, &Powers::default(), 0);
            let centre = Position(facing(seat).normal() * -self.tuning.paddle_distance);
            new.seat(seat)
                .insert((paddle, centre, Hits::default(), Powers::default()));
        }
        let receiver = Seat(new.dice.below(self.paddles.len() as u32) as u8);
        new.game().insert(Rally::first(receiver, &self.tuning));
        if self.mode == Mode::Power {
            new.game().insert(PickUps::default());
        }
        new.spawn((Ball::new(self.tuning.ball_radius), Owner::default()));
    }

    fn stats(world: &World, seat: Entity) -> Vec<(&'static str, u64)> {
        let rally = world
            .get::<InMatch>(seat)
            .and_then(|game| world.get::<Rally>(game.0));
        let hits = world.get::<Hits>(seat).map_or(0, |hits| hits.0);
        let longest = rally.map_or(0, |rally| rally.longest);
        vec![("hits", hits.into()), ("longest_rally", longest.into())]
    }

    fn seated(seat: &mut EntityWorldMut, options: &Options) -> Result<(), Error> {
        if seat.contains::<Inputs>() {
            seat.insert(Steering::at(ORIGIN));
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
