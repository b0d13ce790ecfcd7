//! Gives a seat its outside bot: a process that has played before, a new one, or a model.

use std::fs::File;
use std::time::Duration;

use bevy::prelude::*;
use sim::{
    Brain, Clock, Entrant, Error, InMatch, Learner, Options, OutsideCommand, Player, Reaction,
    Scope, Setting,
};

use crate::guest::{Guest, Terms};
use crate::model::seat_model;
use crate::process::{Process, Program};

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

/// `--bot-stderr`, for a game's settings.
pub const STDERR: Setting = Setting::flag(
    "bot-stderr",
    "on|off",
    "Shows an outside bot's standard error as it comes: on for a named bot, and off for exec:",
)
.of(Scope::Bot);

/// `--reaction-ms`, for a game's settings.
pub const REACTION: Setting = Setting::flag(
    "reaction-ms",
    "N",
    "Outside bots and models see the match this late: 0 by default, and the ladder's bots 150 or more",
)
.of(Scope::Bot);

/// The time that a seat's [`REACTION`] gives.
pub fn reaction(options: &Options) -> Result<Reaction, Error> {
    Ok(Reaction(
        options.number(REACTION.name, 0.0..=5000.0)?.unwrap_or(0.0),
    ))
}

/// Gives a seat its [`Guest`] if a program has taken it, and its [`Learner`] if a model or a learner
/// has. Call it from `Rules::seated`.
pub fn seat_guest(seat: &mut EntityWorldMut, options: &Options) -> Result<(), Error> {
    let seconds = options
        .number(TIMEOUT.name, 0.0..=86_400.0)?
        .unwrap_or(USUAL_TIMEOUT_SECONDS);
    let (reaction, echoes) = (reaction(options)?, options.switch(STDERR.name)?);
    let Some(command) = seat.get::<OutsideCommand>() else {
        return Ok(());
    };
    let (name, Entrant { brain, look, .. }) = (command.name(), command.entrant()?);
    let echoes = echoes.unwrap_or(look.is_some());
    if let Some(look) = look {
        seat.insert(look);
    }
    let Brain::Program(words, folder) = brain else {
        let mut learner = Learner::default();
        learner.reaction = reaction;
        if let Brain::Model(path) = brain {
            seat_model(seat, &path, &mut learner)?;
        }
        seat.insert(learner);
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
        reaction,
    };
    let echo = seat.get::<Player>().filter(|_| echoes).map(Player::title);
    let program = Program {
        words,
        folder,
        echo,
    };
    let idle = seat.resource_mut::<Idle>().take(&program);
    seat.insert(Guest::new(name, program, idle, terms));
    Ok(())
}

/// Processes between two matches.
#[derive(Resource, Default)]
pub(crate) struct Idle(Vec<(Program, Process)>);

impl Idle {
    pub(crate) fn keep(&mut self, program: Program, process: Process) {
        self.0.push((program, process));
        let extra = self.0.len().saturating_sub(MOST_IDLE);
        self.0.drain(..extra);
    }

    fn take(&mut self, program: &Program) -> Option<Process> {
        let index = self.0.iter().position(|(idle, _)| idle == program)?;
        Some(self.0.remove(index).1)
    }
}
