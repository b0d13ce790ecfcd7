//! Long searches that give the same answer at the same tick, inline or on another thread.

use std::sync::{Arc, Weak};

use bevy::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::job::Job;
use crate::{Clock, Elapsed, InMatch, Inputs, Seats, Ticks};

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

/// Exists where matches run in real time. Searches then run on other threads, and nothing may
/// make the tick wait.
#[derive(Resource, Default)]
pub struct RealTime;

/// The searches that a match of bots has to wait for, so that it stands still and the frame does
/// not: for each, the ticks that may pass first, and a token that lives as long as it runs.
#[derive(Debug, Default)]
pub(crate) struct Awaited(Vec<(u32, Weak<()>)>);

impl Awaited {
    /// Whether the match can take a tick, which is then counted.
    pub(crate) fn allows_tick(&mut self) -> bool {
        self.0.retain(|(_, running)| running.strong_count() > 0);
        let allowed = self.0.iter().all(|&(ticks, _)| ticks > 0);
        self.0
            .iter_mut()
            .for_each(|(ticks, _)| *ticks -= u32::from(allowed));
        allowed
    }
}

pub(crate) fn think<Q: Question>(
    real_time: Option<Res<RealTime>>,
    mut thinkers: Query<(&mut Thinker<Q>, &InMatch)>,
    mut matches: Query<(&Elapsed, &Seats, &mut Clock)>,
    people: Query<(), With<Inputs>>,
) {
    for (thinker, &InMatch(game)) in &mut thinkers {
        let Thinker {
            asked: Some((question, due)),
            job,
            answer: answer @ None,
        } = thinker.into_inner()
        else {
            continue;
        };
        let Ok((&Elapsed(now), seats, mut clock)) = matches.get_mut(game) else {
            continue;
        };
        let waits = !seats.iter().any(|&seat| people.contains(seat));
        let is_due = now >= *due;

        if job.is_none() && real_time.is_some() && !(is_due && waits) {
            let running = Arc::new(());
            if waits {
                let ticks_before = (*due - now).0 - 1;
                clock
                    .awaited
                    .0
                    .push((ticks_before, Arc::downgrade(&running)));
            }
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
                None => std::iter::repeat_with(question.clone().search())
                    .flatten()
                    .next(),
            };
        }
    }
}
