//! Someone's best on one level, and the medals that it is worth.

use serde::{Deserialize, Serialize};
use sim::{Ticks, TimeToBeat};

/// It exists once the level has been cleared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LevelBest {
    pub ticks: Ticks,
    /// Whether it has ever been cleared with nothing lost.
    pub is_flawless: bool,
}

impl LevelBest {
    /// The better of each.
    pub(crate) fn or_better(self, other: Option<Self>) -> Self {
        let other = other.unwrap_or(self);
        Self {
            ticks: self.ticks.min(other.ticks),
            is_flawless: self.is_flawless || other.is_flawless,
        }
    }

    /// For clearing it, for losing nothing, and for beating its time if it has one.
    pub(crate) fn medals(best: Option<Self>, to_beat: Option<&TimeToBeat>) -> Vec<bool> {
        let is_quick = |time: &TimeToBeat| best.is_some_and(|it| it.ticks < time.ticks);
        let always = [best.is_some(), best.is_some_and(|it| it.is_flawless)];
        always.into_iter().chain(to_beat.map(is_quick)).collect()
    }
}
