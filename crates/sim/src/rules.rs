//! What a game implements: its rules, its intent, and the filling of a new match.

use bevy::prelude::*;
use storage::Error;

use crate::bot::BotKind;
use crate::coaching::Coaching;
use crate::dice::Dice;
use crate::intent::Intent;
use crate::judge::Judge;
use crate::learning::Learning;
use crate::members::InMatch;
use crate::registry::Stored;
use crate::seat::Seat;
use crate::setup::{Options, Setup};
use crate::ticks::Ticks;

/// The component that holds a match's rules, which never change while it is played.
pub trait Rules: Stored {
    /// What a seat's controller writes, and the rules read.
    type Intent: Intent;
    /// A bot's profile, put on its seat. It can `#[require]` the bot's memory and plan.
    type Profile: Stored;

    /// What weighs its [signs](Self::signs). Without one, the score says who is ahead.
    const JUDGE: Option<Judge> = None;

    /// Its part in reviews and drills. Without one, it has neither.
    const COACHING: Option<Coaching> = None;

    /// Its observations and actions. Without them, it has no environment and seats no model.
    const LEARNING: Option<Learning> = None;
    /// The Python program that `arcade new-bot` writes, which speaks its protocol for outside bots.
    const STARTER: Option<&'static str> = None;

    /// Reads the mode, the options and any file that they name. Many matches may start from it.
    fn from_setup(setup: &Setup) -> Result<Self, Error>;

    /// Fills a new match, which already has these rules and its empty seats.
    fn begin(&self, new: &mut NewMatch);

    /// A seat's statistics, by name.
    fn stats(_world: &World, _seat: Entity) -> Vec<(&'static str, u64)> {
        Vec::new()
    }

    /// What the game's judge reads of the position from a seat's side, to say who is ahead. It holds
    /// only what a watcher could see.
    fn signs(_world: &World, _seat: Entity) -> Vec<f32> {
        Vec::new()
    }

    /// Finishes a seat that has just been taken, at the start or mid-match. It has its `Player`,
    /// and its `Inputs`, profile or `OutsideCommand`; `options` are the seat's own.
    fn seated(_seat: &mut EntityWorldMut, _options: &Options) -> Result<(), Error> {
        Ok(())
    }

    /// Fits the rules to players who learn of each other's moves as much as `delay` late. It comes
    /// before the first tick. What one seat sends to another should take at least that long.
    fn allow_for(&mut self, _delay: Ticks) {}

    /// The kind of bot that a profile makes, which is then put on its seat.
    fn bot_kind(_profile: &Self::Profile) -> BotKind {
        BotKind::Planner
    }

    /// Refuses a profile whose numbers make no sense.
    fn check_profile(_profile: &Self::Profile) -> Result<(), String> {
        Ok(())
    }

    /// Refuses a match from a file if playing or drawing it could panic or hang.
    fn check_match(&self, _world: &World, _match_id: Entity) -> Result<(), String> {
        Ok(())
    }
}

/// A match that its game is filling.
pub struct NewMatch<'a> {
    /// The rules' random stream, which goes on the match afterwards.
    pub dice: Dice,
    pub(crate) world: &'a mut World,
    pub(crate) match_id: Entity,
    pub(crate) seats: &'a [Entity],
}

impl NewMatch<'_> {
    /// The match itself.
    pub fn entity(&mut self) -> EntityWorldMut<'_> {
        self.world.entity_mut(self.match_id)
    }

    /// The earlier name of [`Self::entity`].
    #[deprecated(note = "a game is a kind of game; use `entity`")]
    pub fn game(&mut self) -> EntityWorldMut<'_> {
        self.entity()
    }

    /// Its seats, in order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.seats.len() as u8).map(Seat)
    }

    /// One of its [seats](Self::seats).
    pub fn seat(&mut self, seat: Seat) -> EntityWorldMut<'_> {
        self.world.entity_mut(self.seats[seat.index()])
    }

    /// Adds a member.
    pub fn spawn(&mut self, bundle: impl Bundle) -> EntityWorldMut<'_> {
        self.world.spawn((InMatch(self.match_id), bundle))
    }
}
