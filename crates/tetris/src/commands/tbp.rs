//! `arcade tbp`.

use std::io::{self, BufReader};

use clap::{Arg, ArgMatches, Command};
use sim::{BotKind, CommandLine, DataFolder, Error, Games, Next, Occupant};
use stacker::search::Goal;
use stacker::tbp;

use super::flags::text;
use crate::bots::Profile;
use crate::info::TETRIS;

pub(crate) const TBP: CommandLine = CommandLine {
    define: |_| {
        Command::new("tbp")
            .about("Plays as a Tetris Bot Protocol bot, over standard input and output")
            .arg(
                Arg::new("bot")
                    .long("bot")
                    .value_name("NAME")
                    .default_value("master")
                    .help("A bot that searches, or file:PATH"),
            )
    },
    run: serve,
};

fn serve(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    let name = text(flags, "bot").unwrap_or_default();
    let occupant = games
        .headless()
        .catalogue()
        .game(TETRIS.name)?
        .occupant(name, &DataFolder::default())?;
    let searcher = match occupant {
        Occupant::Bot(profile) => profile
            .values
            .try_into::<Profile>()
            .ok()
            .filter(|it| it.kind() == BotKind::Planner),
        _ => None,
    };
    let profile = searcher
        .ok_or_else(|| Error::Usage("--bot takes a bot that searches, such as master".into()))?;
    let guest = tbp::GuestProfile {
        name: format!("arcade {name}"),
        weights: profile.weights_for(Goal::Versus),
        depth: profile.depth,
        nodes: None,
    };
    tbp::serve(&guest, BufReader::new(io::stdin()), io::stdout())?;
    Ok(Next::Exit)
}
