//! Joins the rules and the bots into the game that `sim` runs.

use bevy::prelude::*;
use physics::{PaddleIntent, Steering};
use sim::{BotKind, Coaching, Error, Inputs, Judge, Learning, NewMatch, Options, Rules, Setup};

use crate::bots::Profile;
use crate::rules::{self, Arkanoid, Counts, SeatProgress};
use crate::{coaching, judge, learning};

impl Rules for Arkanoid {
    type Intent = PaddleIntent;
    type Profile = Profile;

    const JUDGE: Option<Judge> = Some(judge::JUDGE);
    const COACHING: Option<Coaching> = Some(coaching::COACHING);
    const LEARNING: Option<Learning> = Some(learning::LEARNING);
    const STARTER: Option<&'static str> = Some(include_str!("../../../examples/paddle_bot.py"));

    fn from_setup(setup: &Setup) -> Result<Self, Error> {
        rules::read_setup(setup)
    }

    fn begin(&self, new: &mut NewMatch) {
        rules::begin(self, new);
    }

    fn stats(world: &World, seat: Entity) -> Vec<(&'static str, u64)> {
        let progress = world.get::<SeatProgress>(seat).copied().unwrap_or_default();
        let counts = world.get::<Counts>(seat).copied().unwrap_or_default();
        let mut stats = vec![
            ("levels_cleared", progress.levels_cleared.into()),
            ("lives", progress.lives.into()),
            ("bricks", progress.bricks.into()),
            ("balls_lost", progress.balls_lost.into()),
        ];
        stats.extend(counts.figures());
        stats
    }

    fn signs(world: &World, seat: Entity) -> Vec<f32> {
        judge::read(world, seat).unwrap_or_default().to_vec()
    }

    fn seated(seat: &mut EntityWorldMut, options: &Options) -> Result<(), Error> {
        if seat.contains::<Inputs>() {
            seat.insert(Steering::default());
        }
        outside::seat_guest(seat, options)
    }

    fn bot_kind(profile: &Profile) -> BotKind {
        profile.kind()
    }

    fn check_profile(profile: &Profile) -> Result<(), String> {
        profile.check()
    }

    fn check_match(&self, world: &World, match_id: Entity) -> Result<(), String> {
        rules::check_match(self, world, match_id)
    }
}
