//! The kinds of daily challenge that a game has.

use serde::Deserialize;

use super::feat::{Facts, Needs};
use crate::setup::Options;

/// A change to a game's rules, and what a player is to do under it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Twist {
    /// On screen.
    pub name: String,
    /// What is different, in a player's words.
    pub says: String,
    /// Without it, the usual mode for its seats.
    #[serde(default)]
    pub(crate) mode: Option<String>,
    /// The bot in the other seat, if there is one.
    #[serde(default)]
    pub against: Option<String>,
    /// The match's settings.
    #[serde(default)]
    pub(crate) options: Options,
    /// Settings that each take one of their values, by the day's dice.
    #[serde(default)]
    pub(crate) draw: std::collections::BTreeMap<String, Vec<String>>,
    /// Lines of a rules file.
    #[serde(default)]
    pub(crate) rules: String,
    /// What a try has to do in order to count.
    pub needs: Needs,
    /// What makes one try that counts better than another.
    pub measure: Measure,
    /// The opponent who sets the par. If its try does not count, the next on the tour plays.
    pub(crate) par_by: String,
}

/// A figure to make large or small.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Measure {
    /// Its name among the [`Facts`]. `milliseconds` is shown as a time.
    pub figure: String,
    /// Whether less is better.
    #[serde(default)]
    pub least: bool,
    /// The words that follow it on screen.
    #[serde(default)]
    pub unit: String,
}

impl Twist {
    /// The figure of a try, if it counts.
    pub fn result(&self, facts: &Facts) -> Option<u64> {
        (self.needs.are_met(facts)).then(|| facts.get(&self.measure.figure))
    }
}

impl Measure {
    /// Whether a result is as good as another, or better.
    pub fn reaches(&self, result: u64, other: u64) -> bool {
        result == other || (result < other) == self.least
    }
}
