//! The whole app but its renderer, with keys to press and words to read.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{WindowCloseRequested, WindowEvent};
use shell::{Opening, ShellPlugin};
use sim::{Catalogue, DataFolder, Elapsed, Games, Match, RealTimePlugin, Report, Seats, Snapshot};
use stage::StagePlugin;
use tempfile::TempDir;

pub(crate) fn games() -> Games {
    Games::new((
        pong::PongPlugin,
        arkanoid::ArkanoidPlugin,
        tetris::TetrisPlugin,
    ))
}

#[derive(Deref, DerefMut)]
pub(crate) struct Desk {
    #[deref]
    app: App,
    folder: Arc<TempDir>,
    frames_a_second: f64,
}

impl Desk {
    /// On the menu, with an empty data folder.
    pub(crate) fn new() -> Self {
        Self::open(Arc::new(tempfile::tempdir().unwrap()), |_| Opening::Menu)
    }

    /// At the first tick of a match, whose set-up is written as on the command line.
    pub(crate) fn playing(setup: &str) -> Self {
        Self::open(Arc::new(tempfile::tempdir().unwrap()), |catalogue| {
            let flags = clap::Command::new("play")
                .no_binary_name(true)
                .args(sim::setup_flags(catalogue))
                .get_matches_from(shlex::split(setup).unwrap());
            Opening::Match {
                setup: sim::setup_from_flags(catalogue, &flags, &["human", "rookie"]).unwrap(),
                seed: Some(1),
            }
        })
    }

    pub(crate) fn open(folder: Arc<TempDir>, opening: impl FnOnce(&Catalogue) -> Opening) -> Self {
        let mut app = App::new();
        let window = WindowPlugin {
            close_when_requested: false,
            ..default()
        };
        app.add_plugins((
            MinimalPlugins,
            StatesPlugin,
            InputPlugin,
            window,
            AssetPlugin::default(),
            StagePlugin,
            RealTimePlugin,
        ))
        .init_asset::<Mesh>()
        .init_asset::<Font>()
        .insert_resource(DataFolder(folder.path().into()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        // Searches then run within the tick, so that no test depends on the machine's speed.
        app.world_mut().remove_resource::<sim::RealTime>();
        games().add_to(&mut app);
        let opening = opening(app.world().resource());
        app.add_plugins(ShellPlugin {
            games: games(),
            opening,
        });
        let mut desk = Self {
            app,
            folder,
            frames_a_second: 0.0,
        };
        desk.frames(3);
        desk.set_frame_rate(60.0);
        desk
    }

    /// Closes the window, and starts the program again.
    pub(crate) fn restart(mut self) -> Self {
        self.world_mut().write_message(WindowCloseRequested {
            window: Entity::PLACEHOLDER,
        });
        self.frames(1);
        assert_eq!(self.should_exit(), Some(AppExit::Success));
        self.crash()
    }

    /// Starts the program again, with no warning to the old one.
    pub(crate) fn crash(self) -> Self {
        let Self { app, folder, .. } = self;
        drop(app);
        Self::open(folder, |_| Opening::Menu)
    }

    /// The data folder, once all is written.
    pub(crate) fn folder(&mut self) -> &Path {
        self.app
            .world_mut()
            .resource_mut::<storage::Writer>()
            .finish();
        self.folder.path()
    }

    pub(crate) fn set_frame_rate(&mut self, frames_a_second: f64) {
        self.frames_a_second = frames_a_second;
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            1.0 / frames_a_second,
        )));
    }

    pub(crate) fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.update());
    }

    pub(crate) fn wait(&mut self, seconds: f64) {
        self.frames((seconds * self.frames_a_second).round() as usize);
    }

    pub(crate) fn send(&mut self, event: impl Into<WindowEvent>) {
        self.world_mut().write_message(event.into());
    }

    /// Presses or releases a key, for the next frame to find.
    pub(crate) fn key(&mut self, key_code: KeyCode, down: bool) {
        self.type_key(key_code, down, None);
    }

    pub(crate) fn type_key(&mut self, key_code: KeyCode, down: bool, text: Option<&str>) {
        let state = if down {
            ButtonState::Pressed
        } else {
            ButtonState::Released
        };
        self.send(KeyboardInput {
            key_code,
            logical_key: Key::Dead(None),
            state,
            text: text.map(Into::into),
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
    }

    /// Taps each key, and gives the screen time to follow.
    pub(crate) fn tap(&mut self, keys: &[KeyCode]) {
        for &key in keys {
            self.key(key, true);
            self.key(key, false);
            self.frames(4);
        }
    }

    pub(crate) fn hold(&mut self, key: KeyCode, seconds: f64) {
        self.key(key, true);
        self.wait(seconds);
        self.key(key, false);
        self.frames(2);
    }

    /// Moves down to the row or button that begins with these words. Its ink is the ground's colour.
    pub(crate) fn focus(&mut self, label: &str) {
        let ways = [
            [KeyCode::ArrowDown; 25].as_slice(),
            &[KeyCode::ArrowLeft; 5],
            &[KeyCode::ArrowRight; 5],
        ]
        .concat();
        for key in ways {
            let mut texts = self.world_mut().query::<(&Text, &TextColor)>();
            if texts
                .iter(self.world())
                .any(|(text, ink)| text.starts_with(label) && ink.0 == stage::theme::GROUND)
            {
                return;
            }
            self.tap(&[key]);
        }
        panic!("no '{label}' to choose in: {}", self.words());
    }

    pub(crate) fn choose(&mut self, label: &str) {
        self.focus(label);
        self.tap(&[KeyCode::Enter]);
    }

    /// All the text of the interface.
    pub(crate) fn words(&mut self) -> String {
        let texts: Vec<_> = self
            .app
            .world_mut()
            .query::<&Text>()
            .iter(self.app.world())
            .map(|text| text.0.clone())
            .collect();
        texts.join(" | ")
    }

    #[track_caller]
    pub(crate) fn assert_shows(&mut self, words: &str) {
        assert!(
            self.words().contains(words),
            "no '{words}' in: {}",
            self.words()
        );
    }

    /// Waits for some words, for at most half an hour of play.
    pub(crate) fn wait_for(&mut self, words: &str) {
        self.set_frame_rate(8.0);
        for _ in 0..1800 {
            if !self.words().contains(words) {
                self.wait(1.0);
            }
        }
        self.set_frame_rate(60.0);
        self.assert_shows(words);
    }

    /// The only match.
    pub(crate) fn game(&mut self) -> Entity {
        self.app
            .world_mut()
            .query_filtered::<Entity, With<Match>>()
            .single(self.app.world())
            .unwrap()
    }

    pub(crate) fn report(&mut self) -> Report {
        let game = self.game();
        Report::of(self.world(), game).unwrap()
    }

    pub(crate) fn names(&mut self) -> Vec<String> {
        self.report()
            .seats
            .into_iter()
            .map(|seat| seat.name)
            .collect()
    }

    pub(crate) fn ticks(&mut self) -> u32 {
        let game = self.game();
        self.world().get::<Elapsed>(game).unwrap().0.0
    }

    /// How far up or right of the middle the paddle of a seat in Pong is.
    pub(crate) fn paddle(&mut self, seat: usize) -> f64 {
        let game = self.game();
        assert!(self.world().get::<Seats>(game).unwrap().len() > seat);
        let state = serde_json::to_value(Snapshot::take(self.world(), game).store()).unwrap();
        state["members"][seat]["position"][1].as_f64().unwrap()
    }
}
