//! Tetris as `sim` calls it: the rules and the bots together.

use std::sync::Arc;

use bevy::prelude::*;
use sim::{
    BotKind, Coaching, Error, InMatch, Judge, Learning, NewMatch, Options, Rules, Setup,
    TICKS_PER_SECOND, Ticks,
};

use crate::bots::{self, Profile};
use crate::rules::{self, Counts, KeyPresses, Tetris, Totals};
use crate::{coaching, judge, learning};

impl Rules for Tetris {
    type Intent = KeyPresses;
    type Profile = Profile;

    const JUDGE: Option<Judge> = Some(judge::JUDGE);
    const COACHING: Option<Coaching> = Some(coaching::COACHING);
    const LEARNING: Option<Learning> = Some(learning::LEARNING);
    const STARTER: Option<&'static str> = Some(include_str!("../../../examples/tetris_bot.py"));

    fn from_setup(setup: &Setup) -> Result<Self, Error> {
        rules::from_setup(setup)
    }

    fn begin(&self, new: &mut NewMatch) {
        rules::begin(self, new);
    }

    fn stats(world: &World, seat: Entity) -> Vec<(&'static str, u64)> {
        let totals = world.get::<Totals>(seat).copied().unwrap_or_default();
        let rules = (world.get::<InMatch>(seat)).and_then(|owner| world.get::<Self>(owner.0));
        let faults = rules.map_or(0, |rules| rules.finesse_faults(&totals));
        let milliseconds = u64::from(totals.time.0) * 1000 / u64::from(TICKS_PER_SECOND);
        let mut stats = vec![
            ("lines", totals.lines.into()),
            ("pieces", totals.pieces.into()),
            ("attack", totals.attack.into()),
            ("finesse_faults", faults.into()),
            ("rounds", totals.rounds.into()),
            ("milliseconds", milliseconds),
            ("dug", totals.dug.into()),
            (
                "attack_per_100_pieces",
                (totals.attack_per_piece() * 100.0).round() as u64,
            ),
            ("vs_score", totals.vs_score().round() as u64),
        ];
        stats.extend(
            world
                .get::<Counts>(seat)
                .into_iter()
                .flat_map(Counts::named),
        );
        stats.extend(rules::royale_stats(world, seat));
        stats
    }

    fn signs(world: &World, seat: Entity) -> Vec<f32> {
        judge::read(world, seat).unwrap_or_default().to_vec()
    }

    fn seated(seat: &mut EntityWorldMut, options: &Options) -> Result<(), Error> {
        rules::seated(seat, options)?;
        bots::seated(seat, options)
    }

    fn allow_for(&mut self, delay: Ticks) {
        Arc::make_mut(&mut self.ruleset).slow_garbage_to(delay);
    }

    fn bot_kind(profile: &Profile) -> BotKind {
        profile.kind()
    }

    fn check_profile(profile: &Profile) -> Result<(), String> {
        profile.check()
    }

    fn check_match(&self, world: &World, match_id: Entity) -> Result<(), String> {
        rules::check_match(self, world, match_id)?;
        bots::check_memories(world, match_id)
    }
}
