//! The notes in a replay's first line.

use serde::{Deserialize, Serialize};

/// What the window knows of a match, and the rules do not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Notes {
    /// When it began, in local time.
    pub date: String,
    /// Whether it used rewind, a hint or a change of seat.
    pub helped: bool,
    /// Whether it had a handicap, or a start or a goal of the player's own.
    pub custom: bool,
    /// What it was started from, for a rematch. A reader must not trust its commands and paths.
    pub setup: sim::Setup,
    /// Whether it was rewound.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rewound: bool,
    /// The seat that a person took from a bot which was losing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rescued: Option<usize>,
    /// For a daily challenge: its day, from 1 January 1970, and its par.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub daily: Option<(i32, u64)>,
    /// For each seat, the rating at the start of a person or a rival, which no name gives.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ratings: Vec<Option<f64>>,
}
