//! Notes each position as its piece comes, and has the placement tried once that locks.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use sim::{Elapsed, Grading, Happened, Move, Seat, Seats, Ticks};
use stacker::Placement;

use super::effect::Turn;
use super::trial::Trial;
use crate::bots::{Side, position};
use crate::rules::{Tetris, Totals, WellIncident};

/// The turn of each seat that has a piece, with the tick before it and the finesse faults until then.
#[derive(Component, Default)]
pub(super) struct Turns(HashMap<Seat, (Turn, Ticks, u32)>);

pub(super) fn open_turns(
    matches: Query<(&Tetris, &Seats, &Elapsed, &mut Turns)>,
    sides: Query<Side>,
) {
    for (rules, seats, &Elapsed(now), mut turns) in matches {
        for side in sides.iter_many(seats.iter()) {
            let rival = || side.rival(seats).and_then(|rival| sides.get(rival).ok());
            if side.piece_state.falling().is_none() {
                turns.0.remove(side.seat);
            } else if !turns.0.contains_key(side.seat)
                && let Some((request, variant)) = position(rules, &side, rival())
            {
                let turn = Turn {
                    request,
                    variant,
                    is_fight: rules.mode.is_fight(),
                };
                turns
                    .0
                    .insert(*side.seat, (turn, now - Ticks(1), side.totals.faults));
            }
        }
    }
}

pub(super) fn close_turns(
    mut happened: MessageReader<Happened<WellIncident>>,
    mut matches: Query<(&Seats, &Elapsed, &mut Turns, &mut Grading)>,
    totals: Query<&Totals>,
) {
    for &Happened {
        match_id,
        tick,
        place: seat,
        incident,
        ..
    } in happened.read()
    {
        if let WellIncident::Locked { at, clear, .. } = incident
            && let Ok((seats, now, mut turns, mut grading)) = matches.get_mut(match_id)
            && now.0 == tick
            && let Some((turn, from, faults)) = turns.0.remove(&seat)
        {
            let mut trial = Trial {
                turn,
                seat,
                times: [from, tick],
                played: Placement {
                    location: at,
                    spin: clear.spin,
                },
                is_clumsy: totals
                    .get(seats[seat.index()])
                    .is_ok_and(|it| it.faults > faults),
                better: None,
                leads: Vec::new(),
                prospects: 0.0,
            };
            grading.push(Move::new(seat, [from, tick], move || trial.advance()));
        }
    }
}
