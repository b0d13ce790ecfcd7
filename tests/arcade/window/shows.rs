//! Watch, the chances, and highlights.

use bevy::prelude::KeyCode::*;
use bevy::prelude::*;
use sim::{Clock, Match};
use tape::Recording;

use super::harness::TestWindow;
use super::layouts::assert_fits;

impl TestWindow {
    /// All the text on canvases.
    pub(crate) fn labels(&mut self) -> String {
        let mut texts = self.world_mut().query::<(&Text2d, &InheritedVisibility)>();
        let shown = texts.iter(self.world()).filter(|it| it.1.get());
        (shown.map(|it| it.0.0.clone()).collect::<Vec<_>>()).join(" | ")
    }

    pub(crate) fn match_count(&mut self) -> usize {
        self.world_mut().query::<&Match>().iter(self.world()).len()
    }

    #[cfg(target_os = "linux")]
    pub(crate) fn assert_level_for_an_hour(&mut self) {
        self.set_frame_rate(8.0);
        let mut most_in_ten_minutes = || {
            let readings = (0..600).map(|_| {
                self.wait(1.0);
                let pages = std::fs::read_to_string("/proc/self/statm").unwrap();
                let megabytes = pages.split(' ').nth(1).unwrap().parse::<usize>().unwrap() / 256;
                (self.world().entity_count() as usize, megabytes)
            });
            readings.fold((0, 0), |most, now| (now.0.max(most.0), now.1.max(most.1)))
        };
        let readings = [(); 6].map(|()| most_in_ten_minutes());
        println!("entities and MB: {readings:?}");
        assert!(readings[5].0 < readings[0].0 + 30 && readings[5].1 < readings[0].1 + 10);
    }

    /// Runs frames of an eighth of a second until something holds.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, holds: impl std::ops::Fn(&mut Self) -> bool) {
        self.set_frame_rate(8.0);
        let has_come = (0..20_000).any(|_| holds(self) || (self.update(), false).1);
        assert!(has_come, "it never came: {}", self.words());
        self.set_frame_rate(60.0);
    }
}

fn watch_pong() -> TestWindow {
    let mut app = TestWindow::new();
    app.focus("Pong");
    app.choose("Watch");
    app
}

#[test]
fn a_show_is_introduced_replays_its_best_moment_and_goes_on_to_another_pair() {
    let mut app = watch_pong();
    app.assert_shows("VS");
    let first = app.names();
    app.wait(5.0);
    assert_eq!(app.ticks(), 0);
    app.wait(2.0);
    assert!(app.ticks() > 0 && !app.words().contains("VS"));

    app.tap(&[Equal; 5]);
    app.wait_until(|app| app.labels().contains("Replay · "));
    let mut encores = app
        .world_mut()
        .query_filtered::<&Clock, Without<Recording>>();
    assert!(encores.single(app.world()).unwrap().speed < 0.5);
    app.wait_for("Next pair in");
    app.assert_shows("Chances of winning");
    app.wait_for("VS");
    assert!(app.names().iter().all(|name| !first.contains(name)));
    for folder in ["replays", "saves"] {
        assert!(sim::files::list(&app.folder().join(folder)).is_empty());
    }
}

#[test]
fn a_key_skips_each_wait_of_a_show_and_holds_its_result() {
    let mut app = watch_pong();
    for (width, height) in [(390.0, 844.0), (844.0, 390.0)] {
        app.resize(width, height);
        app.tap(&[Escape]);
        app.choose("Menu");
        app.choose("Watch");
        assert_fits(&mut app);
    }
    app.tap(&[Enter]);
    app.tap(&[Equal; 5]);
    app.wait_until(|app| app.match_count() == 2);
    app.tap(&[Enter, ArrowDown]);
    app.wait(10.0);
    app.choose("Highlights");
    app.assert_shows("Whole match");
    assert_eq!(sim::files::list(&app.folder().join("replays")).len(), 1);
}

#[test]
fn the_chances_are_shown_to_a_watcher_and_to_a_player_who_asks() {
    let mut app = TestWindow::playing("pong --seat rookie --seat master");
    app.wait(1.0);
    assert!(app.labels().contains("99% Master"));
    app.tap(&[KeyT]);
    assert!(!app.labels().contains('%'));
    app.tap(&[Escape]);
    app.choose("Chances");
    assert!(app.labels().contains("99% Master"));
}

#[test]
fn a_replay_plays_as_its_highlights_alone_each_with_its_label() {
    let mut app = TestWindow::playing("pong --seat skilled --seat skilled --goal 7");
    app.tap(&[Equal; 5]);
    app.wait_for("Rematch");
    let (ended, length) = (app.match_id(), app.ticks());
    let moments = coach::highlights(app.world().get::<Recording>(ended).unwrap());
    assert!(moments.len() > 1);
    app.choose("Highlights");
    let started = app.world().resource::<Time>().elapsed_secs();
    for moment in &moments {
        app.wait_until(|app| app.ticks() >= moment.at.0 - 20);
        assert!(app.labels().contains(&moment.label), "{}", app.labels());
    }
    app.wait_until(|app| app.ticks() == length);
    let taken = app.world().resource::<Time>().elapsed_secs() - started;
    let shown: f32 = moments
        .iter()
        .map(|it| (it.at - it.from).seconds() + 1.5)
        .sum();
    assert!(taken < shown && shown < sim::Ticks(length).seconds());
}

#[test]
#[ignore = "takes some minutes"]
#[cfg(target_os = "linux")]
fn an_hour_of_shows_leaves_entities_and_memory_level() {
    for game in ["Pong", "Arkanoid", "Tetris"] {
        let mut app = TestWindow::new();
        app.focus(game);
        app.choose("Watch");
        app.assert_level_for_an_hour();
    }
}
