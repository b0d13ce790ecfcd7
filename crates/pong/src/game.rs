//! Joins the rules and the bots into one game.

use bevy::prelude::*;
use physics::{Ball, PaddleIntent, Position, Steering};
use sim::{
    BotKind, Coaching, Error, InMatch, Inputs, Judge, Learning, NewMatch, Options, Rules, Seat,
    Setup,
};

use crate::bots::Profile;
use crate::rules::{
    Counts, Hits, Mode, ORIGIN, Owner, PickUps, Pong, Powers, Rally, check_match, facing,
};
use crate::{coaching, judge, learning};

impl Rules for Pong {
    type Intent = PaddleIntent;
    type Profile = Profile;

    const JUDGE: Option<Judge> = Some(judge::JUDGE);
    const COACHING: Option<Coaching> = Some(coaching::COACHING);
    const LEARNING: Option<Learning> = Some(learning::LEARNING);
    const STARTER: Option<&'static str> = Some(include_str!("../../../examples/paddle_bot.py"));

    fn from_setup(setup: &Setup) -> Result<Self, Error> {
        Self::read(setup)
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
        new.entity().insert(Rally::first(receiver, &self.tuning));
        if self.mode == Mode::Power {
            new.entity().insert(PickUps::default());
        }
        new.spawn((Ball::new(self.tuning.ball_radius), Owner::default()));
    }

    fn stats(world: &World, seat: Entity) -> Vec<(&'static str, u64)> {
        let rally = world
            .get::<InMatch>(seat)
            .and_then(|owner| world.get::<Rally>(owner.0));
        let hits = world.get::<Hits>(seat).map_or(0, |hits| hits.0);
        let longest = rally.map_or(0, |rally| rally.longest);
        let counts = world.get::<Counts>(seat).copied().unwrap_or_default();
        let figures = [("hits", hits), ("longest_rally", longest)].into_iter();
        (figures.chain(counts.figures()))
            .map(|(name, figure)| (name, figure.into()))
            .collect()
    }

    fn signs(world: &World, seat: Entity) -> Vec<f32> {
        judge::read(world, seat).unwrap_or_default().to_vec()
    }

    fn seated(seat: &mut EntityWorldMut, options: &Options) -> Result<(), Error> {
        if seat.contains::<Inputs>() {
            seat.insert(Steering::at(ORIGIN));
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
        check_match(self, world, match_id)
    }
}
