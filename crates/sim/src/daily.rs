//! The daily challenge: a match that follows from the date, and a par that a bot plays for it.

use std::hash::Hasher;
use std::sync::Arc;

use bevy::prelude::*;
use fnv::FnvHasher;
use storage::Error;

use crate::catalogue::Game;
use crate::clock::Clock;
use crate::dice::Dice;
use crate::launch::Launch;
use crate::matches::{Elapsed, Outcome};
use crate::passes::run_ticks;
use crate::report::Report;
use crate::rules_file::TWIST;
use crate::seat::Seat;
use crate::setup::{SeatSetup, Setup};
use crate::ticks::Ticks;
use crate::tour::Twist;

/// A bot that needs longer sets no par.
const LONGEST_TRY_SECONDS: f32 = 600.0;

/// One game's challenge for one day. The player has the first seat.
#[derive(Clone)]
#[non_exhaustive]
pub struct Challenge {
    /// What is asked.
    pub twist: Twist,
    /// The match.
    pub setup: Setup,
    /// Its seed.
    pub seed: u64,
    game: Arc<Game>,
}

/// What a bot made of a [`Challenge`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Par {
    /// Who played.
    pub bot: String,
    /// Its [result](Twist::result).
    pub result: u64,
}

impl Challenge {
    /// That of a day, which is counted from 1 January 1970.
    pub fn of(game: &Arc<Game>, day: i32) -> Option<Self> {
        let twists = &game.tour().twists;
        let twist = &twists[day.checked_rem_euclid(twists.len() as i32)? as usize];
        let mut name = FnvHasher::default();
        name.write(game.name.as_bytes());
        let mut dice = Dice::new(name.finish(), i64::from(day).cast_unsigned());
        let seed = dice.below(1_000_000_000).into();

        let mut options = twist.options.clone();
        for (name, values) in &twist.draw {
            options.set(name, values.get(dice.below(values.len() as u32) as usize)?);
        }
        if !twist.rules.is_empty() {
            options.set(TWIST, &twist.rules);
        }
        let other = twist.against.iter().map(|bot| Game::tour_seat(bot));
        let seats: Vec<_> = (["human".into()].into_iter().chain(other))
            .map(SeatSetup::new)
            .collect();
        let mode = match &twist.mode {
            Some(mode) => game.mode(mode),
            None => game.usual_mode(seats.len()),
        };
        let setup = Setup {
            game: game.name.into(),
            mode: mode.ok()?.name.into(),
            seats,
            options,
        };
        Some(Self {
            twist: twist.clone(),
            setup,
            seed,
            game: game.clone(),
        })
    }

    /// Sets out to play its par.
    pub fn par_run(&self) -> ParRun {
        let bots = self.game.tour().opponents.iter().map(|one| one.bot.clone());
        ParRun {
            bots: bots.skip_while(|bot| *bot != self.twist.par_by).collect(),
            challenge: self.clone(),
            match_id: None,
        }
    }
}

/// Bots at a [`Challenge`], each stronger than the last, until the try of one counts.
pub struct ParRun {
    challenge: Challenge,
    bots: std::collections::VecDeque<String>,
    match_id: Option<Entity>,
}

impl ParRun {
    /// Plays on for some ticks, so that a window can spread the work over its frames. The match
    /// lives in `world` until this gives a par or fails.
    pub fn advance(&mut self, world: &mut World, ticks: Ticks) -> Result<Option<Par>, Error> {
        let no_par = || Error::Failed("no bot could finish this challenge".into());
        let bot = self.bots.front().ok_or_else(no_par)?.clone();
        let match_id = match self.match_id {
            Some(match_id) => match_id,
            None => *self.match_id.insert(self.start(world, &bot)?),
        };
        run_ticks(world, match_id, ticks);

        let is_over = world.get::<Outcome>(match_id).is_some();
        let longest = Ticks::from_seconds(LONGEST_TRY_SECONDS);
        if !is_over && (world.get::<Elapsed>(match_id)).is_some_and(|now| now.0 < longest) {
            return Ok(None);
        }
        let report = Report::of(world, match_id).filter(|_| is_over);
        world.despawn(match_id);
        self.match_id = None;
        self.bots.pop_front();
        let result = report.and_then(|report| self.challenge.twist.result(&report.facts(Seat(0))));
        Ok(result.map(|result| Par { bot, result }))
    }

    /// Plays until there is a par.
    pub fn finish(mut self, world: &mut World) -> Result<Par, Error> {
        loop {
            if let Some(par) = self.advance(world, Ticks(4096))? {
                return Ok(par);
            }
        }
    }

    fn start(&self, world: &mut World, bot: &str) -> Result<Entity, Error> {
        let mut setup = self.challenge.setup.clone();
        setup.seats[0].player = Game::tour_seat(bot);
        let match_id = Launch::new(world, &setup)?.start(world, self.challenge.seed)?;
        if let Some(mut clock) = world.get_mut::<Clock>(match_id) {
            (clock.paused, clock.real_time) = (true, false);
        }
        Ok(match_id)
    }
}
