//! Sets out a new match, and a court for each level or round.

use bevy::prelude::*;
use physics::{Facing, Grid, Position};
use sim::{Dice, NewMatch, Ticks};

use super::boosts::Boosts;
use super::court::{Court, Stage};
use super::foes::Foes;
use super::laser::Bolts;
use super::progress::SeatProgress;
use super::terms::{Arkanoid, Mode, OnCourt};
use super::tuning::{HALF_FIELD, grid_of, grid_with_rows_of};
use super::wall::{Secrets, Wall};
use crate::levels::{Bonus, Level, MAX_ROWS, cell_at};

/// Gives a new match its paddles and courts.
pub(crate) fn begin(rules: &Arkanoid, new: &mut NewMatch) {
    for (seat, handicap) in new.seats().zip(&rules.handicaps) {
        let on_top = rules.mode == Mode::Duel && seat.0 == 1;
        let facing = if on_top { Facing::Down } else { Facing::Up };
        let mut paddle = rules.tuning.paddle(facing);
        Boosts::default().fit(&mut paddle, &rules.tuning, handicap);
        new.seat(seat).insert((
            paddle,
            Position(facing.normal() * -rules.tuning.paddle.distance),
            rules.court_of(seat),
            Boosts::default(),
            SeatProgress::new(handicap.lives),
        ));
    }
    // Both courts of a race get one seed, and so the same levels and the same drops.
    let seed = new.dice.seed();
    for court in 0..=u8::from(rules.mode == Mode::Race) {
        let stage = Stage::Countdown(rules.tuning.waits.countdown);
        new.spawn((OnCourt(court), lay_out(rules, seed, 0, stage)));
    }
}

/// All of a court but its number, at the start of a round. It depends on nothing that went before.
pub(super) fn lay_out(
    rules: &Arkanoid,
    seed: u64,
    round: u32,
    stage: Stage,
) -> impl Bundle + use<> {
    let mut level = rules.levels.level(round, seed);
    let mut grid = grid_of(level.extent());
    if rules.mode == Mode::Duel {
        (*level.to_mut(), grid) = face_to_face(&level);
    }
    let mut dice = Dice::new(seed, round.into());
    let secrets = Secrets::new(seed, &level, || {
        let drops = dice.below(100) < level.drops.into();
        drops.then(|| draw(&rules.tuning.capsules.drops, &mut dice))
    });
    let wall = Wall::new(&level, grid);
    let court = Court {
        stage,
        round,
        title: level.title.clone(),
        author: level.author.clone(),
        bricks_at_first: wall.bricks_left(),
        pace: rules.tuning.first_pace(rules.levels.number(round)),
        idle: Ticks(0),
        launched: false,
        until_stalemate: rules.tuning.waits.stalemate,
    };
    (
        court,
        wall,
        secrets,
        Foes::new(&level, &rules.tuning),
        Bolts::default(),
        dice,
    )
}

/// A duel's whole field, with `fort` at its top and the mirror image at its bottom.
fn face_to_face(fort: &Level) -> (Level, Grid) {
    let mut field = fort.resized(fort.extent().columns, MAX_ROWS);
    for (cell, brick) in fort.bricks() {
        field.set_brick(
            cell_at(cell.column.into(), MAX_ROWS - 1 - usize::from(cell.row)),
            Some(brick),
        );
    }
    let grid = grid_with_rows_of(field.extent(), 2.0 * HALF_FIELD.y / MAX_ROWS as f32);
    (field, grid)
}

/// One of `weighted`, by its weight.
fn draw(weighted: &[(Bonus, u32)], dice: &mut Dice) -> Bonus {
    let lot = dice.below(weighted.iter().map(|&(_, weight)| weight).sum());
    let mut below = 0;
    let drawn = weighted.iter().find(|&&(_, weight)| {
        below += weight;
        lot < below
    });
    drawn.map_or(Bonus::Points200, |&(bonus, _)| bonus)
}
