//! Whom a bot attacks in a royale.

use bevy::prelude::*;
use sim::{BotDice, InMatch, Inputs, Seat, Seats, TICKS_PER_SECOND};

use super::Profile;
use crate::rules::{Contender, Garbage, KeyPresses, MOST_SEATS, Matrix, Round, Tactic, peril};

/// The ticks between two looks round the field. The seats take turns.
const LOOK_PERIOD: u32 = 4 * TICKS_PER_SECOND;
/// The chance that a look finds what there is to see, for a `watchful` bot and for any other.
const NOTICES: [f32; 2] = [0.6, 0.25];
/// A stack this high is worth finishing off, and one this low can afford to provoke the leader.
const RIPE_ROWS: u32 = 14;
const SAFE_ROWS: u32 = 8;
/// The chance that it then does. If all did, nobody would lead for long.
const DARES: f32 = 0.5;

pub(super) fn choose_tactics(
    matches: Query<(&Round, &Seats)>,
    mut bots: Query<(&Seat, &InMatch, &Profile, &mut BotDice, &mut KeyPresses), Without<Inputs>>,
    contenders: Query<(&Seat, &Contender, &Matrix, &Garbage)>,
) {
    for (&own, owner, profile, mut dice, mut keys) in &mut bots {
        let Ok((round, seats)) = matches.get(owner.0) else {
            continue;
        };
        if round.time.0 % LOOK_PERIOD != 1 + u32::from(own.0) * LOOK_PERIOD / MOST_SEATS as u32 {
            continue;
        }
        let field = || (contenders.iter_many(seats.iter())).filter(|(_, it, ..)| it.is_in());
        let Some((_, me, matrix, garbage)) = field().find(|(seat, ..)| **seat == own) else {
            continue;
        };
        let others = || field().filter(|(seat, ..)| **seat != own);
        let tactic = if !dice.chance(NOTICES[usize::from(!profile.watchful)]) {
            Tactic::Random
        } else if me.attackers.count() >= 2 {
            Tactic::Attackers
        } else if peril(matrix, garbage) <= SAFE_ROWS
            && others().any(|(_, other, ..)| other.spoils > me.spoils)
            && dice.chance(DARES)
        {
            Tactic::Leader
        } else if others().any(|(.., matrix, garbage)| peril(matrix, garbage) >= RIPE_ROWS) {
            Tactic::Weakest
        } else {
            Tactic::Random
        };
        keys.1 = Some(tactic).filter(|&it| it != me.tactic);
    }
}
