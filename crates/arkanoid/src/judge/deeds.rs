//! What a watcher is told of a level, a round or a lost ball.

use sim::{Deed, Occasion};

use super::signs::Signs;
use crate::rules::Incident;

const WINNING_WORTH: f32 = 0.15;

pub(super) fn tell(occasion: &Occasion) -> Option<Deed> {
    let deed = |label: &str, worth| Deed::new(occasion.seat, label, worth);
    let own = Signs::of(occasion.last(occasion.seat)?);
    let rival = occasion.last(occasion.seat.rival()).map(Signs::of);
    let (is_duel, won) = (own.goal > 0.0, own.won + 1.0);
    Some(match (occasion.what, rival) {
        (Incident::ROUND_WON, _) if won >= own.goal => {
            deed("Wins the duel", WINNING_WORTH).winning()
        }
        (Incident::ROUND_WON, Some(rival)) if won == rival.won => {
            deed("Breaks through to draw level", 0.1)
        }
        (Incident::ROUND_WON, _) => deed("Breaks through the fort", 0.1),
        (Incident::LEVEL_CLEARED, Some(rival)) if own.levels <= 1.0 => {
            let is_dead_heat = occasion
                .together
                .contains(&(occasion.seat.rival(), occasion.what));
            if is_dead_heat && rival.levels <= 1.0 {
                deed("Finishes neck and neck", WINNING_WORTH)
            } else {
                deed("Wins the race", WINNING_WORTH).winning()
            }
        }
        (Incident::LEVEL_CLEARED, None) if own.levels <= 1.0 => {
            deed("Clears the last level", WINNING_WORTH)
        }
        (Incident::LEVEL_CLEARED, _) if own.exit > 0.0 && own.share > 0.1 => {
            deed("Slips out by the exit", 0.1)
        }
        (Incident::LEVEL_CLEARED, Some(rival)) if won > rival.won => {
            deed("Clears the level first", 0.08)
        }
        (Incident::LEVEL_CLEARED, _) => deed("Clears the level", 0.06),
        (Incident::LIFE_LOST, _) => deed("Loses a life", 0.03),
        // In a duel it is the other side of a round that was won.
        (Incident::BALL_LOST, _) if !is_duel => deed("Loses the ball", 0.01),
        _ => return None,
    })
}
