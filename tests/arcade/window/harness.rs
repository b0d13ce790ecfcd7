//! The whole app but its renderer, with keys to press, pointers to move and words to read.

use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use bevy::camera::RenderTargetInfo;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::input_focus::{InputDispatchPlugin, InputFocus, InputFocusPlugin};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy::ui::UiGlobalTransform;
use bevy::ui_widgets::{Button, UiWidgetsPlugins};
use bevy::window::{PrimaryWindow, WindowCloseRequested, WindowEvent};
use serde_json::{Value, json};
use shell::{Opening, ShellPlugin};
use sim::{Catalogue, DataFolder, Elapsed, Games, Match, RealTimePlugin, Report, Seats, Snapshot};
use stage::StagePlugin;
use storage::Writer;
use tempfile::TempDir;

pub(crate) fn games() -> Games {
    Games::new((
        pong::PongPlugin,
        arkanoid::ArkanoidPlugin,
        tetris::TetrisPlugin,
    ))
}

#[derive(Deref, DerefMut)]
pub(crate) struct TestWindow {
    #[deref]
    app: App,
    folder: Arc<TempDir>,
    frames_a_second: f64,
}

impl TestWindow {
    /// On the menu, with an empty data folder.
    pub(crate) fn newcomer() -> Self {
        Self::open(Arc::new(tempfile::tempdir().unwrap()), |_| Opening::Menu)
    }

    /// On the menu, for someone who has been shown how to play and has done nothing else.
    pub(crate) fn new() -> Self {
        Self::open(folder_with(json!({})), |_| Opening::Menu)
    }

    /// At the first tick of a match, whose set-up is written as on the command line.
    pub(crate) fn playing(setup: &str) -> Self {
        Self::playing_in(folder_with(json!({})), setup)
    }

    pub(crate) fn playing_in(folder: Arc<TempDir>, setup: &str) -> Self {
        Self::open(folder, |catalogue| {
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
        Self::with_games(games(), folder, opening)
    }

    pub(crate) fn with_games(
        games: Games,
        folder: Arc<TempDir>,
        opening: impl FnOnce(&Catalogue) -> Opening,
    ) -> Self {
        Self::with_plugin(games, folder, opening, |_: &mut App| ())
    }

    pub(crate) fn with_plugin(
        games: Games,
        folder: Arc<TempDir>,
        opening: impl FnOnce(&Catalogue) -> Opening,
        more: impl Plugin,
    ) -> Self {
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
            (
                bevy::a11y::AccessibilityPlugin,
                bevy::camera::visibility::VisibilityPlugin,
            ),
            (bevy::text::TextPlugin, bevy::ui::UiPlugin),
            (InputFocusPlugin, InputDispatchPlugin),
            (DefaultPickingPlugins, UiWidgetsPlugins),
            StagePlugin,
            RealTimePlugin,
        ))
        .init_asset::<Mesh>()
        .init_asset::<bevy::mesh::skinning::SkinnedMeshInverseBindposes>()
        .init_asset::<Image>()
        .init_asset::<TextureAtlasLayout>()
        .init_resource::<bevy::clipboard::Clipboard>()
        .add_systems(PreUpdate, aim_camera)
        .insert_resource(DataFolder(folder.path().into()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        // Searches then run within the tick, so that no test depends on the machine's speed.
        app.world_mut().remove_resource::<sim::RealTime>();
        games.add_to(&mut app);
        let opening = opening(app.world().resource());
        app.add_plugins((more, ShellPlugin { games, opening }));
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        let mut app = Self {
            app,
            folder,
            frames_a_second: 0.0,
        };
        app.frames(3);
        app.set_frame_rate(60.0);
        app
    }

    /// A second copy of the program, on the same data folder.
    pub(crate) fn another(&mut self) -> Self {
        self.folder();
        Self::open(self.folder.clone(), |_| Opening::Menu)
    }

    pub(crate) fn close(&mut self) {
        self.world_mut().write_message(WindowCloseRequested {
            window: Entity::PLACEHOLDER,
        });
        self.frames(1);
    }

    /// Closes the window, and starts the program again.
    pub(crate) fn restart(mut self) -> Self {
        self.close();
        assert_eq!(self.should_exit(), Some(AppExit::Success));
        self.crash()
    }

    /// Starts the program again on the data folder as it stands. Nothing more of the old one runs,
    /// and what it had not yet written is lost.
    pub(crate) fn crash(mut self) -> Self {
        std::mem::forget(self.world_mut().remove_resource::<Writer>());
        Self::open(copy_of(self.folder.path()), |_| Opening::Menu)
    }

    /// Gives the disk the time that it would have had, since a test's seconds pass in an instant.
    /// From then on it hangs.
    pub(crate) fn hang_disk(&mut self) {
        let (reached, has_reached) = mpsc::channel();
        self.world_mut().resource_mut::<Writer>().write(move || {
            reached.send(()).ok();
            loop {
                std::thread::park();
            }
        });
        has_reached
            .recv_timeout(Duration::from_secs(100))
            .expect("the writer works unasked");
    }

    /// The data folder, once all is written.
    pub(crate) fn folder(&mut self) -> &Path {
        self.app.world_mut().resource_mut::<Writer>().finish();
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
        let event = event.into();
        match event.clone() {
            WindowEvent::KeyboardInput(key) => _ = self.world_mut().write_message(key),
            WindowEvent::TouchInput(touch) => _ = self.world_mut().write_message(touch),
            WindowEvent::AppLifecycle(change) => _ = self.world_mut().write_message(change),
            _ => {}
        }
        self.world_mut().write_message(event);
    }

    pub(crate) fn window(&mut self) -> Entity {
        let mut windows = self
            .world_mut()
            .query_filtered::<Entity, With<PrimaryWindow>>();
        windows.single(self.world()).unwrap()
    }

    pub(crate) fn resize(&mut self, width: f32, height: f32) {
        let window = self.window();
        let mut window = self.world_mut().get_mut::<Window>(window).unwrap();
        window.resolution.set(width, height);
        self.frames(4);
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
            logical_key: text.map_or(Key::Dead(None), |text| Key::Character(text.into())),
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

    /// The label of what has the focus.
    pub(crate) fn focused(&self) -> String {
        let focus = self.world().resource::<InputFocus>().get();
        focus
            .and_then(|it| self.world().get::<Name>(it))
            .map_or(String::new(), Name::to_string)
    }

    /// Goes by the arrow keys to the nearest card, row or button that begins with these words.
    #[track_caller]
    pub(crate) fn focus(&mut self, label: &str) {
        use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp};
        let mut last = ArrowLeft;
        for _ in 0..60 {
            let Some(way) = self.way_to(label) else { break };
            last = match way {
                Vec2::ZERO => return,
                _ if way.y > 20.0 && last != ArrowUp => ArrowDown,
                _ if way.y < -20.0 && last != ArrowDown => ArrowUp,
                _ if way.x > 0.0 => ArrowRight,
                _ => ArrowLeft,
            };
            self.tap(&[last]);
        }
        panic!("no '{label}' to choose in: {}", self.words());
    }

    /// From the focus to that part of its own page.
    fn way_to(&mut self, label: &str) -> Option<Vec2> {
        let mut parts = (self.world_mut()).query_filtered::<(Entity, &Name), With<Button>>();
        let (world, focus) = (self.world(), self.world().resource::<InputFocus>().get()?);
        let page = |node| {
            let above = std::iter::successors(Some(node), |&it| Some(world.get::<ChildOf>(it)?.0));
            above.collect::<Vec<_>>().into_iter().nth_back(2)
        };
        let place = |node| world.get::<UiGlobalTransform>(node).unwrap().translation;
        (parts.iter(world))
            .filter(|&(part, name)| name.starts_with(label) && page(part) == page(focus))
            .map(|(part, name)| (name.as_str() != label, place(part) - place(focus)))
            .min_by_key(|&(is_longer, way)| (is_longer, (way.x.abs() + way.y.abs() / 4.0) as u32))
            .map(|(_, way)| way)
    }

    /// Goes from the menu to a game's set-up.
    pub(crate) fn set_up(&mut self, title: &str) {
        self.focus(title);
        self.choose("Play");
    }

    /// What is stored of a player.
    pub(crate) fn stored(&mut self, name: &str) -> Value {
        let players = std::fs::read(self.folder().join("players.json")).unwrap();
        serde_json::from_slice::<Value>(&players).unwrap()["people"][name].take()
    }

    pub(crate) fn type_name(&mut self, name: &str) {
        for letter in name.chars() {
            self.type_key(KeyCode::KeyQ, true, Some(&letter.to_string()));
        }
        self.frames(2);
        self.tap(&[KeyCode::Enter]);
    }

    #[track_caller]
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
    pub(crate) fn match_id(&mut self) -> Entity {
        self.app
            .world_mut()
            .query_filtered::<Entity, With<Match>>()
            .single(self.app.world())
            .unwrap()
    }

    pub(crate) fn report(&mut self) -> Report {
        let game = self.match_id();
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
        let game = self.match_id();
        self.world().get::<Elapsed>(game).unwrap().0.0
    }

    /// How far up or right of the middle the paddle of a seat in Pong is.
    pub(crate) fn paddle(&mut self, seat: usize) -> f64 {
        let game = self.match_id();
        assert!(self.world().get::<Seats>(game).unwrap().len() > seat);
        let state = serde_json::to_value(Snapshot::take(self.world(), game).store()).unwrap();
        state["members"][seat]["position"][1].as_f64().unwrap()
    }
}

/// What the renderer would tell the camera of its window.
fn aim_camera(window: Single<&Window>, mut camera: Single<&mut Camera>) {
    camera.computed.target_info = Some(RenderTargetInfo {
        physical_size: window.physical_size(),
        scale_factor: window.scale_factor(),
    });
}

/// A data folder whose player, who has no name, has these fields and knows how to play.
pub(crate) fn folder_with(mut person: Value) -> Arc<TempDir> {
    person["introduced"] = json!(["pong", "arkanoid", "tetris"]);
    let (folder, players) = (
        tempfile::tempdir().unwrap(),
        json!({"version": 3, "people": {"": person}}),
    );
    std::fs::write(folder.path().join("players.json"), players.to_string()).unwrap();
    Arc::new(folder)
}

/// A new data folder, with the files of another.
pub(crate) fn copy_of(folder: &Path) -> Arc<TempDir> {
    fn copy(from: &Path, to: &Path) {
        std::fs::create_dir_all(to).unwrap();
        for entry in std::fs::read_dir(from).unwrap().flatten() {
            match entry.path().is_dir() {
                true => copy(&entry.path(), &to.join(entry.file_name())),
                false => _ = std::fs::copy(entry.path(), to.join(entry.file_name())),
            }
        }
    }
    let new = tempfile::tempdir().unwrap();
    copy(folder, new.path());
    Arc::new(new)
}
