//! Runs a replay's rethinker: on a thread, or in a browser between frames.

use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use sim::{Games, Plans, Seat, Ticks};

use super::rethinker::{Rethinker, Source};
use crate::playback::Playing;
use crate::recording::Index;

/// What a frame gives to rethinking where there are no threads.
const SHARE_OF_A_FRAME: Duration = Duration::from_millis(2);

/// The minds of one replay. Nothing is thought until they are asked for, or after it is dropped.
pub(crate) struct Recall {
    source: Arc<Source>,
    /// Wakes the rethinker, once there is one.
    bell: OnceLock<SyncSender<()>>,
}

/// The rethinkers of a browser.
#[derive(Default)]
pub(super) struct Rethinkers(Vec<(Rethinker, Receiver<()>)>);

impl Recall {
    pub(crate) fn new(games: &Games, playing: &Playing, index: &Index) -> Self {
        Self {
            source: Arc::new(Source::new(games, playing, index)),
            bell: OnceLock::new(),
        }
    }

    /// What a seat's bot had in mind after a tick. If that is not known yet, it soon will be.
    pub(super) fn plans(&self, world: &mut World, seat: Seat, now: Ticks) -> Option<Plans> {
        let mut shelf = self.source.shelf();
        let (has_moved, plans) = (shelf.want(now), shelf.plans(seat, now).cloned());
        drop(shelf);
        let bell = self.bell.get_or_init(|| start(world, self.source.clone()));
        if has_moved {
            bell.try_send(()).ok();
        }
        plans
    }
}

fn start(world: &mut World, source: Arc<Source>) -> SyncSender<()> {
    let (bell, rung) = mpsc::sync_channel(1);
    let begin = move || Rethinker::new(Arc::unwrap_or_clone(source));
    if let Some(mut here) = world.get_non_send_mut::<Rethinkers>() {
        here.0.extend(begin().map(|rethinker| (rethinker, rung)));
        return bell;
    }
    let think = move || {
        let mut rethinker = begin()?;
        while is_wanted(&rung) {
            if !rethinker.work() {
                rung.recv().ok()?;
            }
            // To a thread that draws the frame and wants this core.
            std::thread::yield_now();
        }
        Some(())
    };
    // Without a thread, the replay plays without its minds.
    let thread = std::thread::Builder::new().name("minds".into());
    thread.spawn(think).ok();
    bell
}

fn is_wanted(rung: &Receiver<()>) -> bool {
    rung.try_recv() != Err(TryRecvError::Disconnected)
}

pub(super) fn rethink_between_frames(mut here: NonSendMut<Rethinkers>) {
    let start = Instant::now();
    here.0.retain_mut(|(rethinker, rung)| {
        while rethinker.work() && start.elapsed() < SHARE_OF_A_FRAME {}
        is_wanted(rung)
    });
}
