//! The program in a browser, where a link stands for the command line.

use bevy::prelude::*;
use shell::Opening;
use sim::{Error, Games, Outcome, Report};
use web_sys::{UrlSearchParams, console};

use crate::window::{self, opening};

/// The flags that a link may give: `?game=pong&seat=human&seat=master&seed=7`.
const FLAGS: [&str; 5] = ["seat", "mode", "seed", "goal", "level"];

pub(crate) fn run(games: &Games) -> Result<(), Error> {
    let opening = read_link(games).unwrap_or_else(|error| {
        web_sys::window().and_then(|window| window.alert_with_message(&error.to_string()).ok());
        Opening::Menu
    });
    window::open(games, opening, |app: &mut App| {
        app.add_observer(log_result);
    })
}

fn read_link(games: &Games) -> Result<Opening, Error> {
    let link = web_sys::window()
        .and_then(|window| UrlSearchParams::new_with_str(&window.location().search().ok()?).ok());
    let Some((game, link)) = link.and_then(|link| Some((link.get("game")?, link))) else {
        return Ok(Opening::Menu);
    };
    let values = |name| {
        link.get_all(name)
            .to_vec()
            .into_iter()
            .filter_map(|value| value.as_string())
    };
    let mut words: Vec<_> = FLAGS
        .into_iter()
        .flat_map(|name| values(name).map(move |value| format!("--{name}={value}")))
        .collect();
    if words.iter().any(|word| word.contains("exec:")) {
        return Err(Error::Usage("a browser cannot run an outside bot".into()));
    }
    words.extend(["--".into(), game]);
    let app = games.headless();
    let flags = clap::Command::new("link")
        .no_binary_name(true)
        .args(sim::setup_flags(app.catalogue()))
        .try_get_matches_from(words);
    opening::of_match(
        app,
        &flags.map_err(|error| Error::Usage(error.to_string()))?,
        true,
    )
}

/// Each match's result goes to the console, as `match --json` would print it.
fn log_result(ended: On<Add, Outcome>, mut commands: Commands) {
    let game = ended.entity;
    commands.queue(move |world: &mut World| {
        if let Some(Ok(line)) = Report::of(world, game).as_ref().map(serde_json::to_string) {
            console::info_1(&line.into());
        }
    });
}
