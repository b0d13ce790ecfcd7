//! Work that is done a slice at a time: on another thread, or in a browser between frames.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::tasks::AsyncComputeTaskPool;
use bevy::tasks::futures_lite::future::yield_now;

/// Work in the background. Dropping it stops the work.
pub struct Job<T>(Arc<Progress<T>>);

struct Progress<T> {
    slice: Mutex<Option<Box<dyn FnMut() -> Option<T> + Send>>>,
    /// Apart from the slice, so that looking at it never waits for one.
    result: Mutex<Option<T>>,
}

impl<T> Progress<T> {
    fn advance(&self) -> bool {
        let mut slice = lock(&self.slice);
        if let Some(result) = slice.as_mut().and_then(|slice| slice()) {
            *lock(&self.result) = Some(result);
            *slice = None;
        }
        slice.is_some()
    }
}

impl<T: Send + 'static> Job<T> {
    /// Calls `slice` until it gives the result, and then drops it. In a browser, which has no
    /// threads, that is left to [`Self::advance`].
    pub fn start(slice: impl FnMut() -> Option<T> + Send + 'static) -> Self {
        let progress = Arc::new(Progress {
            slice: Mutex::new(Some(Box::new(slice))),
            result: Mutex::new(None),
        });
        if !cfg!(target_family = "wasm") {
            let wanted = Arc::downgrade(&progress);
            let work = move || wanted.upgrade().is_some_and(|progress| progress.advance());
            let task = async move {
                while work() {
                    // First to a thread that draws the frame and wants this core, then to other jobs.
                    std::thread::yield_now();
                    yield_now().await;
                }
            };
            AsyncComputeTaskPool::get().spawn(task).detach();
        }
        Self(progress)
    }

    /// Does one slice here, and says whether any is left.
    pub fn advance(&self) -> bool {
        self.0.advance()
    }

    /// The result, if it is ready.
    pub fn poll(&self) -> Option<T> {
        lock(&self.0.result).take()
    }

    /// The same, after working on it for a `share` of this frame where no thread does.
    pub fn poll_after(&self, share: Duration) -> Option<T> {
        let start = Instant::now();
        while cfg!(target_family = "wasm") && self.advance() && start.elapsed() < share {}
        self.poll()
    }

    /// Does what is left of it here.
    pub(crate) fn finish(&self) -> Option<T> {
        while self.advance() {}
        self.poll()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
