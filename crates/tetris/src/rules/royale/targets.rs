//! Turns each seat's tactic into a target.

use bevy::prelude::*;
use sim::{Dice, Elapsed, Seat, Seats};

use super::contender::SeatSet;
use super::{Contender, MOST_SEATS, Tactic};
use crate::rules::delays::ticks;
use crate::rules::{Garbage, KeyPresses, Matrix, Tetris, Totals};

/// The height that a stack will have once its garbage has risen.
pub(crate) fn peril(matrix: &Matrix, garbage: &Garbage) -> u32 {
    matrix.board().height() + garbage.lines()
}

pub(in crate::rules) fn take_tactics(
    matches: Query<&Seats, With<Tetris>>,
    mut contenders: Query<(&Seat, &KeyPresses, &mut Contender)>,
) {
    for seats in &matches {
        let mut each = contenders.iter_many_mut(seats.iter());
        while let Some((&own, keys, mut contender)) = each.fetch_next() {
            let is_possible = |tactic: &Tactic| match *tactic {
                Tactic::Seat(seat) => seat != own && seat.index() < seats.len(),
                _ => true,
            };
            if let Some(tactic) = keys.1.filter(|it| contender.is_in() && is_possible(it)) {
                (contender.tactic, contender.target) = (tactic, None);
            }
        }
    }
}

/// What makes a seat that is still in a target.
#[derive(Clone, Copy)]
struct Candidate {
    seat: Seat,
    lead: u64,
    peril: u32,
}

type Contenders<'w, 's> = Query<
    'w,
    's,
    (
        &'static Seat,
        &'static mut Contender,
        &'static Matrix,
        &'static Garbage,
        &'static Totals,
    ),
>;

/// Leaves every seat that is in with a target that is in, if there is one.
pub(in crate::rules) fn choose_targets(
    mut matches: Query<(&Tetris, &Seats, &Elapsed, &mut Dice)>,
    mut contenders: Contenders,
) {
    for (rules, seats, now, mut dice) in &mut matches {
        let Some(royale) = &rules.ruleset.royale else {
            continue;
        };
        let field = field(&contenders, seats);
        let looks_again = now.0.0.is_multiple_of(ticks(royale.retarget_ms).0);
        let is_in = |seat: Seat| field[seat.index()].is_some();
        let mut attackers = [SeatSet::default(); MOST_SEATS];
        let mut each = contenders.iter_many_mut(seats.iter());
        while let Some((&own, mut contender, ..)) = each.fetch_next() {
            if matches!(contender.tactic, Tactic::Seat(seat) if !is_in(seat)) {
                contender.tactic = Tactic::Random;
            }
            let kept = contender.target.filter(|&seat| is_in(seat));
            contender.target = match kept {
                _ if !contender.is_in() => None,
                Some(_) if !looks_again => kept,
                _ => {
                    let others = field.iter().flatten().filter(|it| it.seat != own);
                    choose(contender.tactic, kept, others, &mut dice)
                }
            };
            if let Some(target) = contender.target
                && contender.tactic != Tactic::Attackers
            {
                attackers[target.index()].add(own);
            }
        }
        let mut each = contenders.iter_many_mut(seats.iter());
        while let Some((seat, mut contender, ..)) = each.fetch_next() {
            contender.attackers = attackers[seat.index()];
        }
    }
}

fn field(contenders: &Contenders, seats: &Seats) -> [Option<Candidate>; MOST_SEATS] {
    let mut field = [None; MOST_SEATS];
    for (&seat, contender, matrix, garbage, totals) in contenders.iter_many(seats.iter()) {
        field[seat.index()] = contender.is_in().then(|| Candidate {
            seat,
            lead: u64::from(contender.spoils) << u32::BITS | u64::from(totals.attack),
            peril: peril(matrix, garbage),
        });
    }
    field
}

/// One of those who suit the tactic best: the `kept` one if it does, or else by lot.
fn choose<'a>(
    tactic: Tactic,
    kept: Option<Seat>,
    others: impl Iterator<Item = &'a Candidate> + Clone,
    dice: &mut Dice,
) -> Option<Seat> {
    let merit = |it: &Candidate| match tactic {
        Tactic::Random | Tactic::Attackers => 0,
        Tactic::Leader => it.lead,
        Tactic::Weakest => it.peril.into(),
        Tactic::Seat(seat) => (it.seat == seat).into(),
    };
    let most = others.clone().map(merit).max()?;
    let mut best = others.filter(|it| merit(it) == most).map(|it| it.seat);
    kept.filter(|&kept| best.clone().any(|seat| seat == kept))
        .or_else(|| best.nth(dice.below(best.clone().count() as u32) as usize))
}
