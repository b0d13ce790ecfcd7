//! Wald's sequential test, which stops a comparison of two players as soon as it is clear.

use serde::Serialize;

use super::rating::expected_share;
use super::results::HeadToHead;

/// The chance of each of the two wrong verdicts.
const RISK: f64 = 0.05;

/// Weighs "the first player leads by `elo`" against "it has no lead".
#[derive(Clone, Copy, Debug)]
pub(super) struct SequentialTest {
    elo: f64,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Evidence {
    pub(super) elo: f64,
    /// The logarithm of how much likelier the lead makes the results.
    pub(super) llr: f64,
    /// The size of `llr` that decides.
    pub(super) bound: f64,
    pub(super) verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    Stronger,
    NotStronger,
    Undecided,
}

impl SequentialTest {
    pub(super) fn new(elo: f64) -> Self {
        Self { elo }
    }

    pub(super) fn judge(self, record: &HeadToHead) -> Evidence {
        let share = expected_share(self.elo);
        let (won, lost) = (record.points(), record.count() - record.points());
        let independent = won * (2.0 * share).ln() + lost * (2.0 * (1.0 - share)).ln();
        let llr = independent / record.spread();
        let bound = ((1.0 - RISK) / RISK).ln();
        let verdict = if llr >= bound {
            Verdict::Stronger
        } else if llr <= -bound {
            Verdict::NotStronger
        } else {
            Verdict::Undecided
        };
        Evidence {
            elo: self.elo,
            llr,
            bound,
            verdict,
        }
    }
}

impl Evidence {
    pub(super) fn is_decided(&self) -> bool {
        self.verdict != Verdict::Undecided
    }

    pub(super) fn progress(&self) -> String {
        format!("log-likelihood ratio {:.2} of ±{:.2}", self.llr, self.bound)
    }
}
