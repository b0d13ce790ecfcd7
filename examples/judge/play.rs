//! Self-play, written to a dump.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use bevy::prelude::*;
use sim::{Game, Games, Headless, Outcome, TICKS_PER_SECOND, Ticks};

use crate::Done;
use crate::dump::{Heading, Played};
use crate::pairings::Pairings;

/// The matches that share a world, which is several times as fast as one at a time.
const CROWD: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Play {
    dump: PathBuf,
    /// A set-up without seats, such as "pong --mode power". Several take turns
    #[arg(required = true)]
    setups: Vec<String>,
    #[arg(long, default_value_t = 1000)]
    matches: u64,
    /// That of the first match
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    pairings: Pairings,
}

impl Play {
    pub(crate) fn run(&self, games: &Games) -> Done {
        let mut app = games.headless();
        let name = self.setups[0].split(' ').next().unwrap_or_default();
        let game = app.catalogue().game(name)?;
        let mut out = BufWriter::new(File::create(&self.dump)?);
        let seeds: Vec<_> = (self.seed..self.seed + self.matches).collect();
        for seeds in seeds.chunks(CROWD) {
            let crowd = seeds.iter().map(|&seed| self.start(&mut app, &game, seed));
            let mut crowd = crowd.collect::<Done<Vec<_>>>()?;
            if seeds[0] == self.seed {
                let signs = game.judge().ok_or("the game has no judge")?.signs;
                let heading = Heading {
                    game: game.name.into(),
                    mode: game.read(app.world(), crowd[0].0)[0].mode.into(),
                    signs: signs.iter().map(|&name| name.into()).collect(),
                };
                writeln!(out, "{}", serde_json::to_string(&heading)?)?;
            }
            play_out(&mut app, &game, &mut crowd);
            for (match_id, played) in crowd {
                app.world_mut().despawn(match_id);
                writeln!(out, "{}", serde_json::to_string(&played)?)?;
            }
        }
        Ok(out.flush()?)
    }

    fn start(&self, app: &mut Headless, game: &Game, seed: u64) -> Done<(Entity, Played)> {
        let bots = self.pairings.draw(game, seed)?;
        let seats = bots
            .iter()
            .map(|bot| format!(" --seat {}", Game::tour_seat(bot)));
        let setup = &self.setups[seed as usize % self.setups.len()];
        let match_id = app.start(&(setup.clone() + &seats.collect::<String>()), seed)?;
        let played = Played {
            seed,
            bots,
            winner: None,
            seconds: Vec::new(),
        };
        Ok((match_id, played))
    }
}

/// Reads each match at every whole second before its end.
fn play_out(app: &mut Headless, game: &Game, crowd: &mut [(Entity, Played)]) {
    let mut playing: Vec<_> = crowd.iter_mut().collect();
    while !playing.is_empty() {
        playing.retain_mut(|(match_id, played)| {
            if let Some(outcome) = app.world().get::<Outcome>(*match_id) {
                played.winner = outcome.winner.map(|seat| seat.index());
                return false;
            }
            let readings = game.read(app.world(), *match_id).into_iter();
            played.seconds.push(readings.map(|it| it.signs).collect());
            true
        });
        app.run(Ticks(TICKS_PER_SECOND));
    }
}
