//! `arcade import`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use serde::Serialize;
use sim::{CommandLine, Error, ForeignReplays, Games, Next, printable};
use tape::Replay;

use crate::import::{Importer, ReplayFile};

pub(crate) const IMPORT: CommandLine = CommandLine { define, run };

/// The same for the window.
pub(crate) const TETRIO_REPLAYS: ForeignReplays = ForeignReplays {
    extensions: &["ttrm", "ttr"],
    import: |games, path, folder| {
        let (file, mut importer) = (ReplayFile::read(path)?, Importer::new(games));
        let keep = |round| match importer.import(&file, round).replay {
            Ok(replay) => replay.keep(&name_of(path, round, folder)).map(Ok),
            Err(reason) => Ok(Err(reason)),
        };
        (0..file.round_count()).map(keep).collect()
    },
};

/// What is printed of a round.
#[derive(Serialize)]
struct Line {
    file: String,
    round: usize,
    replay: Option<String>,
    reason: Option<String>,
    agrees: Vec<bool>,
    unknown_options: BTreeSet<String>,
}

fn define(_: &sim::Catalogue) -> Command {
    let path = |name| {
        Arg::new(name)
            .required(true)
            .value_parser(value_parser!(PathBuf))
    };
    Command::new("import")
        .about("Turns TETR.IO's replays into ours, one for each round")
        .arg(
            path("file")
                .value_name("FILE")
                .num_args(1..)
                .help("A .ttrm or a .ttr"),
        )
        .arg(
            path("out")
                .long("out")
                .value_name("DIR")
                .help("The folder for the replays"),
        )
        .arg(
            Arg::new("json")
                .long("json")
                .action(ArgAction::SetTrue)
                .help("Prints an object for each round"),
        )
}

fn run(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    let folder: &PathBuf = flags.get_one("out").expect("it is required");
    let (mut importer, mut unread, mut refused) = (Importer::new(games), 0, 0);
    for path in flags.get_many::<PathBuf>("file").into_iter().flatten() {
        let read = ReplayFile::read(path).inspect_err(|error| {
            writeln!(io::stderr(), "{error}").ok();
        });
        let Ok(file) = read else {
            unread += 1;
            continue;
        };
        for round in 0..file.round_count() {
            let imported = importer.import(&file, round);
            let (replay, reason) = match imported.replay {
                Ok(replay) => (Some(replay.keep(&name_of(path, round, folder))?), None),
                Err(reason) => (None, Some(reason)),
            };
            refused += u32::from(replay.is_none());
            let line = Line {
                file: path.to_string_lossy().into(),
                round,
                replay: replay.map(|it| it.to_string_lossy().into()),
                reason,
                agrees: imported.agrees,
                unknown_options: imported.unknown,
            };
            line.print(flags.get_flag("json"))?;
        }
    }
    match unread + refused {
        0 => Ok(Next::Exit),
        _ => Err(Error::Failed(format!(
            "not all was imported (unreadable files: {unread}, rounds left out: {refused})"
        ))),
    }
}

fn name_of(source: &Path, round: usize, folder: &Path) -> PathBuf {
    let stem = source.file_stem().unwrap_or_default().display();
    folder.join(format!("{stem}-round-{round}.{}", Replay::EXTENSION))
}

impl Line {
    fn print(&self, as_json: bool) -> io::Result<()> {
        let place = format!("{}, round {}", printable(&self.file), self.round);
        if !self.unknown_options.is_empty() {
            let names = Vec::from_iter(self.unknown_options.iter().cloned()).join(", ");
            writeln!(
                io::stderr(),
                "{place}: unknown options were passed over: {names}"
            )
            .ok();
        }
        match (&self.replay, &self.reason) {
            _ if as_json => writeln!(io::stdout(), "{}", serde_json::to_string(self)?),
            (Some(replay), _) => writeln!(io::stdout(), "{place}: {}", printable(replay)),
            (_, reason) => writeln!(
                io::stdout(),
                "{place}: not imported: {}",
                reason.as_deref().unwrap_or_default()
            ),
        }
    }
}
