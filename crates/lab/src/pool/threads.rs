//! Starts a run's workers, and puts their reports in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use sim::{Error, Report};

use super::conditions::Pool;
use super::match_list::MatchList;
use super::queue::Queue;
use super::worker::{self, Played};

impl Pool {
    /// Gives `take` each report in turn, with the index of its launch, until it breaks or the user
    /// interrupts. The order never depends on the threads, so stopping early favours no result.
    pub(crate) fn play(
        &self,
        list: MatchList,
        mut take: impl FnMut(usize, Report) -> Result<ControlFlow<()>, Error>,
    ) -> Result<(), Error> {
        let jobs = list.count().min(self.jobs as u64);
        let queue = &Queue::new(list.count(), jobs);
        let (sender, played) = mpsc::channel();
        thread::scope(|scope| {
            let _closing = queue.close_on_drop();
            for sender in std::iter::repeat_n(sender, jobs as usize) {
                let work = move || {
                    if let Err(error) = worker::work(self, list, queue, &sender) {
                        sender.send(Err(error)).ok();
                    }
                };
                thread::Builder::new()
                    .spawn_scoped(scope, work)
                    .map_err(|cause| Error::Failed(format!("cannot start {jobs} jobs: {cause}")))?;
            }
            deliver(list, queue, &played, |launch, report| {
                self.bar.inc(1);
                take(launch, report)
            })
        })
    }
}

fn deliver(
    list: MatchList,
    queue: &Queue,
    played: &Receiver<Played>,
    mut take: impl FnMut(usize, Report) -> Result<ControlFlow<()>, Error>,
) -> Result<(), Error> {
    let mut early = BTreeMap::new();
    let mut next = 0;
    for result in played {
        let (number, report) = result?;
        early.insert(number, report);
        while let Some(report) = early.remove(&next) {
            if take(list.launch(next), report)?.is_break() {
                return Ok(());
            }
            next += 1;
            queue.delivered(next);
        }
    }
    Ok(())
}
