//! An outside bot in a seat: questions, answers, deadlines and failures.

use std::fs::File;
use std::io::Write;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sim::{Reaction, printable};

use crate::fields::{self, Fields};
use crate::process::{Process, Program};
use crate::sketch::Sketch;

/// Lines that may come in place of an answer.
const MOST_STRAY_LINES: u32 = 1000;
/// How often a match that waits for an answer looks at the clock.
const POLL: Duration = Duration::from_millis(20);
/// How much of a bad line, and of a bot's own reason for stopping, is quoted, in characters.
const EXCERPT: usize = 80;
const LONGEST_REASON: usize = 600;
/// How many unread lines are searched for that reason.
const LAST_LINES: usize = 8;

/// The line to a seat's outside bot. It is never saved.
#[derive(Component)]
#[require(Sketch)]
pub struct Guest {
    /// What it is told when its match ends, with `end` and `winner` added.
    pub farewell: Value,
    /// Whether its protocol has a message for each highlight.
    pub(crate) hears_points: bool,
    pub(crate) name: String,
    pub(crate) program: Program,
    fields: Fields,
    /// Or else why the bot has failed.
    process: Result<Process, String>,
    terms: Terms,
    /// Since when an answer has been awaited, and the stray lines in that time.
    waiting: Option<(Instant, u32)>,
    pub(crate) sketch: Sketch,
}

pub(crate) struct Terms {
    pub timeout: Option<Duration>,
    pub log: Option<File>,
    pub may_wait: bool,
    pub reaction: Reaction,
}

impl Guest {
    pub(crate) fn new(name: String, program: Program, idle: Option<Process>, terms: Terms) -> Self {
        let start =
            || Process::start(&program).map_err(|cause| format!("it cannot be started: {cause}"));
        Self {
            process: idle.map_or_else(start, Ok),
            farewell: Value::Null,
            hears_points: false,
            name,
            program,
            fields: &[],
            terms,
            waiting: None,
            sketch: default(),
        }
    }

    /// Whether [`Self::answer`] waits. It does without a window, so that a seed repeats.
    pub fn may_wait(&self) -> bool {
        self.terms.may_wait
    }

    /// How late its answers have to take effect, by `--reaction-ms`.
    pub fn reaction(&self) -> Reaction {
        self.terms.reaction
    }

    /// Names each type of answer with its fields. Any other field in one then gets a warning.
    pub fn expect_fields(&mut self, fields: &'static [(&'static str, &'static [&'static str])]) {
        self.fields = fields;
    }

    /// Whether its process has yet to introduce itself: one from an earlier match has.
    pub fn is_stranger(&self) -> bool {
        self.process.as_ref().is_ok_and(|process| !process.greeted)
    }

    /// Why it is about to forfeit, if it is.
    pub(crate) fn failure(&self) -> Option<&String> {
        self.process.as_ref().err()
    }

    /// Gives up its process for another match, unless that owes an answer to this one.
    pub(crate) fn release(&mut self) -> Option<Process> {
        if self.waiting.is_some() {
            return None;
        }
        std::mem::replace(&mut self.process, Err("its match is over".into())).ok()
    }

    /// Takes the processor from it until it is next sent a message. It does nothing on Windows.
    pub fn pause(&mut self) {
        if let Ok(process) = &mut self.process {
            process.set_paused(true);
        }
    }

    /// Sends a message.
    pub fn send(&mut self, message: &impl Serialize) {
        let line = serde_json::to_string(message).unwrap_or_default();
        self.log('>', &line);
        if let Ok(process) = &mut self.process
            && let Err(cause) = process.send(&line)
        {
            match self.unread_error() {
                Some(reason) => self.give_up(&reason),
                None => self.fail(&cause),
            }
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
        if self.process.is_err() {
            return;
        }
        if let Ok(process) = std::mem::replace(&mut self.process, Err(cause.into())) {
            let words = process.last_words();
            if !words.is_empty() {
                self.process = Err(format!("{cause}; its standard error ends:\n{words}"));
            }
        }
    }

    /// [Fails](Self::fail) a bot that has sent `error`, with the reason that it gave.
    pub fn give_up(&mut self, reason: &str) {
        let reason: String = reason.chars().take(LONGEST_REASON).collect();
        self.fail(&format!("it will not play: {reason}"));
    }

    /// The reason in an `error` that it sent before it stopped listening.
    fn unread_error(&mut self) -> Option<String> {
        let process = self.process.as_mut().ok()?;
        std::iter::from_fn(|| process.receive(POLL).ok()?)
            .take(LAST_LINES)
            .filter_map(|line| serde_json::from_str::<Value>(&line).ok())
            .find(|message| message["type"] == "error")
            .and_then(|error| Some(error["reason"].as_str()?.into()))
    }

    /// Draws the lines and labels of its latest answer. `unit` is the length of one of its own units.
    /// A replay has no guest: to be seen there too, draw the seat's [`Sketch`].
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
        fields::check(&self.name, self.fields, kind, &message);
        self.sketch = Sketch::of(&message);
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
