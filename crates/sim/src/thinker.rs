//! Long searches that give the same answer at the same tick, inline or on another thread.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::inputs::Inputs;
use crate::job::Job;
use crate::matches::Elapsed;
use crate::members::InMatch;
use crate::prediction::Predicted;
use crate::seat::Seats;
use crate::ticks::Ticks;

/// What a frame gives to searches where there are no threads.
const SHARE_OF_A_FRAME: Duration = Duration::from_millis(6);

/// All that a search depends on: what the bot sees, its profile, a seed and a node budget.
pub trait Question: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What the search finds.
    type Answer: Send + Sync + 'static;

    /// Begins the search. Each call of the result works for a millisecond or so, and the last
    /// gives the answer.
    fn search(self) -> impl FnMut() -> Option<Self::Answer> + Send + 'static;
}

/// A seat's open question. Only the question is saved: a restored match asks it again.
///
/// Between bots the match waits for a late answer, so a seed repeats. With a person seated it never
/// waits, and the delay is the bot's own.
#[derive(Component, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Thinker<Q: Question> {
    asked: Option<(Q, Ticks)>,
    #[serde(skip)]
    job: Option<Job<Q::Answer>>,
    #[serde(skip)]
    answer: Option<Q::Answer>,
}

impl<Q: Question> Thinker<Q> {
    /// Asks, in place of any open question. The answer comes when the match has played `due`
    /// ticks, and on the next tick at the earliest.
    pub fn ask(&mut self, question: Q, due: Ticks) {
        *self = Self::with(Some((question, due)));
    }

    /// Drops the open question.
    pub fn cancel(&mut self) {
        *self = Self::default();
    }

    /// The open question.
    pub fn question(&self) -> Option<&Q> {
        self.asked.as_ref().map(|(question, _)| question)
    }

    /// The answer, once it has come. That closes the question.
    pub fn take_answer(&mut self) -> Option<Q::Answer> {
        self.answer.take().inspect(|_| self.asked = None)
    }

    #[cfg(test)]
    pub(crate) fn has_job(&self) -> bool {
        self.job.is_some()
    }

    fn with(asked: Option<(Q, Ticks)>) -> Self {
        Self {
            asked,
            job: None,
            answer: None,
        }
    }
}

impl<Q: Question> Default for Thinker<Q> {
    fn default() -> Self {
        Self::with(None)
    }
}

impl<Q: Question> Clone for Thinker<Q> {
    fn clone(&self) -> Self {
        Self::with(self.asked.clone())
    }
}

/// On a match: the slices of search that its ticks may still do. A question that needs more goes
/// unanswered. It bounds the thinking that someone else's file can ask for.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patience(pub u32);

impl Patience {
    fn spend(&mut self) -> bool {
        self.0.checked_sub(1).map(|left| self.0 = left).is_some()
    }
}

pub(crate) fn think<Q: Question>(
    mut thinkers: Query<(&mut Thinker<Q>, &InMatch)>,
    mut matches: Query<(&Elapsed, &Seats, &mut Clock, Option<&mut Patience>)>,
    impatient: Query<(), Or<(With<Inputs>, With<Predicted>)>>,
) {
    for (thinker, &InMatch(match_id)) in &mut thinkers {
        let Thinker {
            asked: Some((question, due)),
            job,
            answer: answer @ None,
        } = thinker.into_inner()
        else {
            continue;
        };
        let Ok((&Elapsed(now), seats, mut clock, mut patience)) = matches.get_mut(match_id) else {
            continue;
        };
        let waits = !(seats.iter().chain([&match_id])).any(|&it| impatient.contains(it));
        let is_due = now >= *due;

        if job.is_none() && clock.real_time && !(is_due && waits) {
            let running = waits.then(|| clock.awaited.hold_after((*due - now).0 - 1));
            let mut slice = question.clone().search();
            *job = Some(Job::start(move || {
                let _while_it_runs = &running;
                slice()
            }));
        }
        if is_due {
            *answer = match job {
                Some(job) if waits => job.finish(),
                Some(job) => job.poll(),
                None if patience.as_deref() == Some(&Patience(0)) => None,
                None => std::iter::repeat_with(question.clone().search())
                    .take_while(|_| patience.as_mut().is_none_or(|it| it.spend()))
                    .flatten()
                    .next(),
            };
        }
    }
}

/// Takes the place of threads, in a browser.
pub(crate) fn think_between_frames<Q: Question>(thinkers: Query<&Thinker<Q>>) {
    let start = Instant::now();
    let mut jobs: Vec<_> = thinkers.iter().filter_map(|it| it.job.as_ref()).collect();
    while !jobs.is_empty() && start.elapsed() < SHARE_OF_A_FRAME {
        jobs.retain(|job| job.advance());
    }
}
