//! What a watcher is told of a clear, an attack or a top-out.

use sim::{Deed, Occasion, Seat};

use super::signs::Signs;
use crate::rules::WellIncident;

/// What each line that is sent is worth.
const LINE_WORTH: f32 = 0.008;
/// An attack that is no feat by itself is told from so many lines, and a combo from so many clears.
const BIG_ATTACK: f32 = 4.0;
const LONG_COMBO: f32 = 4.0;
const WINNING_WORTH: f32 = 0.15;
/// The words of a royale's own highlight.
const KNOCK_OUT: &str = "knock-out";

pub(super) fn tell(occasion: &Occasion) -> Option<Deed> {
    let seat = occasion.seat;
    let before = Signs::of(occasion.last(seat)?);
    let after = occasion.next(seat).map_or(before, Signs::of);
    let sent = after.sent - before.sent;
    // A clear counts as an attack in every mode, but only some send it.
    let sends = occasion.together.contains(&(seat, WellIncident::ATTACK));
    let deed = |label: &str, worth: f32| {
        Deed::new(seat, label, worth + LINE_WORTH * sent * f32::from(sends))
    };
    Some(match occasion.what {
        WellIncident::TOP_OUT => tell_top_out(occasion)?,
        KNOCK_OUT => deed("Scores a knock-out", 0.12),
        WellIncident::PERFECT_CLEAR => deed("Perfect clear", 0.25),
        WellIncident::TETRIS => deed("Tetris", 0.05),
        WellIncident::T_SPIN_SINGLE => deed("T-spin single", 0.03),
        WellIncident::T_SPIN_DOUBLE => deed("T-spin double", 0.06),
        WellIncident::T_SPIN_TRIPLE => deed("T-spin triple", 0.12),
        // The screen counts a combo from its second clear.
        WellIncident::ATTACK if after.combo > LONG_COMBO => {
            let combo = after.combo - 1.0;
            deed(&format!("Combo of {combo}"), 0.01 * combo)
        }
        WellIncident::ATTACK if sent >= BIG_ATTACK => deed(&format!("Sends {sent} lines"), 0.0),
        _ => return None,
    })
}

/// It is told as the win of whoever is left, if that is one seat.
fn tell_top_out(occasion: &Occasion) -> Option<Deed> {
    let seats = occasion.before.last()?;
    let falls = |seat| occasion.together.contains(&(seat, WellIncident::TOP_OUT));
    let all = (0..).map(Seat).zip(seats.iter().map(Signs::of));
    let left: Vec<_> = all
        .filter(|&(seat, it)| it.out == 0.0 && !falls(seat))
        .collect();
    Some(match left[..] {
        [(seat, signs)] if signs.won + 1.0 < signs.goal => Deed::new(seat, "Wins the round", 0.1),
        [(seat, signs)] if signs.goal > 0.0 || seats.len() > 2 => {
            Deed::new(seat, "Wins the match", WINNING_WORTH).winning()
        }
        _ => Deed::new(occasion.seat, "Tops out", 0.02),
    })
}
