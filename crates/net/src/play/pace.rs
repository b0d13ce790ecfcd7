//! Turns real time into ticks, a little faster or slower to keep in step with the others.

use std::time::Duration;

use sim::TICKS_PER_SECOND;

/// A longer frame counts as this long.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// A lead of fewer ticks may be only jitter and the length of frames.
const SLACK_TICKS: f32 = 7.0;
/// For each tick of lead past that, the share by which it slows, and the most that it does.
const PULL: f32 = 0.008;
const MOST_PULL: f32 = 0.1;
/// A shorter wait for the others is not worth a word.
const NOTICED_WAIT: Duration = Duration::from_millis(400);

/// Why an online match stands still.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pause {
    /// It goes on after this time.
    Countdown(Duration),
    /// Somebody's intents have stopped coming.
    Waiting,
}

#[derive(Default)]
pub(super) struct Pace {
    pub countdown: Duration,
    /// How far it is from one tick to the next.
    pub part: f32,
    waited: Duration,
}

impl Pace {
    /// The ticks that a frame is worth, for a match that `lead`s the others by so many.
    pub(super) fn wind(&mut self, frame: Duration, lead: f32) -> u32 {
        let running = frame.min(LONGEST_FRAME).saturating_sub(self.countdown);
        self.countdown = self.countdown.saturating_sub(frame);
        let pull = ((lead.abs() - SLACK_TICKS) * PULL).clamp(0.0, MOST_PULL);
        let due = self.part
            + running.as_secs_f32() * TICKS_PER_SECOND as f32 * (1.0 - pull.copysign(lead));
        self.part = due.fract();
        due as u32
    }

    /// Notes whether the frame ended with the match unable to go on.
    pub(super) fn note(&mut self, frame: Duration, is_held: bool) {
        self.waited = if is_held {
            self.waited + frame
        } else {
            Duration::ZERO
        };
    }

    pub(super) fn is_still(&self) -> bool {
        !(self.waited + self.countdown).is_zero()
    }

    pub(super) fn pause(&self) -> Option<Pause> {
        match self.countdown.is_zero() {
            true => (self.waited > NOTICED_WAIT).then_some(Pause::Waiting),
            false => Some(Pause::Countdown(self.countdown)),
        }
    }
}
