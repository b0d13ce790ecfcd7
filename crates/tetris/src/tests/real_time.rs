//! Searches in real time. Frames are counted, and a search ends when the test lets it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use bevy::time::{TimePlugin, TimeUpdateStrategy};
use serde::{Deserialize, Serialize};
use sim::{AddGame, Elapsed, Question, RealTimePlugin, Thinker};

use super::*;
use crate::rules::Tetris;

const DUE: Ticks = Ticks(30);

/// A search that goes on until it is let go.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Late(#[serde(skip)] Arc<AtomicBool>);

impl Question for Late {
    type Answer = ();

    fn search(self) -> impl FnMut() -> Option<()> + Send + 'static {
        let frames = thread::current().id();
        move || {
            let here = thread::current().id();
            assert_ne!(here, frames, "a frame waited for the search");
            thread::sleep(Duration::from_millis(1));
            self.0.load(Ordering::Relaxed).then_some(())
        }
    }
}

impl TestMatch {
    /// A match in which each frame is worth one tick.
    fn in_real_time(setup: &str) -> Self {
        let plugin = |app: &mut App| {
            let frame = Duration::from_secs(1) / sim::TICKS_PER_SECOND;
            app.add_plugins((TaskPoolPlugin::default(), TimePlugin, RealTimePlugin))
                .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
            app.game::<Tetris>().thinker::<Late>("late");
        };
        let mut app = Games::new(TetrisPlugin).headless_with(plugin);
        // The first frame has no length.
        app.update();
        let match_id = app.start(&format!("tetris {setup}"), 1).unwrap();
        Self { app, match_id }
    }

    /// Has the second seat ask a question, and gives what lets it be answered.
    fn ask_late(&mut self) -> Arc<AtomicBool> {
        let (mut thinker, question, seat) = (Thinker::default(), Late::default(), self.seat(1));
        thinker.ask(question.clone(), DUE);
        self.app.world_mut().entity_mut(seat).insert(thinker);
        question.0
    }

    fn now(&self) -> Ticks {
        self.app.world().get::<Elapsed>(self.match_id).unwrap().0
    }

    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
    }

    /// The tick at which the late answer comes.
    fn await_answer(&mut self) -> Ticks {
        while self.of::<Thinker<Late>>(1).take_answer().is_none() {
            thread::sleep(Duration::from_millis(1));
            self.frames(1);
        }
        self.now()
    }
}

#[test]
fn with_a_person_seated_the_match_never_waits_for_a_late_search() {
    let mut played = TestMatch::in_real_time("--seat human --seat rookie");
    let let_go = played.ask_late();
    played.frames(100);
    assert_eq!(played.now(), Ticks(100));
    let_go.store(true, Ordering::Relaxed);
    assert!(played.await_answer() > Ticks(100));
}

#[test]
fn between_bots_the_match_waits_for_a_late_search_and_the_frames_go_on() {
    let mut played = TestMatch::in_real_time("--seat rookie --seat rookie");
    let let_go = played.ask_late();
    played.frames(100);
    assert_eq!(played.now(), DUE - Ticks(1));
    let_go.store(true, Ordering::Relaxed);
    assert_eq!(played.await_answer(), DUE);
}

#[test]
fn between_bots_a_seed_plays_the_same_on_threads_as_inline() {
    let setup = "--seat expert --seat skilled";
    let mut played = TestMatch::in_real_time(setup);
    while played.now() < Ticks::from_seconds(10.0) {
        played.frames(1);
    }
    let report = Report::of(played.app.world(), played.match_id).unwrap();
    assert!(report.seats[0].stats["pieces"] > 10);
    assert_eq!(report, TestMatch::start(setup).finish(10.0));
}
