//! What every game shares: matches, seats, intents, the tick, snapshots and the catalogue.
//!
//! A game implements [`Rules`] and calls [`AddGame::add_game`]. From then on the window and the
//! lab can start its matches from a [`Setup`], run them, save them and report on them.

mod action;
mod catalogue;
pub mod check;
mod clock;
mod command;
mod dice;
mod flags;
mod headless;
mod hooks;
mod info;
mod inputs;
mod job;
mod launch;
mod matches;
mod profile;
mod rating;
mod register;
mod report;
mod seat;
mod setting;
mod setup;
mod snapshot;
#[cfg(test)]
mod tests;
mod thinker;
mod tick;

use bevy::prelude::*;

pub use action::Action;
pub use catalogue::{Catalogue, Game};
pub use clock::{Clock, RealTimePlugin};
pub use command::{CommandLine, Next};
pub use dice::{BotDice, Dice, fresh_seed};
pub use flags::{setup_flags, setup_from_flags};
pub use headless::{Games, Headless};
pub use info::{Best, GameInfo, Knob, Lesson, Mode, ScreenInfo};
pub use inputs::{Inputs, Press};
pub use launch::{Launch, NewMatch};
pub use matches::{Elapsed, End, Highlight, InMatch, Match, Members, Number, Outcome};
pub use profile::{Profile, check_ranges};
pub use rating::{RIVAL, Rating};
pub use register::{AddGame, GameBuilder, Intent, Rules};
pub use report::{Report, SeatReport};
pub use seat::{
    Occupant, OutsideCommand, Player, PlayerKind, Score, Seat, Seats, advise, take_seat,
    vacate_seats,
};
pub use setting::{Choice, Scope, Setting, Values};
pub use setup::{Options, SeatSetup, Setup};
pub use snapshot::{AddState, Hash, Snapshot, Stored, StoredSeat, StoredSnapshot};
pub use storage::{DataFolder, Error, ensure, files, printable};
pub use thinker::{Question, RealTime, Thinker};
pub use tick::{Phase, TICKS_PER_SECOND, Tick, Ticks, run_ticks};

/// Old paths of what is now in the `storage` crate.
#[doc(hidden)]
pub mod store {
    pub use storage::{Document, Writer as Scribe, check_version, set_aside, unused_path};
}

/// The tick and the catalogue, which [`Games`] adds before any game.
fn plugin(app: &mut App) {
    app.init_resource::<Catalogue>()
        .init_resource::<DataFolder>()
        .init_resource::<storage::Writer>()
        .add_plugins((
            tick::plugin,
            matches::plugin,
            seat::plugin,
            dice::plugin,
            inputs::plugin,
        ));
}
