//! Picks the few placements of a ply that are worth the network's time.

use std::collections::VecDeque;

/// Placements that pass, for each place in the beam.
const PASSED: usize = 5;

/// It is filled batch by batch, shaken, and then emptied in the same batches.
#[derive(Default)]
pub(super) struct Sieve {
    codes: Vec<u32>,
    estimates: Vec<i32>,
    /// Where each batch ends, and where the next to be poured begins.
    ends: VecDeque<usize>,
    poured: usize,
    /// The least estimate that passes, once it is shaken.
    least: Option<i32>,
}

impl Sieve {
    pub(super) fn add(&mut self, code: u32, estimate: i32) {
        self.codes.push(code);
        self.estimates.push(estimate);
    }

    pub(super) fn end_batch(&mut self) {
        self.ends.push_back(self.codes.len());
    }

    /// Settles what passes, for a beam of a width.
    pub(super) fn shake(&mut self, width: usize) {
        let mut estimates = self.estimates.clone();
        self.least = Some(match estimates.len().checked_sub(PASSED * width) {
            Some(failed) => *estimates.select_nth_unstable(failed).1,
            None => i32::MIN,
        });
    }

    /// Appends what passed of the next batch, unless it is still being filled.
    pub(super) fn pour(&mut self, passed: &mut Vec<u32>) -> bool {
        let (Some(least), Some(&end)) = (self.least, self.ends.front()) else {
            return false;
        };
        let batch = (self.poured..end).filter(|&index| self.estimates[index] >= least);
        passed.extend(batch.map(|index| self.codes[index]));
        self.poured = end;
        self.ends.pop_front();
        if self.ends.is_empty() {
            self.codes.clear();
            self.estimates.clear();
            (self.poured, self.least) = (0, None);
        }
        true
    }
}
