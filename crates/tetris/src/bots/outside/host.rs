//! The talk with one bot: who says what, and when.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use outside::Guest;
use serde::de::IgnoredAny;
use serde_json::json;
use sim::Ticks;
use stacker::Placement;
use stacker::tbp::{BotMessage, HostMessage, MoveInfo, RandomizerKind};

use super::turn::{Mirror, Turn};
use crate::rules::Tetris;

/// How far the talk with a seat's bot has got.
#[derive(Component)]
pub(super) struct Host {
    /// Pieces a second.
    pub pace: f32,
    stage: Stage,
    /// What the bot will believe once it has been told of its last move, if it has a position.
    mirror: Option<Mirror>,
}

#[derive(Clone, Copy)]
enum Stage {
    Greeting,
    AwaitingReady,
    Idle,
    /// It was shown the turn that began at this tick, at this real time. A count of pieces would
    /// not tell the last turn of a round from the first of the next.
    Thinking(Ticks, Instant),
    /// It was first asked about that turn at this real time.
    Asked(Ticks, Instant),
}

impl Host {
    pub(super) fn new(pace: f32) -> Self {
        Self {
            pace,
            stage: Stage::Greeting,
            mirror: None,
        }
    }

    /// Takes the opening of the talk as far as it can go now.
    pub(super) fn greet(&mut self, guest: &mut Guest, rules: &Tetris) -> Option<()> {
        if let Stage::Greeting = self.stage {
            if guest.is_stranger() {
                guest.answer::<IgnoredAny>(&["info"])?;
            }
            guest.send(&HostMessage::Rules {
                randomizer: RandomizerKind::SevenBag,
                attack: Some(rules.ruleset.attack.clone()),
            });
            self.stage = Stage::AwaitingReady;
        }
        if let Stage::AwaitingReady = self.stage {
            if let BotMessage::Error { reason } = guest.answer(&["ready", "error"])? {
                guest.fail(&format!("it will not play: {reason}"));
            }
            guest.farewell = json!({"type": "stop"});
            self.stage = Stage::Idle;
        }
        Some(())
    }

    /// Takes the talk about this piece as far as it can go now, and gives the move at its end.
    pub(super) fn ask(
        &mut self,
        guest: &mut Guest,
        turn: &Turn,
        now: Ticks,
    ) -> Option<(Placement, MoveInfo)> {
        let born = turn.falling.born;
        loop {
            match self.stage {
                Stage::Greeting | Stage::AwaitingReady => return None,
                Stage::Idle => {
                    self.show(guest, turn);
                    self.stage = Stage::Thinking(born, Instant::now());
                }
                Stage::Thinking(shown, _) if shown != born => self.stage = Stage::Idle,
                Stage::Thinking(_, since) => {
                    let left = Duration::from_millis(turn.rules.think_ms.unwrap_or(0).into())
                        .saturating_sub(since.elapsed());
                    if guest.may_wait() {
                        std::thread::sleep(left);
                    } else if now < born + Ticks(turn.period.0 / 2) {
                        return None;
                    }
                    guest.send(&HostMessage::Suggest);
                    self.stage = Stage::Asked(born, Instant::now());
                }
                Stage::Asked(asked, since) => {
                    let BotMessage::Suggestion { moves, move_info } =
                        guest.answer(&["suggestion"])?
                    else {
                        return None;
                    };
                    self.stage = Stage::Idle;
                    if asked != born {
                        continue;
                    }
                    if !moves.is_empty() {
                        return Some((self.accept(guest, &moves, turn), move_info));
                    }
                    // A bot may have nothing yet, just after a start.
                    if guest.is_overdue(since) {
                        guest.fail("it suggested no move in time");
                    }
                    if guest.may_wait() {
                        std::thread::sleep(Duration::from_millis(1));
                    }
                    guest.send(&HostMessage::Suggest);
                    self.stage = Stage::Asked(born, since);
                }
            }
        }
    }

    /// Tells the bot of its last move or, if more than that has happened, of the whole position.
    fn show(&mut self, guest: &mut Guest, turn: &Turn) {
        if let Some(mirror) = self.mirror.take().filter(|mirror| mirror.matches(turn)) {
            for message in mirror.news(turn) {
                guest.send(&message);
            }
        } else {
            if turn.tally.pieces > 0 {
                guest.send(&HostMessage::Stop);
            }
            guest.send(&turn.start());
        }
        if let Some(versus) = turn.versus() {
            guest.send(&versus);
        }
    }

    /// The first of `moves` that is legal. A bot with none that ever was legal fails.
    fn accept(&mut self, guest: &mut Guest, moves: &[Placement], turn: &Turn) -> Placement {
        let (board, current) = (turn.matrix.board(), turn.falling.placement);
        let Some((suggested, placement)) = turn.first_legal(moves, Some(current)) else {
            let spawned = board.spawn(current.location.piece);
            if turn.first_legal(moves, spawned).is_none() {
                guest.fail("it suggested only illegal moves");
            }
            // Gravity took the piece past the way there while the bot thought.
            return current.dropped(board);
        };
        // A bot that is wrong about the spin is wrong about its streak, and has to start afresh.
        let is_right = suggested.spin == placement.spin;
        self.mirror = is_right.then(|| Mirror::after(turn, suggested, placement));
        placement
    }
}
