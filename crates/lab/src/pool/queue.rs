//! Deals out the matches of a run to its workers.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::signals;

/// How far each worker may run ahead of the oldest report that is not yet delivered. It bounds the
/// memory of a run, whatever its length and however slowly its output is read.
const LEAD_PER_JOB: u64 = 2048;

pub(super) struct Queue {
    count: u64,
    jobs: u64,
    dealt: AtomicU64,
    delivered: AtomicU64,
    closed: AtomicBool,
}

impl Queue {
    pub(super) fn new(count: u64, jobs: u64) -> Self {
        Self {
            count,
            jobs,
            dealt: AtomicU64::new(0),
            delivered: AtomicU64::new(0),
            closed: AtomicBool::new(false),
        }
    }

    /// The next match, if one may start now, for a worker that has `playing` under way.
    pub(super) fn deal(&self, playing: usize) -> Option<u64> {
        let furthest = self.delivered.load(Relaxed) + LEAD_PER_JOB * self.jobs;
        let next = |number| (number < self.count.min(furthest)).then_some(number + 1);
        let has_its_share = playing as u64 >= self.count.div_ceil(self.jobs);
        if has_its_share {
            return None;
        }
        self.dealt.fetch_update(Relaxed, Relaxed, next).ok()
    }

    pub(super) fn all_dealt(&self) -> bool {
        self.dealt.load(Relaxed) == self.count
    }

    pub(super) fn delivered(&self, count: u64) {
        self.delivered.store(count, Relaxed);
    }

    /// Whether workers should drop what they are playing.
    pub(super) fn is_closed(&self) -> bool {
        self.closed.load(Relaxed) || signals::interrupted()
    }

    pub(super) fn close_on_drop(&self) -> Closing<'_> {
        Closing(self)
    }
}

/// Closes a queue, however its holder ends.
pub(super) struct Closing<'a>(&'a Queue);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.closed.store(true, Relaxed);
    }
}
