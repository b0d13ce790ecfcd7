//! The arithmetic of a match for two that is won by points or rounds.

/// Beyond so many rounds, a normal curve is as good as the sum, and takes no longer with more.
const MOST_SUMMED: i32 = 60;
/// Gauss and Hermite's five points for a normal curve: standard deviations, and weights.
const SAMPLES: [(f64, f64); 5] = [
    (-2.856_970, 0.011_257_411),
    (-1.355_626, 0.222_075_922),
    (0.0, 0.533_333_334),
    (1.355_626, 0.222_075_922),
    (2.856_970, 0.011_257_411),
];

/// The rounds that each of two seats has won, and what it takes to win the match.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scoreline {
    pub won: [i32; 2],
    pub goal: i32,
    /// The lead that the winner needs, from 1.
    pub margin: i32,
}

/// A belief about the first seat's log-odds of winning any one round: a normal curve.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub mean: f64,
    pub doubt: f64,
}

impl Edge {
    /// The belief, once these rounds have been seen.
    pub(crate) fn after(self, won: [i32; 2]) -> Self {
        let (wins, played) = (f64::from(won[0]), f64::from(won[0] + won[1]));
        let firmness = 1.0 / (self.doubt * self.doubt).max(1e-6);
        // The greatest curvature that there can be, so that no step overshoots.
        let curvature = firmness + played / 4.0;
        let mut mean = self.mean;
        for _ in 0..3 {
            mean += (wins - played * logistic(mean) - firmness * (mean - self.mean)) / curvature;
        }
        Self {
            mean,
            doubt: libm::sqrt(1.0 / curvature),
        }
    }
}

impl Scoreline {
    /// The same, once a seat has won one more.
    pub(crate) fn and_one_for(mut self, seat: usize) -> Self {
        self.won[seat] += 1;
        self
    }

    /// The first seat's chance of the match between two rounds, for an edge as it was at the start.
    pub(crate) fn chance(self, edge: Edge) -> f64 {
        match self.needs() {
            [..=0, _] => 1.0,
            [_, ..=0] => 0.0,
            _ => {
                let Edge { mean, doubt } = edge.after(self.won);
                let sample = |(at, weight)| weight * self.chance_at(mean + at * doubt);
                SAMPLES.into_iter().map(sample).sum::<f64>().clamp(0.0, 1.0)
            }
        }
    }

    /// The rounds in a row with which each seat would win.
    fn needs(self) -> [i32; 2] {
        let [one, other] = self.won;
        [(one, other), (other, one)].map(|(own, rival)| self.goal.max(rival + self.margin) - own)
    }

    /// The needs come to twice the margin after a known number of rounds, if those that are not
    /// needed are played too. From there it is a gambler's ruin.
    fn chance_at(self, log_odds: f64) -> f64 {
        let log_odds = log_odds.clamp(-8.0, 8.0);
        let ([own, rival], span) = (self.needs(), 2 * self.margin);
        let (rounds, odds) = (own + rival - span, libm::exp(log_odds));
        let wins = odds / (1.0 + odds);
        if rounds > MOST_SUMMED {
            let spare = f64::from(rounds) * wins - f64::from(own - self.margin);
            let spread = libm::sqrt(2.0 * f64::from(rounds) * wins * (1.0 - wins));
            return libm::erfc(-spare / spread) / 2.0;
        }
        let mut exactly = (0..rounds).fold(1.0, |all, _| all * (1.0 - wins));
        let mut chance = 0.0;
        for won in 0..=rounds {
            chance += exactly * outlasts(own - won, span, log_odds);
            exactly *= odds * f64::from(rounds - won) / f64::from(won + 1);
        }
        chance
    }
}

/// The chance of going `needs` rounds up before going `span - needs` down.
fn outlasts(needs: i32, span: i32, log_odds: f64) -> f64 {
    if needs <= 0 || needs >= span {
        return f64::from(needs <= 0);
    }
    if log_odds < 0.0 {
        return 1.0 - outlasts(span - needs, span, -log_odds);
    }
    let gone = |rounds: i32| libm::expm1(-log_odds.max(1e-9) * f64::from(rounds));
    gone(span - needs) / gone(span)
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays out every way that the match can go, for up to 400 more rounds.
    fn played_out(scoreline: Scoreline, wins: f64) -> f64 {
        let (mut open, mut chance) = (vec![1.0], 0.0);
        for played in 1..=400 {
            let reach = |won: usize| {
                let from = |won| open.get(won).unwrap_or(&0.0);
                from(won) * (1.0 - wins) + from(won.wrapping_sub(1)) * wins
            };
            open = (0..=played).map(reach).collect();
            for (won, share) in open.iter_mut().enumerate() {
                let one = scoreline.won[0] + won as i32;
                let other = scoreline.won[1] + (played - won) as i32;
                if one.max(other) >= scoreline.goal && (one - other).abs() >= scoreline.margin {
                    chance += std::mem::take(share) * f64::from(one > other);
                }
            }
        }
        chance
    }

    #[test]
    fn the_chance_of_a_match_is_that_of_all_the_ways_to_win_it() {
        for (won, goal, margin) in [
            ([0, 0], 1, 1),
            ([1, 0], 3, 1),
            ([0, 0], 11, 2),
            ([10, 3], 11, 2),
            ([14, 15], 11, 2),
            ([4, 2], 5, 3),
            ([3, 9], 80, 2),
        ] {
            for log_odds in [-0.7, 0.0, 0.1, 3.0] {
                let scoreline = Scoreline { won, goal, margin };
                let error =
                    scoreline.chance_at(log_odds) - played_out(scoreline, logistic(log_odds));
                let allowed = if goal > 30 { 0.01 } else { 1e-6 };
                assert!(
                    error.abs() < allowed,
                    "{scoreline:?} at {log_odds}: {error}"
                );
            }
        }
    }

    #[test]
    fn a_lead_says_more_of_a_stranger_than_of_a_known_player() {
        let scoreline = Scoreline {
            won: [4, 0],
            goal: 21,
            margin: 2,
        };
        let [known, stranger] =
            [0.05, 1.0].map(|doubt| scoreline.chance(Edge { mean: 0.0, doubt }));
        assert!(known > 0.7 && stranger > known + 0.1, "{known} {stranger}");
    }
}
