//! `arcade replay`, with `--chances`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command};
use serde::Serialize;
use sim::{Catalogue, CommandLine, Error, Games, Next};
use tape::{Replay, ReplayRunner};

use crate::chance::chances;

const CHANCES: &str = "chances";

/// `arcade replay`, for the program to offer in place of [`tape::COMMAND`].
pub const REPLAY_COMMAND: CommandLine = CommandLine { define, run };

#[derive(Serialize)]
struct Line {
    second: usize,
    chances: Vec<f32>,
}

fn define(catalogue: &Catalogue) -> Command {
    (tape::COMMAND.define)(catalogue).arg(
        Arg::new(CHANCES)
            .long(CHANCES)
            .action(ArgAction::SetTrue)
            .help(
                "Verifies it, and prints each seat's chance of winning after each second, as JSON",
            ),
    )
}

fn run(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    let (true, Some(path)) = (flags.get_flag(CHANCES), flags.get_one::<PathBuf>("file")) else {
        return (tape::COMMAND.run)(flags, games);
    };
    let (replay, _) = ReplayRunner::new(games)
        .open(&Replay::read(path)?)
        .map_err(|cause| Error::file(path, cause))?;
    let mut out = BufWriter::new(io::stdout().lock());
    for second in 0..replay.recording().readings().len() {
        let chances = chances(replay.recording(), second);
        let line = serde_json::to_string(&Line { second, chances }).map_err(io::Error::from)?;
        writeln!(out, "{line}")?;
    }
    out.flush()?;
    Ok(Next::Exit)
}
