//! Moves, and what a game makes of each.

use bevy::prelude::*;

use super::remark::Remark;
use super::script::Script;
use crate::seat::Seat;
use crate::ticks::Ticks;

/// On a match whose moves are wanted. Its game adds each as it ends, and whoever asked takes them.
#[derive(Component, Default, Deref, DerefMut)]
pub struct Grading(Vec<Move>);

/// Something that a seat did, whose verdict may take some work.
pub struct Move {
    /// Whose it was.
    pub seat: Seat,
    /// The last moment from which all of it could be played otherwise.
    pub from: Ticks,
    /// When it ended.
    pub at: Ticks,
    judge: Box<dyn FnMut() -> Option<Verdict> + Send + Sync>,
}

impl Move {
    /// One that is judged in slices of a millisecond or so. The last gives the verdict.
    pub fn new(
        seat: Seat,
        [from, at]: [Ticks; 2],
        judge: impl FnMut() -> Option<Verdict> + Send + Sync + 'static,
    ) -> Self {
        Self {
            seat,
            from,
            at,
            judge: Box::new(judge),
        }
    }

    /// One whose verdict is known.
    pub fn judged(seat: Seat, times: [Ticks; 2], verdict: Verdict) -> Self {
        Self::new(seat, times, move || Some(verdict.clone()))
    }

    /// Does a slice of the work, and gives the verdict if that was the last.
    pub fn advance(&mut self) -> Option<Verdict> {
        (self.judge)()
    }

    /// Does all of the work.
    pub fn verdict(mut self) -> Verdict {
        loop {
            if let Some(verdict) = self.advance() {
                return verdict;
            }
        }
    }
}

/// What a game makes of a move, from what its player could see. The default is a move with no
/// fault and no merit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    /// What it gave away beside a better one, from 0 to 1. Read it as a chance of the point or round.
    pub loss: f32,
    /// How good it was, beside the game's other moves. Only one with no fault has any.
    pub merit: f32,
    /// Why it has its loss or its merit, to its player.
    pub says: String,
    /// The name of its [`Habit`](super::Habit), if it has a loss.
    pub habit: &'static str,
    /// What was done and what was better, drawn on the match as it stood at `shown_at`.
    pub remark: Remark,
    /// See `remark`.
    pub shown_at: Ticks,
    /// The better move, played from the move's start. It is empty if none is known.
    pub answer: Script,
    /// When it is tried again, a good move counts only if it ends no sooner than this.
    pub settled_at: Ticks,
}
