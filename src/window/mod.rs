//! Opens the window, or says what the machine lacks.

#[cfg(any(target_family = "wasm", test))]
pub(crate) mod link;
mod opening;

use std::io::{self, Write};
use std::panic::{self, PanicHookInfo};

use bevy::app::Plugins;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::WindowResizeConstraints;
use shell::{Opening, ShellPlugin};
use sim::{Error, Games, RealTimePlugin};
use stage::StagePlugin;

const NO_DISPLAY: &str = "there is no display to open a window on.\nRun it on a desktop, or play without a window: arcade match pong --seat master --seat expert";
const NO_DRIVER: &str = "there is no graphics driver.\nOn Debian or Ubuntu: sudo apt install mesa-vulkan-drivers libvulkan1";
const NO_LIBRARY: &str = "a library for the window is missing.\nOn Debian or Ubuntu: sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6";

/// A small phone's shorter side. A page has to take what it is given.
const LEAST_SIZE: Vec2 = match cfg!(target_family = "wasm") {
    true => Vec2::ONE,
    false => Vec2::splat(360.0),
};

/// Words of the panics with which Bevy and its libraries report these, since they return no error.
const CURES: [(&str, &str); 5] = [
    ("could not be loaded", NO_LIBRARY),
    ("LibraryOpenError", NO_LIBRARY),
    ("Failed to build event loop", NO_DISPLAY),
    ("Unable to find a GPU", NO_DRIVER),
    ("Failed to create wgpu surface", NO_DRIVER),
];

#[cfg(not(target_family = "wasm"))]
pub(crate) fn open_menu(games: &Games) -> Result<(), Error> {
    open(games, Opening::Menu, ())
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn open_match(
    games: &Games,
    flags: &clap::ArgMatches,
    plays: bool,
) -> Result<(), Error> {
    open(
        games,
        opening::of_match(games.headless(), flags, plays)?,
        (),
    )
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn open_screen(
    games: &Games,
    name: &'static str,
    file: Option<std::path::PathBuf>,
) -> Result<(), Error> {
    open(games, Opening::Screen { name, file }, ())
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn open_tournament(games: &Games, asked: sim::WatchTournament) -> Result<(), Error> {
    open(games, Opening::Menu, shell::TournamentPlugin(asked))
}

/// A host's link and each result go to standard output.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn open_room(games: &Games, asked: net::commands::Asked) -> Result<(), Error> {
    let client = net::Client::new(games.headless().world(), games, asked.visit.clone())?;
    let (is_host, json) = (asked.visit.setup().is_some(), asked.json);
    let print = move |news: &net::News| match news {
        net::News::Entered(link) if is_host => _ = writeln!(io::stdout(), "{link}"),
        net::News::Ended(replay) => _ = lab::print_report(&replay.head.report, json),
        _ => {}
    };
    open_with(games, Opening::Menu, |app| {
        shell::start_in_room(app, client, &asked.visit, print)
    })
}

pub(crate) fn open<M>(games: &Games, opening: Opening, more: impl Plugins<M>) -> Result<(), Error> {
    open_with(games, opening, |app| _ = app.add_plugins(more))
}

pub(crate) fn open_with(
    games: &Games,
    opening: Opening,
    more: impl FnOnce(&mut App),
) -> Result<(), Error> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        explain(panic);
        usual(panic);
    }));
    let window = Window {
        title: "Arcade".into(),
        name: Some("arcade".into()),
        resize_constraints: WindowResizeConstraints {
            min_width: LEAST_SIZE.x,
            min_height: LEAST_SIZE.y,
            ..default()
        },
        fit_canvas_to_parent: true,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "wgpu=off,naga=off".into(),
            ..default()
        });
    // Drawing on a thread of its own would show each key a frame later, to save a millisecond.
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
    let mut app = App::new();
    // Finding the few transforms that have not moved takes longer than moving them all.
    app.add_plugins((plugins, StagePlugin, RealTimePlugin))
        .insert_resource(StaticTransformOptimizations::Disabled);
    games.add_to(&mut app);
    let games = games.clone();
    more(&mut app);
    app.add_plugins(ShellPlugin { games, opening });
    run_on_one_thread(app.world_mut());
    if let Some(renderer) = app.get_sub_app_mut(bevy::render::RenderApp) {
        run_on_one_thread(renderer.world_mut());
    }
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(code) if code.get() == 130 => Ok(()),
        AppExit::Error(_) => Err(Error::Failed("the window closed after an error".into())),
    }
}

/// A frame's systems are so small that handing them to other threads takes longer than running them.
fn run_on_one_thread(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

/// Ends the program with the cure, if the panic is one that has one.
fn explain(panic: &PanicHookInfo) {
    let words = panic.payload_as_str().unwrap_or_default();
    if let Some((_, cure)) = CURES.iter().find(|(symptom, _)| words.contains(symptom)) {
        writeln!(io::stderr(), "arcade: {cure}").ok();
        std::process::exit(1);
    }
}
