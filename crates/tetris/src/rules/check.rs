//! Refuses a match from a file that no play could have led to.

use bevy::prelude::*;
use sim::{Dice, Members, RulesFile, Seats, ensure};
use stacker::HEIGHT;

use super::garbage::{Holes, MOST_WAITING};
use super::handling::{Handling, HeldKeys};
use super::practice::MOST_SET;
use super::queue::{Dealer, PREVIEWS};
use super::setup::{LEVELS, PERCENTS, THINK_MS};
use super::{
    Contender, Garbage, MOST_SEATS, Matrix, Mode, PieceState, Queue, Round, Tetris, Totals,
};
use crate::position::MOST_QUEUED;

pub(crate) fn check_match(rules: &Tetris, world: &World, match_id: Entity) -> Result<(), String> {
    let whole = world.entity(match_id);
    let seats = whole.get::<Seats>().ok_or("it has no seats")?;
    rules.ruleset.check()?;
    let fair = rules
        .handicaps
        .iter()
        .all(|it| PERCENTS.contains(&it.gravity) && PERCENTS.contains(&it.garbage));
    ensure(
        fair && rules.handicaps.len() == seats.len(),
        "its handicaps are impossible",
    )?;
    let starts = LEVELS.contains(&rules.first_level)
        && rules.think_ms.is_none_or(|time| THINK_MS.contains(&time))
        && rules.queue.len() <= MOST_QUEUED
        && rules.board.len() <= HEIGHT
        && rules.board.iter().all(|row| row.contains(&None))
        && (rules.mode != Mode::Versus || seats.len() == 2);
    ensure(starts, "its rules are impossible")?;
    let is_royale = rules.mode == Mode::Royale;
    let contends = |&seat: &Entity| match world.get::<Contender>(seat) {
        Some(contender) => is_royale && contender.is_sound(seats.len()),
        None => !is_royale,
    };
    let is_whole = is_royale == (3..=MOST_SEATS).contains(&seats.len())
        && is_royale == rules.ruleset.royale.is_some()
        && seats.iter().all(contends);
    ensure(is_whole, "its field of players is damaged")?;
    let only_seats = whole
        .get::<Members>()
        .is_some_and(|members| members.len() == seats.len());
    ensure(
        only_seats && whole.contains::<Round>() && whole.contains::<Dice>(),
        "its round is damaged",
    )?;
    seats
        .iter()
        .try_for_each(|&seat| check_seat(rules, world.entity(seat)))
}

fn check_seat(rules: &Tetris, seat: EntityRef) -> Result<(), String> {
    let parts = seat.get_components::<(
        &Matrix,
        &PieceState,
        &Queue,
        &Garbage,
        (&Totals, &Handling, &HeldKeys, &Dealer, &Holes),
    )>();
    let (matrix, piece_state, queue, garbage, _) = parts.map_err(|_| "a seat is damaged")?;
    let fits = piece_state
        .falling()
        .is_none_or(|falling| matrix.board().fits(falling.placement.location));
    ensure(fits, "a piece is off the board, or inside the stack")?;
    let most = if rules.mode == Mode::Practice {
        MOST_SET
    } else {
        PREVIEWS
    };
    ensure(
        (PREVIEWS..=most).contains(&queue.previews.len()),
        "its previews are damaged",
    )?;
    let waits =
        garbage.lines() <= MOST_WAITING && garbage.waiting.iter().all(|&(lines, _)| lines > 0);
    ensure(waits, "its garbage is impossible")
}
