//! Royale: many seats, each attack with a target, and the last one in wins.

mod attacks;
mod contender;
mod places;
mod targets;
mod tuning;

pub(super) use attacks::deliver_attacks;
pub(crate) use contender::{Contender, MOST_SEATS, RoyaleIncident, Tactic, royale_stats};
pub(super) use places::give_places;
pub(crate) use targets::peril;
pub(super) use targets::{choose_targets, take_tactics};
pub(crate) use tuning::RoyaleRules;
