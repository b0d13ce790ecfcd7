//! Measures figures of the docs that no command gives.
//!
//! `cargo run --release --example measure -- rival GAME | replays | sprites`

mod replays;
mod rival;
#[cfg(feature = "view")]
mod sprites;

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let games = sim::Games::new((
        pong::PongPlugin,
        arkanoid::ArkanoidPlugin,
        tetris::TetrisPlugin,
    ));
    let words: Vec<_> = std::env::args().skip(1).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["rival", game] => rival::measure(&games, game),
        ["replays"] => replays::measure(&games),
        #[cfg(feature = "view")]
        ["sprites"] => sprites::measure(),
        _ => Err("say `rival GAME`, `replays` or `sprites`".into()),
    }
}
