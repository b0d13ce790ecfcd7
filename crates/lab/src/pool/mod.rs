//! Plays many matches on several threads, and hands back their reports in order.

mod queue;
#[cfg(test)]
mod tests;
mod worker;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use sim::{Error, Games, Launch, Report, Ticks};

use queue::Queue;

/// The games to play. They go round the launches, and each round takes the next seed.
#[derive(Clone, Copy)]
pub(crate) struct Fixtures<'a> {
    pub(crate) launches: &'a [Launch],
    pub(crate) first_seed: u64,
    pub(crate) rounds: u64,
}

impl Fixtures<'_> {
    pub(crate) fn count(&self) -> u64 {
        self.rounds * self.launches.len() as u64
    }

    /// The index of a game's launch.
    fn launch(&self, game: u64) -> usize {
        (game % self.launches.len() as u64) as usize
    }

    fn seed(&self, game: u64) -> u64 {
        self.first_seed
            .wrapping_add(game / self.launches.len() as u64)
    }
}

/// How matches are played.
#[derive(Clone)]
pub(crate) struct Pool {
    pub(crate) games: Games,
    /// Threads, each with a world of its own.
    pub(crate) jobs: usize,
    /// The game time at which a match is stopped.
    pub(crate) limit: Ticks,
    /// The folder for each match's replay.
    pub(crate) record: Option<PathBuf>,
}

/// A game's number, and how it went.
type Played = Result<(u64, Report), Error>;

impl Pool {
    pub(crate) fn new(games: Games, jobs: usize, limit: Ticks) -> Self {
        Self {
            games,
            jobs,
            limit,
            record: None,
        }
    }

    /// Gives `take` each report in turn, with the index of its launch, until it breaks or the user
    /// interrupts. The order never depends on the threads, so stopping early favours no result.
    pub(crate) fn play(
        &self,
        fixtures: Fixtures,
        take: impl FnMut(usize, Report) -> Result<ControlFlow<()>, Error>,
    ) -> Result<(), Error> {
        let jobs = fixtures.count().min(self.jobs as u64);
        let queue = &Queue::new(fixtures.count(), jobs);
        let (sender, played) = mpsc::channel();
        thread::scope(|scope| {
            let _closing = queue.close_on_drop();
            for sender in std::iter::repeat_n(sender, jobs as usize) {
                let work = move || {
                    if let Err(error) = worker::work(self, fixtures, queue, &sender) {
                        sender.send(Err(error)).ok();
                    }
                };
                thread::Builder::new()
                    .spawn_scoped(scope, work)
                    .map_err(|cause| Error::Failed(format!("cannot start {jobs} jobs: {cause}")))?;
            }
            deliver(fixtures, queue, &played, take)
        })
    }
}

fn deliver(
    fixtures: Fixtures,
    queue: &Queue,
    played: &Receiver<Played>,
    mut take: impl FnMut(usize, Report) -> Result<ControlFlow<()>, Error>,
) -> Result<(), Error> {
    let mut early = BTreeMap::new();
    let mut next = 0;
    for result in played {
        let (game, report) = result?;
        early.insert(game, report);
        while let Some(report) = early.remove(&next) {
            if take(fixtures.launch(next), report)?.is_break() {
                return Ok(());
            }
            next += 1;
            queue.delivered(next);
        }
    }
    Ok(())
}
