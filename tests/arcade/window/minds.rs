//! Minds in plain words: in a match, as hints, and in replays.

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use serde_json::json;
use sim::{Clock, Hash, Plans, PlansOnShow, Seat, Seats, Snapshot, Ticks, run_ticks};
use stage::{Commentary, View};
use tape::{Recording, Replay, ReplayRunner, SeekableReplay};

use super::harness::{TestWindow, games};
use crate::files::{fixtures, pack, unpack};

impl TestWindow {
    /// All the text on canvases.
    fn canvas_lines(&mut self) -> Vec<String> {
        let mut texts = self.world_mut().query::<(&Text2d, &Visibility)>();
        let shown = (texts.iter(self.world())).filter(|(_, it)| **it != Visibility::Hidden);
        shown.map(|(text, _)| text.0.clone()).collect()
    }

    /// What the only view says for a seat.
    fn sentence(&mut self, seat: u8) -> Option<String> {
        let mut views = self.world_mut().query::<&Commentary>();
        let said = views.single(self.world()).unwrap().sentence(Seat(seat));
        said.map(|(words, _)| words.to_owned())
    }

    /// What a new view of a match, which stands still, says first for each of its seats.
    fn first_words(&mut self, game: Entity) -> [Option<String>; 2] {
        let view = self.world_mut().spawn(View { game, mind: true }).id();
        self.frames(1);
        let commentary = self.world().get::<Commentary>(view).unwrap();
        let words = [0, 1].map(|seat| Some(commentary.sentence(Seat(seat))?.0.to_owned()));
        self.world_mut().despawn(view);
        words
    }

    /// A match that stands still for a replay to be shown on, with a view of its minds.
    fn screen(&mut self, seekable: &SeekableReplay) -> Entity {
        let game = self.world_mut().spawn_empty().id();
        ReplayRunner::seek(self.world_mut(), seekable, Ticks(0), game);
        self.world_mut().get_mut::<Clock>(game).unwrap().paused = true;
        self.world_mut().spawn(View { game, mind: true });
        self.frames(1);
        game
    }

    /// Seeks, and waits for the thread that finds the minds of these seats.
    #[track_caller]
    fn recall(&mut self, seekable: &SeekableReplay, at: u32, game: Entity, seats: &[usize]) {
        ReplayRunner::seek(self.world_mut(), seekable, Ticks(at), game);
        for _ in 0..6000 {
            let (world, all) = (self.world(), Seats::of(self.world(), game));
            let has_plans =
                |&seat: &usize| world.get(all[seat]).is_some_and(|it| !Plans::is_empty(it));
            if seats.iter().all(has_plans) {
                return;
            }
            std::thread::sleep(Duration::from_millis(10));
            self.frames(1);
        }
        panic!("no minds at tick {at}");
    }
}

fn open(path: &Path) -> SeekableReplay {
    let replay = Replay::read(path).unwrap();
    ReplayRunner::new(&games()).open(&replay).unwrap().0
}

/// A window in which nothing moves.
fn paused() -> TestWindow {
    let mut app = TestWindow::playing("pong");
    app.tap(&[KeyCode::Escape]);
    app
}

#[test]
fn each_game_has_whole_sentences_and_a_legend_on_a_desktop_and_on_a_phone() {
    for (game, mark) in [
        ("pong", "Where it aims"),
        ("arkanoid", "Its shot"),
        ("tetris", "Its choice"),
    ] {
        let mut app = TestWindow::playing(&format!("{game} --seat skilled --seat skilled"));
        app.set_frame_rate(8.0);
        app.wait(5.0);
        for (width, height) in [(1280.0, 720.0), (390.0, 844.0)] {
            app.resize(width, height);
            let labels = app.canvas_lines();
            assert!(labels.contains(&mark.into()), "{labels:?}");
            for seat in [0, 1] {
                let sentence = app.sentence(seat).unwrap();
                let is_written = |word| {
                    labels
                        .iter()
                        .any(|line| line.split(' ').any(|it| it == word))
                };
                assert!(
                    sentence.split(' ').all(is_written),
                    "{sentence}: {labels:?}"
                );
            }
        }
        app.tap(&[KeyCode::Tab]);
        assert!(app.sentence(0).is_none() && !app.canvas_lines().contains(&mark.into()));
    }
}

#[test]
fn a_sentence_stands_for_a_real_second_however_fast_the_match_is() {
    let mut app = TestWindow::playing("pong --seat expert --seat expert");
    let game = app.match_id();
    app.world_mut().get_mut::<Clock>(game).unwrap().speed = 8.0;
    app.set_frame_rate(20.0);
    let frame = |_| {
        app.frames(1);
        app.sentence(0)
    };
    let said: Vec<_> = (0..200).map(frame).skip_while(Option::is_none).collect();
    let runs: Vec<_> = said.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    assert!(runs.len() >= 3, "{said:?}");
    assert!(
        runs[1..runs.len() - 1].iter().all(|&frames| frames >= 20),
        "{runs:?}"
    );
}

#[test]
fn a_frame_in_which_nothing_changed_lays_out_no_text() {
    let mut app = TestWindow::playing("tetris --seat skilled --seat skilled");
    app.set_frame_rate(8.0);
    app.wait(5.0);
    let game = app.match_id();
    app.world_mut().get_mut::<Clock>(game).unwrap().paused = true;
    app.wait(4.0);
    let stamps = |app: &mut TestWindow| -> Vec<_> {
        let mut texts = app.world_mut().query::<(Ref<Text2d>, Ref<TextFont>)>();
        (texts
            .iter(app.world())
            .map(|(text, font)| [text.last_changed(), font.last_changed()]))
        .collect()
    };
    let before = stamps(&mut app);
    app.frames(5);
    assert!(app.sentence(0).is_some());
    assert_eq!(stamps(&mut app), before);
}

#[test]
fn a_hint_is_worded_as_advice() {
    let mut app = TestWindow::playing("pong --seat human --seat rookie");
    app.set_frame_rate(8.0);
    app.tap(&[KeyCode::Enter, KeyCode::KeyH]);
    let mut verbs = Vec::new();
    for _ in 0..8 {
        app.wait(1.0);
        verbs.extend(
            app.sentence(0)
                .map(|it| it.split(' ').next().unwrap().to_owned()),
        );
    }
    assert!(
        verbs.len() > 4 && verbs.iter().all(|verb| !verb.ends_with("ing")),
        "{verbs:?}"
    );
}

#[test]
fn a_replay_says_what_its_bots_said_and_plays_to_the_same_hash() {
    const MOMENTS: [u32; 4] = [450, 1200, 1777, 2500];
    let mut app = paused();
    for game in ["pong", "arkanoid", "tetris"] {
        let mut headless = games().headless();
        let started = headless.start(&format!("{game} --seat skilled --seat casual"), 3);
        let live = Snapshot::take(headless.world(), started.unwrap()).spawn(app.world_mut());
        app.world_mut().get_mut::<Clock>(live).unwrap().paused = true;
        Recording::begin(app.world_mut(), live);
        let mut now = 0;
        let said = MOMENTS.map(|at| {
            run_ticks(
                app.world_mut(),
                live,
                Ticks(at - std::mem::replace(&mut now, at)),
            );
            (app.first_words(live), Hash::of(app.world(), live))
        });
        assert!(
            said.iter()
                .any(|(words, _)| words.iter().all(Option::is_some))
        );
        // At its last tick a replay is over, and nobody has anything to say.
        run_ticks(app.world_mut(), live, Ticks(10));
        let file = tempfile::NamedTempFile::new().unwrap();
        Replay::of(app.world(), live)
            .unwrap()
            .write(file.path())
            .unwrap();
        app.world_mut().despawn(live);

        let seekable = open(file.path());
        let shown = app.screen(&seekable);
        for (at, said) in MOMENTS.into_iter().zip(&said).rev() {
            app.recall(&seekable, at, shown, &[0, 1]);
            assert_eq!(
                &(app.first_words(shown), Hash::of(app.world(), shown)),
                said
            );
        }
        run_ticks(app.world_mut(), shown, Ticks(MOMENTS[3] - MOMENTS[0]));
        assert_eq!(Hash::of(app.world(), shown), said[3].1);

        seekable.play_on(app.world_mut(), shown);
        app.frames(1);
        let seat = Seats::of(app.world(), shown)[0];
        assert!(app.world().get::<Plans>(seat).is_none());
        app.world_mut().despawn(shown);
    }
}

#[test]
fn a_match_with_a_person_is_replayed_with_the_bots_mind_and_without_the_hints() {
    let mut app = TestWindow::playing("tetris --seat human --seat rookie");
    app.set_frame_rate(8.0);
    app.tap(&[KeyCode::Enter, KeyCode::KeyH]);
    app.wait(6.0);
    app.hold(KeyCode::Backspace, 0.5);
    app.wait(8.0);
    app.tap(&[KeyCode::Escape]);
    let (live, file) = (app.match_id(), tempfile::NamedTempFile::new().unwrap());
    let replay = Replay::of(app.world(), live).unwrap();
    assert!(replay.head.notes.rewound);
    replay.write(file.path()).unwrap();
    for seekable in [
        SeekableReplay::of(app.world(), live).unwrap(),
        open(file.path()),
    ] {
        let shown = app.screen(&seekable);
        app.recall(&seekable, 1300, shown, &[1]);
        assert_eq!(app.first_words(shown).map(|it| it.is_some()), [false, true]);
    }
}

#[test]
fn replays_of_the_first_format_show_their_minds() {
    let mut app = paused();
    for name in ["pong-versus", "arkanoid-race", "tetris-versus"] {
        let seekable = open(&fixtures().join(format!("replays/{name}.replay")));
        let shown = app.screen(&seekable);
        app.recall(&seekable, seekable.length().0 / 2, shown, &[0, 1]);
        assert!(app.first_words(shown).iter().any(Option::is_some), "{name}");
        app.world_mut().despawn(shown);
    }
}

#[test]
fn a_replay_thinks_only_while_a_view_shows_its_minds() {
    let mut app = paused();
    let seekable = open(&fixtures().join("replays/pong-versus.replay"));
    let game = app.world_mut().spawn_empty().id();
    ReplayRunner::seek(app.world_mut(), &seekable, Ticks(500), game);
    app.world_mut().spawn(View { game, mind: false });
    app.frames(3);
    let seat = Seats::of(app.world(), game)[0];
    assert!(app.world().get::<PlansOnShow>(game).is_none());
    assert!(app.world().get::<Plans>(seat).is_none());
}

/// Our Pong example against `rookie`, as the first version with drawings wrote it.
fn drawn_fixture() -> std::path::PathBuf {
    fixtures()
        .with_file_name("drawings")
        .join("pong-guest.replay")
}

/// The labels of the only view, once it is at a moment of a file.
fn labels_in(path: &Path, at: u32) -> Vec<String> {
    let (mut app, seekable) = (paused(), open(path));
    let game = app.match_id();
    let mut views = app.world_mut().query::<&mut View>();
    views.single_mut(app.world_mut()).unwrap().mind = true;
    ReplayRunner::seek(app.world_mut(), &seekable, Ticks(at), game);
    app.frames(3);
    app.canvas_lines()
}

#[test]
fn an_outside_bots_drawings_are_recorded_and_shown() {
    let mut app = games().headless_with(tape::TapePlugin);
    let guest = "--seat 'exec:python3 examples/paddle_bot.py' --seat rookie";
    let match_id = app.start(&format!("pong {guest}"), 1).unwrap();
    Recording::begin(app.world_mut(), match_id);
    app.finish(match_id, Ticks(600));
    let file = tempfile::NamedTempFile::new().unwrap();
    Replay::of(app.world(), match_id)
        .unwrap()
        .write(file.path())
        .unwrap();
    for path in [file.path(), &drawn_fixture()] {
        assert!(labels_in(path, 500).contains(&"mine".into()));
    }
}

#[test]
fn an_outside_bot_of_tetris_has_its_choice_in_its_replay() {
    let mut app = games().headless_with(tape::TapePlugin);
    let guest = "--mode endless --seat 'exec:python3 examples/tetris_bot.py'";
    let match_id = app.start(&format!("tetris {guest}"), 1).unwrap();
    Recording::begin(app.world_mut(), match_id);
    app.finish(match_id, Ticks(630));
    let state = Snapshot::take(app.world(), match_id);
    app.finish(match_id, Ticks(10));
    let (mut window, file) = (paused(), tempfile::NamedTempFile::new().unwrap());
    Replay::of(app.world(), match_id)
        .unwrap()
        .write(file.path())
        .unwrap();
    let live = state.spawn(window.world_mut());
    window.world_mut().get_mut::<Clock>(live).unwrap().paused = true;
    let said = window.first_words(live);

    let seekable = open(file.path());
    let shown = window.screen(&seekable);
    window.recall(&seekable, 630, shown, &[0]);
    assert!(
        said[0]
            .as_ref()
            .is_some_and(|it| !it.starts_with("Looking")),
        "{said:?}"
    );
    assert_eq!(window.first_words(shown), said);
}

#[test]
fn a_drawing_that_is_unsound_is_left_out_and_one_that_is_too_large_is_refused() {
    let with_drawing = |text: String| {
        let (mut lines, file) = (
            unpack(&drawn_fixture()).unwrap(),
            tempfile::NamedTempFile::new().unwrap(),
        );
        let sketch = json!({"lines": [], "labels": [{"at": [0, 0], "text": text}]});
        lines[3]["drawings"][0]["changes"] = json!([[1, sketch.to_string()]]);
        pack(file.path(), &lines);
        file
    };
    let shown = |text: &str| labels_in(with_drawing(text.into()).path(), 100);
    assert!(shown("<b>\n{}</b>").contains(&"<b>{}</b>".into()));
    assert!(
        !shown(&"long".repeat(21))
            .iter()
            .any(|it| it.starts_with("long"))
    );
    let refusal = Replay::read(with_drawing("x".repeat(100_000)).path()).err();
    assert!(refusal.unwrap().to_string().contains("drawings"));
}
