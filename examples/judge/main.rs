//! Fits and tests a game's judge, and measures its shows. `docs/coach.md` has the commands.
//!
//! `cargo run --release --no-default-features --example judge -- --help`

mod dump;
mod fit;
mod newton;
mod pairings;
mod play;
mod rewrite;
mod shows;
mod trial;

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;

type Done<T = ()> = Result<T, Box<dyn Error>>;

/// Fits and tests a game's judge, and measures its shows.
#[derive(Parser)]
enum Task {
    /// Plays the tour's opponents against each other, and writes down each second's signs
    Play(play::Play),
    /// Fits the terms that a judge's file has for the dumps' mode, and writes their weights into it
    Fit { file: PathBuf, dumps: Vec<PathBuf> },
    /// Says how true the chances of a judge's file come in the dumps
    Test { file: PathBuf, dumps: Vec<PathBuf> },
    /// Plays shows, and says how long they last and how often the favourite wins
    Shows(shows::Shows),
}

fn main() -> Done {
    let games = sim::Games::new((
        pong::PongPlugin,
        arkanoid::ArkanoidPlugin,
        tetris::TetrisPlugin,
    ));
    match Task::parse() {
        Task::Play(task) => task.run(&games),
        Task::Fit { file, dumps } => fit::run(&file, &dump::Dump::read(&games, &dumps)?),
        Task::Test { file, dumps } => trial::run(&file, &dump::Dump::read(&games, &dumps)?),
        Task::Shows(task) => task.run(&games),
    }
}
