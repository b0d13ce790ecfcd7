//! The opponents of a match for a crowd.

use std::ops::RangeInclusive;

use crate::catalogue::Game;
use crate::setup::SeatSetup;

/// A field has at least so many different opponents to draw on.
const LEAST_VARIETY: usize = 4;

impl Game {
    /// So many of its tour's opponents, weakest first, spread evenly over those with these
    /// `ratings`. Where those are few, the nearest join them, and some sit more than once.
    pub fn field(&self, count: usize, ratings: RangeInclusive<f64>) -> Vec<SeatSetup> {
        let distance = |rating: f64| (ratings.start() - rating).max(rating - ratings.end());
        let mut chosen: Vec<_> = self.tour().opponents.iter().collect();
        chosen.sort_by(|one, other| distance(one.rating).total_cmp(&distance(other.rating)));
        let within = chosen.partition_point(|it| ratings.contains(&it.rating));
        chosen.truncate(within.max(LEAST_VARIETY));
        chosen.sort_by(|one, other| one.rating.total_cmp(&other.rating));
        (0..count)
            .filter_map(|seat| chosen.get((2 * seat + 1) * chosen.len() / (2 * count)))
            .map(|opponent| SeatSetup::new(&opponent.bot))
            .collect()
    }
}
