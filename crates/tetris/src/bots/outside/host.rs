//! The talk with one bot: who says what, and when.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use outside::Guest;
use serde_json::json;
use sim::Ticks;
use stacker::Placement;
use stacker::tbp::{BotMessage, HostMessage, MoveInfo};

use super::turn::{Belief, GuestTurn, randomizer};
use crate::rules::Tetris;

/// How far the talk with a seat's bot has got.
#[derive(Component)]
pub(super) struct Host {
    /// Pieces a second.
    pub pace: f32,
    progress: Progress,
    /// The tick at which the turn that it was last shown began, and the pieces that the round had
    /// shown by then. A count of pieces would not tell a round's last turn from the next's first.
    shown: Option<(Ticks, u32)>,
    belief: Option<Belief>,
    /// The tick at which it has reacted to that turn.
    reacts_at: Ticks,
}

enum Progress {
    Greeting,
    AwaitingReady,
    Idle,
    /// It thinks from this real time and, in a match that does not wait, until this tick.
    Thinking(Instant, Ticks),
    /// It was first asked at this real time.
    Asked(Instant),
    /// Its moves are kept, in case gravity spoils the way to the one that was taken.
    Answered(Vec<Placement>, MoveInfo),
}

impl Host {
    pub(super) fn new(pace: f32) -> Self {
        Self {
            pace,
            progress: Progress::Greeting,
            shown: None,
            belief: None,
            reacts_at: Ticks(0),
        }
    }

    /// Takes the opening of the talk as far as it can go now.
    pub(super) fn greet(&mut self, guest: &mut Guest, rules: &Tetris) -> Option<()> {
        if let Progress::Greeting = self.progress {
            if guest.is_stranger() {
                hear(guest, "info")?;
            }
            guest.send(&HostMessage::Rules {
                randomizer: randomizer(rules),
                attack: Some(rules.ruleset.attack.clone()),
            });
            self.progress = Progress::AwaitingReady;
        }
        if let Progress::AwaitingReady = self.progress {
            hear(guest, "ready")?;
            guest.farewell = json!({"type": "stop"});
            self.progress = Progress::Idle;
        }
        Some(())
    }

    /// Takes the talk about this piece as far as it can go now, and gives the move at its end.
    pub(super) fn ask(
        &mut self,
        guest: &mut Guest,
        turn: &GuestTurn,
        now: Ticks,
    ) -> Option<(Placement, MoveInfo)> {
        loop {
            let is_stale = self.shown.is_none_or(|(born, _)| born != turn.falling.born);
            match &self.progress {
                Progress::Greeting | Progress::AwaitingReady => return None,
                Progress::Thinking(..) | Progress::Answered(..) if is_stale => {
                    self.progress = Progress::Idle
                }
                Progress::Idle => {
                    self.show(guest, turn);
                    let reaction = turn.side.time_to_look(turn.rules, guest.reaction().ticks());
                    self.reacts_at = now + reaction;
                    let usual = turn.falling.born + Ticks(turn.period.0 / 2) - now;
                    let until = now + turn.side.time_to_look(turn.rules, usual);
                    self.progress = Progress::Thinking(Instant::now(), until);
                }
                &Progress::Thinking(since, until) => {
                    let time = Duration::from_millis(turn.rules.think_ms.unwrap_or(0).into());
                    if guest.may_wait() {
                        std::thread::sleep(time.saturating_sub(since.elapsed()));
                    } else if now < until {
                        return None;
                    }
                    guest.send(&HostMessage::Suggest);
                    self.progress = Progress::Asked(Instant::now());
                }
                &Progress::Asked(since) => {
                    let BotMessage::Suggestion { moves, move_info } = hear(guest, "suggestion")?
                    else {
                        return None;
                    };
                    if is_stale {
                        self.progress = Progress::Idle;
                    } else if moves.is_empty() {
                        ask_again(guest, since);
                    } else {
                        if !turn.has_legal(&moves) && turn.first_playable(&moves).is_none() {
                            guest.fail("it suggested only illegal moves");
                        }
                        if turn.rules.think_ms.is_some() {
                            guest.pause();
                        }
                        self.progress = Progress::Answered(moves, move_info);
                    }
                }
                Progress::Answered(..) if now < self.reacts_at => return None,
                Progress::Answered(moves, info) => {
                    let chosen = turn.first_playable(moves);
                    self.belief = chosen.map(|(suggested, _)| Belief::after(turn, suggested));
                    // If gravity allows none of them, the piece lands where it is.
                    let landing = || turn.falling.placement.dropped(turn.side.matrix.board());
                    return Some((chosen.map_or_else(landing, |it| it.1), info.clone()));
                }
            }
        }
    }

    /// Tells the bot of its last move or, if more than that has happened, of the whole position.
    fn show(&mut self, guest: &mut Guest, turn: &GuestTurn) {
        let earlier = self
            .shown
            .replace((turn.falling.born, turn.side.queue.shown));
        let news = (self.belief.take().zip(earlier))
            .and_then(|(belief, (_, shown))| belief.news(turn, shown));
        let restart = || {
            let stop = earlier.map(|_| HostMessage::Stop);
            stop.into_iter().chain([turn.start()]).collect()
        };
        for message in news
            .unwrap_or_else(restart)
            .into_iter()
            .chain(turn.versus())
        {
            guest.send(&message);
        }
    }
}

/// The bot's next message of this type. One that sends `error` in its place forfeits.
fn hear(guest: &mut Guest, kind: &str) -> Option<BotMessage> {
    match guest.answer(&[kind, "error"])? {
        BotMessage::Error { reason } => {
            guest.give_up(&reason);
            None
        }
        message => Some(message),
    }
}

/// A bot may have no move yet, just after a start.
fn ask_again(guest: &mut Guest, since: Instant) {
    if guest.is_overdue(since) {
        guest.fail("it suggested no move in time");
    }
    if guest.may_wait() {
        std::thread::sleep(Duration::from_millis(1));
    }
    guest.send(&HostMessage::Suggest);
}
