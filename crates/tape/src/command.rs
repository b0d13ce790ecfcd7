//! `arcade replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use sim::{CommandLine, Error, Games, Next, printable};

use crate::file::Replay;
use crate::runner::ReplayRunner;

/// The name of the screen that shows a replay.
pub const VIEWER: &str = "replay";

/// `arcade replay`, for the program to offer.
pub const COMMAND: CommandLine = CommandLine { define, run };

fn define(_: &sim::Catalogue) -> Command {
    let switch = |name: &'static str| Arg::new(name).long(name).action(ArgAction::SetTrue);
    Command::new("replay")
        .about("Shows a replay, or checks it")
        .arg(
            Arg::new("file")
                .value_name("FILE")
                .required(true)
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(switch("verify").help("Plays it again without a window, and checks its hashes"))
        .arg(switch("json").help("Verifies it, and prints its result as `match --json` does"))
}

fn run(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    let path = flags
        .get_one::<PathBuf>("file")
        .cloned()
        .unwrap_or_default();
    let replay = Replay::read(&path)?;
    let (_, report) = ReplayRunner::new(games)
        .open(&replay)
        .map_err(|cause| Error::file(&path, cause))?;
    if flags.get_flag("json") {
        writeln!(
            io::stdout(),
            "{}",
            serde_json::to_string(&report).map_err(io::Error::from)?
        )?;
    } else if flags.get_flag("verify") {
        let name = printable(&path.to_string_lossy());
        writeln!(
            io::stdout(),
            "{name}: {:.1} s of {} play to the hash {}",
            report.seconds,
            report.game,
            report.hash
        )?;
    } else {
        return Ok(Next::Screen {
            name: VIEWER,
            file: Some(path),
        });
    }
    Ok(Next::Exit)
}
