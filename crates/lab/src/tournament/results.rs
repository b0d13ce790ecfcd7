//! What each pair of players has scored.

use std::collections::BTreeMap;

use sim::{End, Report};

/// Before any match, a guess at how a pair varies has the weight of this much variance: that of
/// eight even matches.
const PRIOR_VARIANCE: f64 = 2.0;

/// The matches so far, by player number. Its size does not depend on how many there were.
#[derive(Default)]
pub(super) struct Results {
    pub(super) names: Vec<String>,
    /// How often each player forfeited, and why it first did.
    pub(super) forfeits: BTreeMap<usize, (u64, String)>,
    /// From the side of the lower number.
    pairs: BTreeMap<[usize; 2], HeadToHead>,
    /// The points of matches whose seed has yet to be played from the other side.
    unpaired: BTreeMap<([usize; 2], u64), u8>,
}

/// One player's results against another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct HeadToHead {
    /// Matches by the half points that they brought: losses, draws and wins.
    pub(super) matches: [u64; 3],
    /// Seeds that were played from both sides, by the half points of their two matches.
    pub(super) seeds: [u64; 5],
}

impl Results {
    pub(super) fn new(names: Vec<String>) -> Self {
        Self {
            names,
            ..Self::default()
        }
    }

    /// Counts a match in which `players` took the two seats.
    pub(super) fn add(&mut self, players: [usize; 2], report: &Report) {
        let winner = report.winner.map(|seat| players[seat.index()]);
        self.add_result(players, report.seed, winner);
        let losers = players.into_iter().filter(|&player| Some(player) != winner);
        for player in losers.filter(|_| report.end == End::Forfeit) {
            let first = || (0, report.reason.clone().unwrap_or_default());
            self.forfeits.entry(player).or_insert_with(first).0 += 1;
        }
    }

    pub(super) fn add_result(&mut self, mut players: [usize; 2], seed: u64, winner: Option<usize>) {
        players.sort_unstable();
        let half_points = winner.map_or(1, |winner| 2 * u8::from(winner == players[0]));
        let record = self.pairs.entry(players).or_default();
        record.matches[usize::from(half_points)] += 1;
        match self.unpaired.remove(&(players, seed)) {
            Some(other) => record.seeds[usize::from(half_points + other)] += 1,
            None => {
                self.unpaired.insert((players, seed), half_points);
            }
        }
    }

    /// Each two players who have met, and how the first did.
    pub(super) fn pairs(&self) -> impl Iterator<Item = ([usize; 2], &HeadToHead)> {
        self.pairs
            .iter()
            .map(|(&players, record)| (players, record))
    }

    /// How `player` did against `rival`.
    pub(super) fn between(&self, player: usize, rival: usize) -> HeadToHead {
        let pair = [player.min(rival), player.max(rival)];
        let mut record = self.pairs.get(&pair).copied().unwrap_or_default();
        if player > rival {
            record.matches.reverse();
            record.seeds.reverse();
        }
        record
    }
}

impl HeadToHead {
    pub(super) fn count(&self) -> f64 {
        self.matches.iter().sum::<u64>() as f64
    }

    /// A win is 1, and a draw is a half.
    pub(super) fn points(&self) -> f64 {
        self.matches[2] as f64 + self.matches[1] as f64 / 2.0
    }

    /// The variance of the points, as a multiple of that of independent matches without draws. It
    /// nears 2 if a seed's two matches always go the same way, and is small if luck cancels in them.
    pub(super) fn spread(&self) -> f64 {
        self.spread_from(1.0)
    }

    /// The same, but a seed's two matches count as one until they are seen to differ. Near a clean
    /// sweep they never are.
    pub(super) fn cautious_spread(&self) -> f64 {
        self.spread_from(1.0 + self.paired_share())
    }

    fn paired_share(&self) -> f64 {
        2.0 * self.seeds.iter().sum::<u64>() as f64 / self.count().max(1.0)
    }

    fn spread_from(&self, guess: f64) -> f64 {
        let mean = self.points() / self.count().max(1.0);
        let squares = |counts: &[u64], mean: f64| {
            let square = |(half_points, &count)| {
                count as f64 * (f64::from(half_points) / 2.0 - mean).powi(2)
            };
            (0..).zip(counts).map(square).sum::<f64>()
        };
        let paired = self.paired_share();
        let seen = squares(&self.seeds, 2.0 * mean) + (1.0 - paired) * squares(&self.matches, mean);
        let independent = self.count() * mean * (1.0 - mean);
        (seen + guess * PRIOR_VARIANCE) / (independent + PRIOR_VARIANCE)
    }
}

/// The same names, but where two players share one, their places in the list tell them apart.
pub(super) fn tell_apart(names: &[String]) -> Vec<String> {
    let distinct =
        |(place, name): (usize, &String)| match names.iter().filter(|other| *other == name).count()
        {
            1 => name.clone(),
            _ => format!("{name} #{place}"),
        };
    (1..).zip(names).map(distinct).collect()
}
