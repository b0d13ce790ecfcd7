//! Gives a seat its outside bot: a process that has played before, or a new one.

use std::fs::File;
use std::time::Duration;

use bevy::prelude::*;
use sim::{Clock, Error, InMatch, Options, OutsideCommand, Scope, Setting};

use crate::guest::{Guest, Terms};
use crate::process::Process;

/// Processes that wait for their next match. A tournament's oldest are stopped.
const MOST_IDLE: usize = 8;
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
    let clock = (seat.get()).and_then(|&InMatch(match_id)| seat.world().get::<Clock>(match_id));
    let terms = Terms {
        timeout: (seconds > 0.0).then(|| Duration::from_secs_f32(seconds)),
        log: options.text(LOG.name).map(open).transpose()?,
        may_wait: !clock.is_some_and(|clock| clock.real_time),
    };
    let idle = seat.resource_mut::<Idle>().take(&command);
    seat.insert(Guest::new(command, idle, terms));
    Ok(())
}

/// Processes between two matches.
#[derive(Resource, Default)]
pub(crate) struct Idle(Vec<(OutsideCommand, Process)>);

impl Idle {
    pub(crate) fn keep(&mut self, command: OutsideCommand, process: Process) {
        self.0.push((command, process));
        let extra = self.0.len().saturating_sub(MOST_IDLE);
        self.0.drain(..extra);
    }

    fn take(&mut self, command: &OutsideCommand) -> Option<Process> {
        let index = self.0.iter().position(|(idle, _)| idle == command)?;
        Some(self.0.remove(index).1)
    }
}
