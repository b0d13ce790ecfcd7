//! What the coach knows of someone in one game: their habits, their drills and their blunders.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sim::{Drill, Script, Seat, Ticks};

use crate::calendar::Day;

const MOST_REVIEWED: usize = 50;
const MOST_BLUNDERS: usize = 40;
/// A habit is that of the latest so many matches.
const LATELY: usize = 10;
/// A pass is a point up, and a failure a point down.
const POINTS_A_LEVEL: u32 = 3;
/// The days until a blunder comes back, after each pass in a row. Then it is learnt.
const INTERVALS: [i32; 5] = [1, 3, 7, 16, 35];

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Learning {
    /// By when each match began.
    reviewed: BTreeMap<String, Reviewed>,
    /// The points in each drill.
    drills: BTreeMap<String, u32>,
    /// Oldest first.
    blunders: Vec<Blunder>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reviewed {
    pub accuracy: f32,
    /// What each habit lost in a hundred moves.
    pub costs: BTreeMap<String, f32>,
}

/// A move to try again. It has the names of a [`sim::Verdict`] and its [`sim::Move`].
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Blunder {
    /// The name of its replay.
    pub replay: String,
    pub seat: Seat,
    pub from: Ticks,
    pub at: Ticks,
    pub settled_at: Ticks,
    pub loss: f32,
    pub says: String,
    pub answer: Script,
    pub due: Day,
    /// In a row.
    pub passes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trend {
    Unknown,
    Better,
    Level,
    Worse,
}

impl Learning {
    /// Takes in the review of the match that began at `date`, unless it has it already.
    pub(crate) fn note(&mut self, date: &str, reviewed: &Reviewed, blunders: &[Blunder]) {
        if self
            .reviewed
            .insert(date.into(), reviewed.clone())
            .is_some()
        {
            return;
        }
        if self.reviewed.len() > MOST_REVIEWED {
            self.reviewed.pop_first();
        }
        let is_new = |new: &&Blunder| !self.blunders.iter().any(|old| old.is(new));
        let new: Vec<_> = blunders.iter().filter(is_new).cloned().collect();
        self.blunders.extend(new);
        self.blunders
            .drain(..self.blunders.len().saturating_sub(MOST_BLUNDERS));
    }

    /// Those of the reviewed matches, in order.
    pub(crate) fn accuracies(&self) -> Vec<f32> {
        self.reviewed.values().map(|it| it.accuracy).collect()
    }

    /// The habit that has cost most lately, and how the newer half of those matches compares.
    pub(crate) fn habit(&self) -> Option<(&str, Trend)> {
        let latest: Vec<_> = self.reviewed.values().rev().take(LATELY).collect();
        let cost = |matches: &[&Reviewed], habit: &str| {
            matches
                .iter()
                .filter_map(|it| it.costs.get(habit))
                .sum::<f32>()
                / matches.len() as f32
        };
        let habits = latest.iter().flat_map(|it| it.costs.keys());
        let habit =
            habits.max_by(|one, other| cost(&latest, one).total_cmp(&cost(&latest, other)))?;
        let (newer, older) = latest.split_at(latest.len() / 2);
        let trend = match cost(newer, habit) / cost(older, habit) {
            _ if newer.len() < 2 => Trend::Unknown,
            ..0.8 => Trend::Better,
            1.25.. => Trend::Worse,
            _ => Trend::Level,
        };
        Some((habit, trend))
    }

    fn points(&self, drill: &str) -> u32 {
        let points = self.drills.get(drill).copied().unwrap_or(0);
        points.min(Drill::LEVELS * POINTS_A_LEVEL - 1)
    }

    /// From 0.
    pub(crate) fn level(&self, drill: &str) -> u32 {
        self.points(drill) / POINTS_A_LEVEL
    }

    /// The change that one more exercise makes. Making it twice is as once.
    pub(crate) fn after_drill(
        &self,
        drill: &'static str,
        has_passed: bool,
    ) -> impl Fn(&mut Self) + use<> {
        let points = self
            .points(drill)
            .saturating_add_signed(if has_passed { 1 } else { -1 });
        move |it| _ = it.drills.insert(drill.into(), points)
    }

    pub(crate) fn blunders(&self) -> &[Blunder] {
        &self.blunders
    }

    /// Sets when a blunder comes back, from how it stood before this try.
    pub(crate) fn reschedule(&mut self, tried: &Blunder, has_passed: bool, today: Day) {
        let passes = if has_passed {
            tried.passes.saturating_add(1)
        } else {
            0
        };
        self.blunders
            .retain(|it| !it.is(tried) || passes < INTERVALS.len());
        for blunder in self.blunders.iter_mut().filter(|it| it.is(tried)) {
            (blunder.passes, blunder.due) = (passes, today.before(-INTERVALS[passes]));
        }
    }

    /// For one whose replay no longer plays.
    pub(crate) fn forget(&mut self, blunder: &Blunder) {
        self.blunders.retain(|it| !it.is(blunder));
    }
}

impl Blunder {
    /// The day on which one that is found today first comes back.
    pub(crate) fn first_due() -> Day {
        Day::today().before(-INTERVALS[0])
    }

    fn is(&self, other: &Self) -> bool {
        (&self.replay, self.at) == (&other.replay, other.at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blunder() -> Blunder {
        Blunder {
            replay: "a".into(),
            seat: Seat(0),
            from: Ticks(1),
            at: Ticks(2),
            settled_at: Ticks(0),
            loss: 0.5,
            says: String::new(),
            answer: Script::default(),
            due: Day(0),
            passes: 0,
        }
    }

    fn after(holes: &[f32]) -> Learning {
        let mut learning = Learning::default();
        for (date, &cost) in holes.iter().enumerate() {
            let costs = [("holes".into(), cost), ("slips".into(), 0.5)].into();
            learning.note(
                &date.to_string(),
                &Reviewed {
                    accuracy: 50.0,
                    costs,
                },
                &[blunder()],
            );
        }
        learning
    }

    #[test]
    fn the_costliest_habit_has_a_trend_after_four_matches() {
        assert_eq!(after(&[]).habit(), None);
        assert_eq!(after(&[0.1]).habit(), Some(("slips", Trend::Unknown)));
        assert_eq!(
            after(&[4.0, 4.0, 2.0, 2.0]).habit(),
            Some(("holes", Trend::Better))
        );
        assert_eq!(
            after(&[4.0, 3.0, 3.0, 4.0]).habit(),
            Some(("holes", Trend::Level))
        );
        assert_eq!(
            after(&[0.0, 0.0, 4.0, 4.0]).habit(),
            Some(("holes", Trend::Worse))
        );
    }

    #[test]
    fn a_blunder_comes_back_at_growing_intervals_until_it_is_learnt() {
        let (mut learning, mut days) = (after(&[1.0, 1.0]), Vec::new());
        for has_passed in [true, false, true, true, true, true, true] {
            let tried = learning.blunders()[0].clone();
            for _twice in 0..2 {
                learning.reschedule(&tried, has_passed, Day(0));
            }
            days.extend(learning.blunders().iter().map(|it| it.due.0));
        }
        assert_eq!(days, [3, 1, 3, 7, 16, 35]);
    }

    #[test]
    fn a_drill_follows_the_player_up_and_down() {
        let mut learning = Learning::default();
        let mut level_after = |tries, has_passed| {
            for _ in 0..tries {
                let change = learning.after_drill("dig", has_passed);
                change(&mut learning);
                change(&mut learning);
            }
            learning.level("dig")
        };
        let levels = [(2, false), (3, true), (1, false), (99, true), (4, false)];
        assert_eq!(
            levels.map(|(tries, has_passed)| level_after(tries, has_passed)),
            [0, 1, 0, 9, 8]
        );
    }
}
