//! A kind of show: which opponents may meet in it, and on what terms.

use std::collections::BTreeMap;

use serde::Deserialize;
use sim::{Game, Opponent};

/// One `[[show]]` of a judge's file.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Programme {
    /// Without it, the usual mode for two.
    pub mode: Option<String>,
    /// The lowest and the highest rating of its opponents.
    ratings: [f64; 2],
    /// The most Elo between the two.
    gap: f64,
    /// Settings that each take one of their values, by the seed.
    pub draw: BTreeMap<String, Vec<String>>,
}

impl Default for Programme {
    fn default() -> Self {
        Self {
            mode: None,
            ratings: [f64::MIN, f64::MAX],
            // Three to one.
            gap: 190.0,
            draw: BTreeMap::new(),
        }
    }
}

impl Programme {
    /// The opponents who are near enough in strength, and unlike in style.
    pub(crate) fn pairs<'a>(&self, game: &'a Game) -> Vec<[&'a Opponent; 2]> {
        let [lowest, highest] = self.ratings;
        let opponents = game.tour().opponents.iter();
        let cast = opponents.filter(|one| (lowest..=highest).contains(&one.rating));
        let above = |(index, one)| cast.clone().skip(index + 1).map(move |other| [one, other]);
        let is_a_match = |[one, other]: &[&Opponent; 2]| {
            one.style != other.style && game.elo(other.rating) - game.elo(one.rating) <= self.gap
        };
        let pairs = cast.clone().enumerate().flat_map(above);
        pairs.filter(is_a_match).collect()
    }
}
