//! What every game shares: matches, seats, intents, the tick, snapshots and the catalogue.
//!
//! A game implements [`Rules`] and calls [`AddGame::add_game`]. From then on the window and the
//! lab can start its matches from a [`Setup`], run them, save them and report on them.
//!
//! A *game* is always a kind of game, such as Pong. One playing of it is a *match*, whose entity
//! is a `match_id`.

mod action;
mod bot;
mod by_entity;
mod catalogue;
pub mod check;
mod clock;
mod coaching;
mod command;
mod daily;
mod dice;
mod entrant;
mod field;
mod flags;
mod foreign;
mod games;
mod headless;
mod hooks;
mod incidents;
mod info;
mod inputs;
mod intent;
mod job;
mod judge;
mod launch;
mod learning;
mod library;
mod matches;
mod members;
mod passes;
mod phase;
mod prediction;
mod profile;
mod rating;
mod real_time;
mod register;
mod registry;
mod report;
mod rules;
mod rules_file;
mod seat;
mod seating;
mod setting;
mod setup;
mod shell_words;
mod snapshot;
#[cfg(test)]
mod tests;
mod thinker;
mod ticks;
mod tour;
mod tournament;
mod words;

pub use action::Action;
pub use bot::{BotKind, Delay, Reaction};
pub use by_entity::ByEntity;
pub use catalogue::{Catalogue, CommandLine, Game};
pub use clock::{Clock, RealTime};
pub use coaching::{
    Coaching, Drill, Exercise, Grading, Habit, Mark, Marked, Move, Remark, Script, Verdict,
};
pub use command::{Next, WatchTournament};
pub use daily::{Challenge, Par, ParRun};
pub use dice::{BotDice, Dice, fresh_seed};
pub use entrant::{Brain, Entrant, Look};
pub use flags::{setup_flags, setup_from_flags};
pub use foreign::ForeignReplays;
pub use games::Games;
pub use headless::Headless;
pub use incidents::{Happened, Highlight, Incident, Log};
pub use info::{Best, GameInfo, Glossary, Knob, Lesson, Mode, ScreenInfo, Term};
pub use inputs::{Inputs, Press};
pub use intent::Intent;
pub use job::Job;
pub use judge::{Deed, Judge, Occasion, Reading};
pub use launch::Launch;
pub use learning::{ActionMark, ChooseActions, Controls, Learner, Learning, Turn, Turns};
pub use library::{
    Journey, JourneyWorld, LevelCard, LevelContent, LevelLibrary, Place, Shelf, TimeToBeat, Way,
};
pub use matches::{AddMembers, Elapsed, End, Match, Outcome, WholeMatch};
pub use members::{InMatch, Members, MembersWith, Number};
pub use passes::{run_each, run_ticks};
pub use phase::{Phase, Tick};
pub use prediction::Predicted;
pub use profile::{Profile, check_ranges};
pub use rating::{RIVAL, Rating};
pub use real_time::RealTimePlugin;
pub use register::{AddGame, GameBuilder};
pub use registry::{AddState, Stored};
pub use report::{Report, SeatReport};
pub use rules::{NewMatch, Rules};
pub use rules_file::RulesFile;
pub use seat::{Occupant, OutsideCommand, Player, PlayerKind, Score, Seat, Seats};
pub use seating::{advise, take_seat, vacate_seats};
pub use setting::{Choice, Scope, Setting, Values};
pub use setup::{Options, SeatSetup, Setup};
pub use snapshot::{
    Correction, Hash, PlanKind, Planned, Plans, PlansOnShow, Snapshot, StoredSeat, StoredSnapshot,
    roll_back,
};
pub use storage::{DataFolder, Error, ensure, files, printable};
pub use thinker::{Patience, Question, Thinker};
pub use ticks::{TICKS_PER_SECOND, Ticks};
pub use tour::{Curve, Facts, Feat, Measure, Needs, Opponent, Tour, Trophy, Twist};
pub use tournament::{Fixture, Format, LeagueRow, Played, Tie, Tournament};
pub use words::{capitalised, counted};

/// Old paths of what is now in the `storage` crate.
#[doc(hidden)]
pub mod store {
    pub use storage::{Document, Writer as Scribe, check_version, set_aside, unused_path};
}
