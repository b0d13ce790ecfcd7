//! The plans that have been thought again, around the moment that is on show.

use std::collections::BTreeMap;
use std::ops::Range;

use sim::{Plans, Seat, TICKS_PER_SECOND, Ticks};

/// The seconds of plans that are kept before the moment on show, and after it.
const KEPT_BEHIND: usize = 6;
const KEPT_AHEAD: usize = 10;
/// A plan is shown only if its bot makes the tape's moves in its own second and so many more.
const PROOF: usize = 3;

/// One second of thinking.
#[derive(Default)]
pub(super) struct Second {
    /// After each of its ticks, each seat's. It is empty if nobody was going to look at them.
    pub plans: Vec<Vec<Plans>>,
    /// The seats whose bots would have made another move than the tape did.
    pub differing: Vec<Seat>,
}

/// What a rethinker and the match on show share.
#[derive(Default)]
pub(super) struct Shelf {
    /// The second that is on show.
    wanted: usize,
    /// The seconds that the tape has begun.
    length: usize,
    plans: BTreeMap<usize, Vec<Vec<Plans>>>,
    /// Of every second that has been thought.
    differing: BTreeMap<usize, Vec<Seat>>,
}

/// The second that a tick is in, and its place there. A match's first tick is 1.
fn place_of(tick: Ticks) -> (usize, usize) {
    let index = tick.0.saturating_sub(1);
    let (second, place) = (index / TICKS_PER_SECOND, index % TICKS_PER_SECOND);
    (second as usize, place as usize)
}

impl Shelf {
    pub(super) fn new(length: Ticks) -> Self {
        Self {
            length: length.0.div_ceil(TICKS_PER_SECOND) as usize,
            ..Self::default()
        }
    }

    /// Says which moment is on show, and gives whether that is in another second than before.
    pub(super) fn want(&mut self, now: Ticks) -> bool {
        let (second, _) = place_of(now);
        std::mem::replace(&mut self.wanted, second) != second
    }

    /// What a seat's bot had in mind after a tick, if that is known and is what the seat then did.
    pub(super) fn plans(&self, seat: Seat, now: Ticks) -> Option<&Plans> {
        let (second, place) = place_of(now);
        let agrees = |second| (self.differing.get(&second)).is_some_and(|it| !it.contains(&seat));
        let is_proven = (second..self.length.min(second + PROOF + 1)).all(agrees);
        let plans = self.plans.get(&second).filter(|_| is_proven)?;
        plans.get(place)?.get(seat.index())
    }

    /// The seconds whose plans are wanted. They end on a multiple of `step`.
    pub(super) fn window(&self, step: usize) -> Range<usize> {
        let end = (self.wanted + KEPT_AHEAD).next_multiple_of(step);
        self.wanted..end.min(self.length)
    }

    pub(super) fn has(&self, second: usize) -> bool {
        self.plans.contains_key(&second)
    }

    /// Gives back the plans that no longer have a place, to be dropped outside the lock.
    pub(super) fn put(
        &mut self,
        second: usize,
        thought: Second,
        step: usize,
    ) -> impl Sized + use<> {
        self.differing.insert(second, thought.differing);
        if !thought.plans.is_empty() {
            self.plans.insert(second, thought.plans);
        }
        let kept = self.wanted.saturating_sub(KEPT_BEHIND)..self.window(step).end;
        let far = self
            .plans
            .extract_if(.., |second, _| !kept.contains(second));
        far.collect::<Vec<_>>()
    }
}
