//! Seats for bots that are other programs, which speak one JSON object a line.
//!
//! A seat with an `exec:` command gets a [`Guest`], through which its game speaks its protocol.
//! Whatever goes wrong with the program, the seat forfeits and the arcade goes on.

// Some state and helpers are there for the view alone. The usual build finds what is truly unused.
#![cfg_attr(not(feature = "view"), allow(dead_code, unused_imports))]

mod guest;
mod paddles;
mod process;
mod sketch;

use std::fs::File;
use std::time::Duration;

use bevy::prelude::*;
use sim::{Clock, Error, InMatch, Options, OutsideCommand, Scope, Setting};

pub use guest::Guest;
pub use paddles::add_paddle_protocol;
pub use process::stop_all_bots;

/// Forfeits the guests that fail, and keeps the others' processes for their next match. A game adds
/// it unless another has.
pub struct OutsidePlugin;

impl Plugin for OutsidePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(guest::plugin);
    }
}

const USUAL_TIMEOUT_SECONDS: f32 = 5.0;

/// `--bot-timeout`, for a game's settings.
pub const TIMEOUT: Setting = Setting::flag(
    "bot-timeout",
    "SECONDS",
    "How long an outside bot has for an answer: 5 by default, and for ever at 0",
)
.of(Scope::Bot);

/// `--bot-log`, for a game's settings.
pub const LOG: Setting = Setting::flag(
    "bot-log",
    "FILE",
    "Adds every line to and from an outside bot to this file",
)
.of(Scope::Bot);

/// Gives a seat its [`Guest`], if an outside bot has taken it. Call it from `Rules::seated`.
pub fn seat_guest(seat: &mut EntityWorldMut, options: &Options) -> Result<(), Error> {
    let seconds = options
        .number(TIMEOUT.name, 0.0..=86_400.0)?
        .unwrap_or(USUAL_TIMEOUT_SECONDS);
    let Some(command) = seat.get::<OutsideCommand>().cloned() else {
        return Ok(());
    };
    let open = |path| {
        File::options()
            .create(true)
            .append(true)
            .open(path)
            .map_err(|cause| Error::file(path, cause))
    };
    let clock = seat
        .get()
        .and_then(|&InMatch(match_id)| seat.world().get::<Clock>(match_id));
    let terms = guest::Terms {
        timeout: (seconds > 0.0).then(|| Duration::from_secs_f32(seconds)),
        log: options.text(LOG.name).map(open).transpose()?,
        may_wait: !clock.is_some_and(|clock| clock.real_time),
    };
    let idle = seat.resource_mut::<guest::Idle>().take(&command);
    seat.insert(Guest::new(command, idle, terms));
    Ok(())
}
