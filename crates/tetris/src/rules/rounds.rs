//! The start and end of each round, and of the match.

use std::cmp::Ordering;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Dice, NewMatch, Outcome, Score, Seat, Seats, Ticks};

use super::garbage::Holes;
use super::handling::{Handling, HeldKeys};
use super::terms::THINKING_PIECES;
use super::totals::is_default;
use super::{Contender, Garbage, Matrix, Mode, PieceState, Queue, Tetris, Totals, Weightless};

pub(crate) const COUNTDOWN: Ticks = Ticks(2 * sim::TICKS_PER_SECOND);
const INTERVAL: Ticks = Ticks(2 * sim::TICKS_PER_SECOND);
/// In the practice room, the time that there is to undo a top-out.
const TIME_TO_UNDO: Ticks = Ticks(60 * sim::TICKS_PER_SECOND);
/// So many drawn rounds in a row draw the match: two bots that play alike would draw every one.
const MOST_DRAWS: u32 = 3;

/// How the round in play stands.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Round {
    pub countdown: Ticks,
    /// Since the countdown.
    pub time: Ticks,
    /// Once it is over, the time until the next.
    pub interval: Option<Ticks>,
    /// The rounds in a row that were drawn before it.
    #[serde(default, skip_serializing_if = "is_default")]
    draws: u32,
}

impl Default for Round {
    fn default() -> Self {
        Self {
            countdown: COUNTDOWN,
            time: Ticks(0),
            interval: None,
            draws: 0,
        }
    }
}

/// Fills a new match.
pub(crate) fn begin(rules: &Tetris, new: &mut NewMatch) {
    // One seed for all seats, and so the same pieces and the same holes.
    let seed = new.dice.seed();
    new.entity().insert(Round::default());
    for seat in new.seats() {
        let totals = Totals {
            round: rules.ruleset.counts_rounds().then(default),
            ..default()
        };
        let first = (totals, Handling::default(), HeldKeys::default());
        new.seat(seat).insert((first, lay_out(rules, seed)));
        if rules.mode == Mode::Royale {
            new.seat(seat).insert(Contender::NEW);
        } else if rules.mode == Mode::Practice {
            new.seat(seat).insert(Weightless);
        }
    }
}

/// A seat at the start of a round.
fn lay_out(rules: &Tetris, seed: u64) -> impl Bundle + use<> {
    let (mut matrix, mut holes) = (Matrix::new(&rules.board), Holes::new(seed));
    if rules.mode == Mode::Dig {
        holes.refill(&mut matrix, rules.goal.unwrap_or(0));
    }
    (
        matrix,
        holes,
        Queue::deal(seed, rules.held, &rules.queue),
        Garbage::default(),
        PieceState::Waiting(COUNTDOWN),
    )
}

/// What decides a round, for one seat.
#[derive(Clone, Copy)]
struct Standing {
    piece_state: PieceState,
    score: u64,
    pieces: u32,
    /// The time of the round for which it has not been playing.
    stopped_for: Ticks,
}

impl Standing {
    fn has_stopped(self) -> bool {
        matches!(self.piece_state, PieceState::ToppedOut | PieceState::Done)
    }

    fn is_out_of_pieces(self, rules: &Tetris) -> bool {
        rules.think_ms.is_some() && self.pieces >= THINKING_PIECES
    }
}

/// How a round stands.
enum Verdict {
    Open,
    Won(Seat),
    /// A draw, or a lone seat's defeat.
    NoWinner,
}

pub(super) fn judge_rounds(
    mut matches: Query<(Entity, &Tetris, &Seats, &mut Round, &mut Dice)>,
    mut seats: Query<(&Seat, &mut PieceState, &mut Totals, &Score)>,
    mut commands: Commands,
) {
    for (match_id, rules, own, mut round, mut dice) in &mut matches {
        if let Some(left) = round.interval {
            round.interval = Some(left - Ticks(1));
            if left == Ticks(0) {
                let seed = dice.seed();
                *round = Round {
                    draws: round.draws,
                    ..default()
                };
                for &seat in own.iter() {
                    commands.entity(seat).insert(lay_out(rules, seed));
                }
            }
            continue;
        }
        let passed = Ticks(u32::from(round.countdown == Ticks(0)));
        round.countdown = round.countdown - Ticks(1);
        round.time = round.time + passed;

        let mut standings = [None; 2];
        let mut all = seats.iter_many_mut(own.iter());
        while let Some((seat, mut piece_state, mut totals, score)) = all.fetch_next() {
            if matches!(
                *piece_state,
                PieceState::Waiting(_) | PieceState::Falling(_)
            ) {
                totals.time = totals.time + passed;
                if let Some(own) = &mut totals.round {
                    own.time = round.time;
                }
                if rules.time_limit().is_some_and(|limit| round.time >= limit) {
                    *piece_state = PieceState::Done;
                }
            }
            // A royale has a judge of its own.
            if rules.mode != Mode::Royale {
                standings[seat.index()] = Some(Standing {
                    piece_state: *piece_state,
                    score: score.0,
                    pieces: totals.pieces,
                    stopped_for: round.time - totals.time,
                });
            }
        }
        let verdict = match standings {
            [Some(first), Some(second)] => judge_two(rules, first, second),
            [Some(alone), None] => judge_one(rules, alone),
            _ => Verdict::Open,
        };
        let winner = match verdict {
            Verdict::Open => continue,
            Verdict::Won(seat) => Some(seat),
            Verdict::NoWinner => None,
        };

        let (mut is_won, mut is_out_of_pieces) = (rules.rounds == 1, false);
        let mut all = seats.iter_many_mut(own.iter());
        while let Some((&seat, mut piece_state, mut totals, _)) = all.fetch_next() {
            totals.rounds = totals.rounds.saturating_add((winner == Some(seat)).into());
            totals.streak = default();
            totals.round = totals.round.map(|_| default());
            is_won |= totals.rounds >= rules.rounds;
            is_out_of_pieces |= rules.think_ms.is_some() && totals.pieces >= THINKING_PIECES;
            if *piece_state != PieceState::ToppedOut {
                *piece_state = PieceState::Done;
            }
        }
        let is_drawn = winner.is_none() && rules.rounds > 1 && rules.corrections.two_seats_end;
        round.draws = if is_drawn {
            round.draws.saturating_add(1)
        } else {
            0
        };
        if is_won || is_out_of_pieces || round.draws >= MOST_DRAWS {
            commands
                .entity(match_id)
                .insert(Outcome::finished(winner.filter(|_| is_won)));
        } else {
            round.interval = Some(INTERVAL);
        }
    }
}

fn judge_one(rules: &Tetris, alone: Standing) -> Verdict {
    match alone.piece_state {
        PieceState::Done => Verdict::Won(Seat(0)),
        PieceState::ToppedOut
            if rules.mode == Mode::Practice && alone.stopped_for < TIME_TO_UNDO =>
        {
            Verdict::Open
        }
        PieceState::ToppedOut => Verdict::NoWinner,
        _ if alone.is_out_of_pieces(rules) => Verdict::NoWinner,
        _ => Verdict::Open,
    }
}

fn judge_two(rules: &Tetris, first: Standing, second: Standing) -> Verdict {
    if !first.has_stopped() && !second.has_stopped() {
        let is_draw = first.is_out_of_pieces(rules) && second.is_out_of_pieces(rules);
        return if is_draw {
            Verdict::NoWinner
        } else {
            Verdict::Open
        };
    }
    let order = if matches!(rules.mode, Mode::Versus | Mode::Sprint | Mode::Dig) {
        // The first to stop decides a race, one way or the other.
        let rank = |seat: Standing| match seat.piece_state {
            PieceState::ToppedOut => 0,
            PieceState::Waiting(_) | PieceState::Falling(_) => 1,
            PieceState::Done => 2,
        };
        rank(first).cmp(&rank(second))
    } else {
        // One who has topped out cannot catch up.
        let is_beaten = |seat: Standing, rival: Standing| {
            seat.piece_state == PieceState::ToppedOut && rival.score > seat.score
        };
        let have_stopped = first.has_stopped() && second.has_stopped();
        if !(have_stopped || is_beaten(first, second) || is_beaten(second, first)) {
            return Verdict::Open;
        }
        first.score.cmp(&second.score)
    };
    match order {
        Ordering::Greater => Verdict::Won(Seat(0)),
        Ordering::Less => Verdict::Won(Seat(1)),
        Ordering::Equal => Verdict::NoWinner,
    }
}
