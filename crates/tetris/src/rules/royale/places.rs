//! Knock-outs, places, and the end of the match.

use std::cmp::Reverse;

use bevy::prelude::*;
use sim::{Elapsed, Log, Outcome, Score, Seat, Seats, Ticks};

use super::{Contender, RoyaleIncident, RoyaleRules, peril};
use crate::rules::{Garbage, Matrix, PieceState, Tetris};

type Contenders<'w, 's> = Query<
    'w,
    's,
    (
        (&'static Seat, &'static Matrix, &'static Score),
        &'static mut Contender,
        &'static mut PieceState,
        &'static mut Garbage,
        &'static mut Log<RoyaleIncident>,
    ),
>;

pub(in crate::rules) fn give_places(
    matches: Query<(Entity, &Tetris, &Seats, &Elapsed)>,
    mut contenders: Contenders,
    mut commands: Commands,
) {
    for (match_id, rules, seats, now) in &matches {
        let Some(royale) = &rules.ruleset.royale else {
            continue;
        };
        let (mut standing, mut has_fallen, mut has_finished) = (0, false, false);
        for (_, contender, &piece_state, ..) in contenders.iter_many(seats.iter()) {
            if contender.is_in() {
                standing += u8::from(piece_state != PieceState::ToppedOut);
                has_fallen |= piece_state == PieceState::ToppedOut;
                has_finished |= piece_state == PieceState::Done;
            }
        }
        if has_fallen {
            knock_out(&mut contenders, seats, royale, now.0, standing + 1);
        }
        if standing <= 1 || has_finished {
            let winner = place_the_rest(&mut contenders, seats);
            commands.entity(match_id).insert(Outcome::finished(winner));
        }
    }
}

/// Those who top out in one tick share a `place`.
fn knock_out(
    contenders: &mut Contenders,
    seats: &Seats,
    royale: &RoyaleRules,
    now: Ticks,
    place: u8,
) {
    let longest = Ticks::from_seconds(royale.credit_seconds.into());
    let mut credits = Vec::new();
    let mut each = contenders.iter_many_mut(seats.iter());
    while let Some(((&seat, ..), mut fallen, piece_state, mut garbage, _)) = each.fetch_next() {
        if fallen.is_in() && *piece_state == PieceState::ToppedOut {
            fallen.place = Some(place);
            fallen.hit_by.take_if(|(_, at)| now - *at > longest);
            credits.extend(fallen.hit_by.map(|(by, _)| (by, seat, fallen.spoils)));
            garbage.waiting.clear();
        }
    }
    for (by, victim, spoils) in credits {
        if let Ok((_, mut victor, _, _, mut log)) = contenders.get_mut(seats[by.index()]) {
            victor.knockouts = victor.knockouts.saturating_add(1);
            victor.spoils = victor.spoils.saturating_add(spoils).saturating_add(1);
            log.push(RoyaleIncident::KnockedOut(victim));
        }
    }
}

/// Ranks those who are still in: by reaching the goal, then by the lower stack, then by score.
/// Gives the winner, unless the first place is shared.
fn place_the_rest(contenders: &mut Contenders, seats: &Seats) -> Option<Seat> {
    let ranks: Vec<_> = (contenders.iter_many(seats.iter()))
        .filter(|(_, contender, ..)| contender.is_in())
        .map(|((&seat, matrix, score), _, piece_state, garbage, _)| {
            let is_done = *piece_state == PieceState::Done;
            (seat, (is_done, Reverse(peril(matrix, garbage)), score.0))
        })
        .collect();
    let mut firsts = Vec::new();
    for &(seat, rank) in &ranks {
        let ahead = ranks.iter().filter(|(_, other)| *other > rank).count();
        firsts.extend((ahead == 0).then_some(seat));
        if let Ok((_, mut contender, mut piece_state, ..)) = contenders.get_mut(seats[seat.index()])
        {
            (contender.place, *piece_state) = (Some(ahead as u8 + 1), PieceState::Done);
        }
    }
    firsts.pop().filter(|_| firsts.is_empty())
}
