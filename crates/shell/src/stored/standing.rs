//! How far someone has got in one game: their rating, the tour, bests, daily challenges and levels.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sim::{Best, Opponent, Rating, Tour};

use super::learning::Learning;
use super::medals::LevelBest;
use crate::calendar::Day;

/// A longer history loses every other rating of its older half.
const LONGEST_HISTORY: usize = 1000;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Standing {
    pub rating: Rating,
    /// The rating after each match that has moved it.
    pub history: Vec<f64>,
    /// By bot.
    pub against: BTreeMap<String, WinsAndLosses>,
    /// By opponent: the win, and its two feats.
    pub stars: BTreeMap<String, [bool; 3]>,
    /// By the name of a table of records, in which others may have pushed it out.
    pub bests: BTreeMap<String, u64>,
    pub dailies: BTreeMap<Day, DailyBest>,
    /// By the [key](sim::LevelCard::key) of each level that they have cleared.
    pub levels: BTreeMap<String, LevelBest>,
    pub learning: Learning,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WinsAndLosses {
    pub wins: u32,
    pub losses: u32,
    /// The latest run: of wins, or below 0 of losses.
    pub run: i32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct DailyBest {
    pub result: u64,
    pub par: u64,
    /// Whether the par was reached on the day itself, which is what a streak counts.
    pub in_time: bool,
}

impl WinsAndLosses {
    pub(crate) fn count(&mut self, has_won: bool) {
        self.wins = self.wins.saturating_add(has_won.into());
        self.losses = self.losses.saturating_add((!has_won).into());
        self.run = match has_won {
            true => self.run.max(0).saturating_add(1),
            false => self.run.min(0).saturating_sub(1),
        };
    }
}

impl Standing {
    pub(crate) fn against(&self, bot: &str) -> WinsAndLosses {
        self.against.get(bot).copied().unwrap_or_default()
    }

    pub(crate) fn best_on(&self, level: &str) -> Option<LevelBest> {
        self.levels.get(level).copied()
    }

    pub(crate) fn stars_from(&self, bot: &str) -> [bool; 3] {
        self.stars.get(bot).copied().unwrap_or_default()
    }

    pub(crate) fn star_count(&self, tour: &Tour) -> usize {
        let stars = |opponent: &Opponent| self.stars_from(&opponent.bot);
        (tour.opponents.iter().flat_map(stars).filter(|&it| it)).count()
    }

    /// The place on the tour after the furthest opponent that they have beaten. It and all before
    /// it are open.
    pub(crate) fn frontier(&self, tour: &Tour) -> usize {
        let is_beaten = |opponent: &Opponent| self.stars_from(&opponent.bot)[0];
        (tour.opponents.iter().rposition(is_beaten)).map_or(0, |place| place + 1)
    }

    /// Whom to play: the furthest that is open, or after the last the first with a star to give.
    pub(crate) fn next_opponent<'a>(&self, tour: &'a Tour) -> Option<&'a Opponent> {
        let has_more = |it: &&Opponent| self.stars_from(&it.bot).contains(&false);
        (tour.opponents.get(self.frontier(tour)))
            .or_else(|| tour.opponents.iter().find(has_more))
            .or(tour.opponents.last())
    }

    pub(crate) fn has_made_par(&self, day: Day) -> bool {
        self.dailies.get(&day).is_some_and(|best| best.in_time)
    }

    /// The days in a row on which they made par. It stands until the end of the day after.
    pub(crate) fn streak(&self, today: Day) -> usize {
        let first = i32::from(!self.has_made_par(today));
        (first..)
            .take_while(|&ago| self.has_made_par(today.before(ago)))
            .count()
    }

    pub(crate) fn keep_best(&mut self, table: String, best: Best, figure: u64) {
        let kept = self.bests.entry(table).or_insert(figure);
        *kept = if best == Best::Time {
            figure.min(*kept)
        } else {
            figure.max(*kept)
        };
    }

    pub(crate) fn note_rating(&mut self) {
        self.history.push(self.rating.points.round());
        if self.history.len() > LONGEST_HISTORY {
            let newer = self.history.split_off(LONGEST_HISTORY / 2);
            self.history = self
                .history
                .iter()
                .copied()
                .step_by(2)
                .chain(newer)
                .collect();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_lasts_through_the_next_day_and_a_late_par_does_not_mend_it() {
        let mut standing = Standing::default();
        for (day, in_time) in [(6, true), (7, false), (8, true), (9, true)] {
            let (result, par) = (1, 1);
            (standing.dailies).insert(
                Day(day),
                DailyBest {
                    result,
                    par,
                    in_time,
                },
            );
        }
        assert_eq!([9, 10, 11].map(|day| standing.streak(Day(day))), [2, 2, 0]);
    }
}
