//! Brings each attack to its targets, and the pressure to everyone.

use bevy::prelude::*;
use sim::{Elapsed, Log, Seat, Seats};

use super::{Contender, MOST_SEATS, RoyaleIncident, Tactic};
use crate::rules::play::{LEAST_PRESSURE, pressure};
use crate::rules::{Garbage, Round, Tetris};

pub(in crate::rules) fn deliver_attacks(
    matches: Query<(&Tetris, &Seats, &Elapsed, &Round)>,
    mut contenders: Query<(&mut Contender, &mut Garbage, &mut Log<RoyaleIncident>)>,
) {
    for (rules, seats, &Elapsed(now), round) in &matches {
        let Some(royale) = &rules.ruleset.royale else {
            continue;
        };
        let left = contenders.iter_many(seats.iter());
        let left = left.filter(|(it, ..)| it.is_in()).count();
        let (ready, pressure) = (now + royale.delay(left), pressure(rules, round.time));
        // Where two attacks meet in one tick, the order counts, so the seats take turns to be first.
        let first = now.0 as usize % MOST_SEATS;
        for from in (first..first + seats.len()).map(|it| it % seats.len()) {
            let Ok((mut sender, mut garbage, mut log)) = contenders.get_mut(seats[from]) else {
                continue;
            };
            if sender.is_in() {
                let percent = rules.handicaps[from].garbage.max(LEAST_PRESSURE);
                garbage.receive(pressure, percent, ready);
            }
            let (lines, victims) = (garbage.take_sent(), sender.victims());
            if lines == 0 {
                continue;
            }
            log.extend(victims.seats().map(|to| RoyaleIncident::Hit(to, lines)));
            if matches!(sender.tactic, Tactic::Random | Tactic::Attackers) {
                sender.target = None;
            }
            for to in victims.seats().map(Seat::index) {
                if let Ok((mut victim, mut garbage, _)) = contenders.get_mut(seats[to]) {
                    let room = u32::from(royale.most_waiting).saturating_sub(garbage.lines());
                    garbage.receive(lines.min(room), rules.handicaps[to].garbage, ready);
                    victim.hit_by = Some((Seat(from as u8), now));
                }
            }
        }
    }
}
