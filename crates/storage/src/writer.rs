//! Writes files in the background.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use bevy::prelude::*;

use crate::Error;

type Job = Box<dyn FnOnce() -> Result<(), Error> + Send>;

/// Writes files in order on a thread of its own, so that no frame waits for a disk. Dropping it
/// finishes them. A browser has no threads, and writes at once.
#[derive(Resource, Default)]
pub struct Writer {
    worker: Option<(Sender<Job>, JoinHandle<()>)>,
    failures: Failures,
}

impl Writer {
    /// Does `job` after those that came before it.
    pub fn write(&mut self, job: impl FnOnce() -> Result<(), Error> + Send + 'static) {
        if cfg!(target_family = "wasm") {
            return self.failures.note(job());
        }
        let failures = self.failures.clone();
        let (jobs, _) = self.worker.get_or_insert_with(|| {
            let (jobs, queue) = mpsc::channel::<Job>();
            let work = move || queue.into_iter().for_each(|job| failures.note(job()));
            (jobs, thread::spawn(work))
        });
        jobs.send(Box::new(job)).ok();
    }

    /// Waits until all is written.
    pub fn finish(&mut self) {
        if let Some((jobs, thread)) = self.worker.take() {
            drop(jobs);
            thread.join().ok();
        }
    }

    /// What has gone wrong since the last call.
    pub fn failures(&self) -> Vec<Error> {
        std::mem::take(&mut self.failures.lock())
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.finish();
        for failure in self.failures() {
            writeln!(io::stderr(), "arcade: {failure}").ok();
        }
    }
}

/// Shared with the thread.
#[derive(Clone, Default)]
struct Failures(Arc<Mutex<Vec<Error>>>);

impl Failures {
    fn note(&self, result: Result<(), Error>) {
        self.lock().extend(result.err());
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Error>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
