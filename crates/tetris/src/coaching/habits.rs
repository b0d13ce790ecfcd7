//! The kinds of fault.

use sim::Habit;

const fn habit(name: &'static str, words: &'static str, drill: &'static str) -> Habit {
    Habit { name, words, drill }
}

pub(super) const HOLES: Habit = habit("holes", "covering holes", "dig");
pub(super) const WELLS: Habit = habit("wells", "covering the well", "dig");
pub(super) const SPINS: Habit = habit("spins", "wasting T-spins", "t-spin");
pub(super) const CLEARS: Habit = habit("clears", "passing over clears", "combo");
pub(super) const SLIPS: Habit = habit("slips", "slipping by a column", "finesse");
pub(super) const FINESSE: Habit = habit("finesse", "pressing too many keys", "finesse");
pub(super) const STACKING: Habit = habit("stacking", "stacking awkwardly", "perfect-clear");

pub(super) const ALL: &[Habit] = &[HOLES, WELLS, SPINS, CLEARS, SLIPS, FINESSE, STACKING];
