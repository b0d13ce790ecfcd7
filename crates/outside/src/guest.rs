//! An outside bot in a seat: questions, answers, deadlines and forfeits.

use std::fs::File;
use std::io::Write;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sim::{End, InMatch, Outcome, OutsideCommand, Phase, Seat, Seats, Tick, printable};

use crate::process::Process;
use crate::sketch::Sketch;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Idle>()
        .add_systems(
            Tick,
            (
                forfeit_failures.after(Phase::Judge).before(Phase::Record),
                end_matches.after(Phase::Record).before(Phase::Tidy),
            )
                .run_if(any_with_component::<Guest>),
        )
        .add_observer(cut_short)
        .add_observer(dismiss);
}

/// Lines that may come in place of an answer.
const MOST_STRAY_LINES: u32 = 1000;
/// Processes that wait for their next match. A tournament's oldest are stopped.
const MOST_IDLE: usize = 8;
/// How often a match that waits for an answer looks at the clock.
const POLL: Duration = Duration::from_millis(20);
/// How much of a bad line is quoted, in characters.
const EXCERPT: usize = 80;

/// The line to a seat's outside bot. It is never saved.
#[derive(Component)]
pub struct Guest {
    /// What it is told when its match ends, with `end` and `winner` added.
    pub farewell: Value,
    command: OutsideCommand,
    /// Or else why the bot has failed.
    process: Result<Process, String>,
    terms: Terms,
    /// Since when an answer has been awaited, and the stray lines in that time.
    waiting: Option<(Instant, u32)>,
    sketch: Sketch,
}

pub(crate) struct Terms {
    pub timeout: Option<Duration>,
    pub log: Option<File>,
    pub may_wait: bool,
}

/// Processes between two matches.
#[derive(Resource, Default)]
pub(crate) struct Idle(Vec<(OutsideCommand, Process)>);

impl Idle {
    pub(crate) fn take(&mut self, command: &OutsideCommand) -> Option<Process> {
        let index = self.0.iter().position(|(idle, _)| idle == command)?;
        Some(self.0.remove(index).1)
    }
}

impl Guest {
    pub(crate) fn new(command: OutsideCommand, idle: Option<Process>, terms: Terms) -> Self {
        let start =
            || Process::start(&command).map_err(|cause| format!("it cannot be started: {cause}"));
        Self {
            process: idle.map_or_else(start, Ok),
            farewell: Value::Null,
            command,
            terms,
            waiting: None,
            sketch: default(),
        }
    }

    /// Whether [`Self::answer`] waits. It does without a window, so that a seed repeats.
    pub fn may_wait(&self) -> bool {
        self.terms.may_wait
    }

    /// Whether its process has yet to introduce itself: one from an earlier match has.
    pub fn is_stranger(&self) -> bool {
        self.process.as_ref().is_ok_and(|process| !process.greeted)
    }

    /// Whether it is about to forfeit.
    fn has_failed(&self) -> bool {
        self.process.is_err()
    }

    /// Sends a message.
    pub fn send(&mut self, message: &impl Serialize) {
        let line = serde_json::to_string(message).unwrap_or_default();
        self.log('>', &line);
        if let Ok(process) = &self.process
            && let Err(cause) = process.send(&line)
        {
            self.fail(&cause);
        }
    }

    /// Its next message of one of these `types`; others are skipped. In the window that may take
    /// many calls. A bot that takes too long, or says something that makes no sense, fails.
    pub fn answer<T: DeserializeOwned>(&mut self, types: &[&str]) -> Option<T> {
        self.listen(types).unwrap_or_else(|cause| {
            self.fail(&cause);
            None
        })
    }

    /// Whether something that began at `start` has taken longer than the bot is allowed.
    pub fn is_overdue(&self, start: Instant) -> bool {
        self.terms
            .timeout
            .is_some_and(|timeout| start.elapsed() > timeout)
    }

    /// Stops the bot, and makes its seat forfeit at the end of this tick.
    pub fn fail(&mut self, cause: &str) {
        // Only its first failure is told.
        if self.has_failed() {
            return;
        }
        if let Ok(process) = std::mem::replace(&mut self.process, Err(cause.into())) {
            let words = process.last_words();
            if !words.is_empty() {
                self.process = Err(format!("{cause}; its standard error ends:\n{words}"));
            }
        }
    }

    /// Draws the lines and labels of its latest answer. `unit` is the length of one of its own units.
    #[cfg(feature = "view")]
    pub fn draw(&self, canvas: &mut stage::Canvas, unit: f32) {
        self.sketch.draw(canvas, unit);
    }

    fn listen<T: DeserializeOwned>(&mut self, types: &[&str]) -> Result<Option<T>, String> {
        let (start, mut strays) = self.waiting.take().unwrap_or_else(|| (Instant::now(), 0));
        let wait = if self.terms.may_wait {
            POLL
        } else {
            Duration::ZERO
        };
        while let Ok(process) = &mut self.process {
            if let Some(line) = process.receive(wait)? {
                self.log('<', &line);
                if let Some(answer) = self.read(&line, types)? {
                    if let Ok(process) = &mut self.process {
                        process.greeted = true;
                    }
                    return Ok(Some(answer));
                }
                strays += 1;
                if strays > MOST_STRAY_LINES {
                    return Err(format!(
                        "it wrote over {MOST_STRAY_LINES} lines in place of `{}`",
                        types[0]
                    ));
                }
            } else if self.is_overdue(start) {
                let seconds = self.terms.timeout.unwrap_or_default().as_secs_f32();
                return Err(format!("it sent no `{}` within {seconds} s", types[0]));
            } else if !self.terms.may_wait {
                break;
            }
        }
        self.waiting = Some((start, strays));
        Ok(None)
    }

    fn read<T: DeserializeOwned>(
        &mut self,
        line: &str,
        types: &[&str],
    ) -> Result<Option<T>, String> {
        if line.is_empty() {
            return Ok(None);
        }
        let excerpt = || line.chars().take(EXCERPT).collect::<String>();
        let message: Value = serde_json::from_str(line)
            .map_err(|_| format!("it wrote a line that is not JSON: {}", excerpt()))?;
        let Some(kind) = message["type"].as_str().filter(|kind| types.contains(kind)) else {
            return Ok(None);
        };
        let malformed = |cause| format!("its `{kind}` is malformed: {cause}");
        self.sketch = Sketch::deserialize(&message).map_err(malformed)?;
        T::deserialize(&message).map(Some).map_err(malformed)
    }

    fn log(&mut self, way: char, line: &str) {
        if let (Some(log), Ok(process)) = (&mut self.terms.log, &self.process) {
            // In one write, since other matches may be adding to the same file.
            log.write_all(format!("{} {way} {}\n", process.id(), printable(line)).as_bytes())
                .ok();
        }
    }
}

fn forfeit_failures(
    guests: Query<(&Guest, &Seat, &InMatch)>,
    matches: Query<&Seats, Without<Outcome>>,
    mut commands: Commands,
) {
    for (guest, seat, &InMatch(game)) in &guests {
        if let (Err(cause), Ok(seats)) = (&guest.process, matches.get(game)) {
            let rival = seats.get(seat.rival().index());
            let has_failed = |seat| guests.get(seat).is_ok_and(|(it, ..)| it.has_failed());
            let rival_stands = rival.is_some_and(|&rival| !has_failed(rival));
            commands.entity(game).insert_if_new(Outcome {
                end: End::Forfeit,
                winner: rival_stands.then_some(seat.rival()),
                reason: Some(format!("{}: {cause}", guest.command.0.join(" "))),
            });
        }
    }
}

fn dismiss(left: On<Remove, OutsideCommand>, mut commands: Commands) {
    commands.entity(left.entity).try_remove::<Guest>();
}

/// It comes after `Phase::Record`, in which the last point is told.
fn end_matches(ended: Query<Entity, With<Outcome>>, mut commands: Commands) {
    for match_id in ended {
        commands.run_system_cached_with(see_off, match_id);
    }
}

/// A limit ends a match between two ticks.
fn cut_short(
    ended: On<Add, Outcome>,
    outcomes: Query<&Outcome>,
    guests: Query<(), With<Guest>>,
    mut commands: Commands,
) {
    if !guests.is_empty()
        && outcomes
            .get(ended.entity)
            .is_ok_and(|it| it.end == End::Limit)
    {
        commands.run_system_cached_with(see_off, ended.entity);
    }
}

/// Tells the guests of a match that it is over, and keeps their processes.
fn see_off(
    In(game): In<Entity>,
    matches: Query<(&Seats, &Outcome)>,
    mut guests: Query<&mut Guest>,
    mut idle: ResMut<Idle>,
) {
    let Ok((seats, outcome)) = matches.get(game) else {
        return;
    };
    let mut guests = guests.iter_many_mut(seats.iter());
    while let Some(mut guest) = guests.fetch_next() {
        if let Value::Object(mut farewell) = guest.farewell.take() {
            farewell.insert("end".into(), serde_json::json!(outcome.end));
            farewell.insert("winner".into(), serde_json::json!(outcome.winner));
            guest.send(&farewell);
        }
        // One that owes an answer would give it in the wrong match.
        if guest.waiting.is_none()
            && let Ok(process) =
                std::mem::replace(&mut guest.process, Err("its match is over".into()))
        {
            idle.0.push((guest.command.clone(), process));
        }
    }
    let extra = idle.0.len().saturating_sub(MOST_IDLE);
    idle.0.drain(..extra);
}
