//! Refuses a match from a file that no play could have led to.

use bevy::prelude::*;
use sim::{Dice, Members, Seats, ensure};
use stacker::HEIGHT;

use super::garbage::{Holes, MOST_WAITING};
use super::handling::Fingers;
use super::queue::{Dealer, PREVIEWS};
use super::setup::{LEVELS, PERCENTS, THINK_MS};
use super::{Garbage, Hand, Handling, Matrix, Mode, Queue, Round, Tally, Tetris};
use crate::position::MOST_QUEUED;

pub(super) fn check_match(rules: &Tetris, world: &World, game: Entity) -> Result<(), String> {
    let game = world.entity(game);
    let seats = game.get::<Seats>().ok_or("it has no seats")?;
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
    let only_seats = game
        .get::<Members>()
        .is_some_and(|members| members.len() == seats.len());
    ensure(
        only_seats && game.contains::<Round>() && game.contains::<Dice>(),
        "its round is damaged",
    )?;
    seats
        .iter()
        .try_for_each(|&seat| check_seat(world.entity(seat)))
}

fn check_seat(seat: EntityRef) -> Result<(), String> {
    let parts = seat.get_components::<(
        &Matrix,
        &Hand,
        &Queue,
        &Garbage,
        (&Tally, &Handling, &Fingers, &Dealer, &Holes),
    )>();
    let (matrix, hand, queue, garbage, _) = parts.map_err(|_| "a seat is damaged")?;
    let fits = hand
        .falling()
        .is_none_or(|falling| matrix.board().fits(falling.placement.location));
    ensure(fits, "a piece is off the board, or inside the stack")?;
    ensure(queue.previews.len() == PREVIEWS, "its previews are damaged")?;
    let waits =
        garbage.lines() <= MOST_WAITING && garbage.waiting.iter().all(|&(lines, _)| lines > 0);
    ensure(waits, "its garbage is impossible")
}
