//! Which matches a run plays.

use sim::Launch;

/// The matches to play, numbered from 0. They go round the launches, and each round takes the next
/// seed.
#[derive(Clone, Copy)]
pub(crate) struct MatchList<'a> {
    pub(crate) launches: &'a [Launch],
    pub(crate) first_seed: u64,
    pub(crate) rounds: u64,
}

impl MatchList<'_> {
    pub(crate) fn count(&self) -> u64 {
        self.rounds * self.launches.len() as u64
    }

    /// The index of a match's launch.
    pub(super) fn launch(&self, number: u64) -> usize {
        (number % self.launches.len() as u64) as usize
    }

    pub(super) fn seed(&self, number: u64) -> u64 {
        self.first_seed
            .wrapping_add(number / self.launches.len() as u64)
    }
}
