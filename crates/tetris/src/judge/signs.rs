//! What the judge reads of a match, from one seat's side.

use bevy::prelude::*;
use sim::{InMatch, Seats};
use stacker::{Piece, VISIBLE_HEIGHT, WIDTH};

use super::race::Race;
use super::stack::Stack;
use crate::rules::{Counts, Garbage, Matrix, Mode, PieceState, Queue, Round, Tetris, Totals};

/// The most of the field's height that a sign counts.
const MOST_FIELDS: f32 = 1.4;
/// Rates are taken over at least so many seconds.
const FIRST_SECONDS: f32 = 10.0;
/// No race is ever less open than if this share of it were to come.
const LEAST_TO_COME: f32 = 0.01;

sim::signs! {
    /// How a seat stands. Rows are counted in heights of the field.
    pub(crate) struct Signs {
        /// 1 once it has lost the round by topping out.
        out,
        /// Its rounds, and in `versus` those that win.
        won,
        goal,
        /// 1 between two rounds.
        between,
        /// Its stack's height: in all, where pieces enter, and if it were packed flat.
        height,
        middle,
        packed,
        /// The garbage that waits, and that has risen.
        waiting,
        garbage,
        /// Its height and its packed height, once the waiting garbage has risen.
        peril,
        load,
        /// See [`Stack`].
        broken,
        burden,
        bumps,
        /// The share of a tetris that is ready.
        ready,
        /// 1 if that piece is falling, held or next.
        has_i,
        has_t,
        /// Its clears in a row, and 1 if it has a back-to-back going.
        combo,
        chain,
        /// Its pieces and its lines of attack for each second so far, and its mean height.
        pace,
        force,
        habit,
        /// The round's time, as a share of the time before pressure begins, up to 2.
        late,
        /// The lines that it has sent.
        sent,
        /// See [`Race`].
        prospect,
        /// The mean share of a race that is to come, and the rest of it.
        to_come,
        done,
        /// 1 while it plays on.
        playing,
    }
}

pub(crate) fn read(world: &World, seat: Entity) -> Option<Signs> {
    let match_id = world.get::<InMatch>(seat)?.0;
    let (rules, round) = (
        world.get::<Tetris>(match_id)?,
        world.get::<Round>(match_id)?,
    );
    let (matrix, totals) = (world.get::<Matrix>(seat)?, world.get::<Totals>(seat)?);
    let (state, queue) = (world.get::<PieceState>(seat)?, world.get::<Queue>(seat)?);
    let (stack, counts) = (Stack::of(matrix.board()), world.get::<Counts>(seat)?);

    let fields = |rows: f32| (rows / VISIBLE_HEIGHT as f32).min(MOST_FIELDS);
    let count = |name| counts.named().find(|it| it.0 == name).map(|it| it.1 as f32);
    let rate = |count: u32| count as f32 / totals.time.seconds().max(FIRST_SECONDS);
    let falling = state.falling().map(|it| it.placement.location.piece);
    let has = |piece| [falling, queue.held, queue.previews.front().copied()].contains(&Some(piece));
    let waiting = world.get::<Garbage>(seat)?.lines() as f32;
    let packed = stack.blocks as f32 / WIDTH as f32;
    let calm = f32::from(rules.ruleset.garbage.pressure_after_seconds.max(1));
    let is_for_score = matches!(rules.mode, Mode::Marathon | Mode::Endless | Mode::Ultra);
    let seats = Seats::of(world, match_id);
    // A fight is no race, and a royale has many seats to go through.
    let racing = if rules.mode.is_fight() { &[] } else { seats };
    let races = racing
        .iter()
        .filter_map(|&seat| Race::of(world, rules, seat));
    let to_come = races.map(|race| race.left).sum::<f32>() / seats.len() as f32;
    Some(Signs {
        out: (*state == PieceState::ToppedOut && !is_for_score).into(),
        won: totals.rounds as f32,
        goal: f32::from(rules.mode == Mode::Versus) * rules.rounds as f32,
        // The last round has no interval after it.
        between: (round.interval.is_some() || is_decided(world, rules, seats)).into(),
        height: fields(stack.height as f32),
        middle: fields(stack.middle as f32),
        packed: fields(packed),
        waiting: fields(waiting),
        garbage: fields(matrix.garbage_rows() as f32),
        peril: fields(stack.height as f32 + waiting),
        load: fields(packed + waiting),
        broken: fields(stack.broken as f32),
        burden: fields(stack.burden as f32 / 2.0),
        bumps: fields(stack.bumps as f32 / 2.0),
        ready: stack.ready as f32 / 4.0,
        has_i: has(Piece::I).into(),
        has_t: has(Piece::T).into(),
        combo: totals.streak.combo as f32,
        chain: (totals.streak.back_to_back > 0).into(),
        pace: rate(totals.pieces).min(4.0),
        force: rate(totals.attack).min(4.0),
        habit: fields(count("average_height")?),
        late: (round.time.seconds() / calm).min(2.0),
        sent: totals.attack as f32 - count("cancelled")?,
        prospect: Race::of(world, rules, seat)?.prospect,
        to_come: to_come.max(LEAST_TO_COME),
        done: 1.0 - to_come,
        playing: matches!(state, PieceState::Waiting(_) | PieceState::Falling(_)).into(),
    })
}

fn is_decided(world: &World, rules: &Tetris, seats: &[Entity]) -> bool {
    let mut all = seats.iter().filter_map(|&seat| world.get::<Totals>(seat));
    all.any(|totals| totals.rounds >= rules.rounds)
}
