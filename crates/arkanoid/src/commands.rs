//! `arcade levels check`, `arcade levels share` and `arcade levels edit`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use serde::Serialize;
use sim::{CommandLine, Error, Games, Next, printable};

use crate::editor_keys::EDITOR;
use crate::levels::{self, LevelSet};

pub(crate) const LEVELS: CommandLine = CommandLine { define, run };

fn define(_: &sim::Catalogue) -> Command {
    let file = Arg::new("file")
        .value_name("FILE")
        .value_parser(value_parser!(PathBuf));
    let json = Arg::new("json")
        .long("json")
        .action(ArgAction::SetTrue)
        .help("Prints one JSON object for each level");
    Command::new("levels")
        .about("Checks, shares and edits Arkanoid levels")
        .subcommand_required(true)
        .subcommand(
            Command::new("check")
                .about("Reads level files or codes, and reports on them")
                .arg(file.clone().required(true).num_args(1..))
                .arg(json),
        )
        .subcommand(
            Command::new("share")
                .about("Prints the code of each level of a file, one a line")
                .arg(file.clone().required(true)),
        )
        .subcommand(
            Command::new("edit")
                .about("Opens the level editor")
                .arg(file),
        )
}

fn run(flags: &ArgMatches, _: &Games) -> Result<Next, Error> {
    if let Some(flags) = flags.subcommand_matches("check") {
        return check(
            flags.get_many("file").into_iter().flatten(),
            flags.get_flag("json"),
        );
    }
    let file = flags
        .subcommand()
        .and_then(|(_, flags)| flags.get_one::<PathBuf>("file"))
        .cloned();
    if let (Some("share"), Some(file)) = (flags.subcommand_name(), &file) {
        return share(file);
    }
    // A file that cannot be read is refused here, so that the editor never saves over it.
    file.as_deref()
        .filter(|file| file.exists())
        .map(levels::read)
        .transpose()?;
    Ok(Next::Screen {
        name: EDITOR.name,
        file,
    })
}

fn share(file: &Path) -> Result<Next, Error> {
    let mut out = BufWriter::new(io::stdout().lock());
    for level in levels::read(file)?.levels {
        writeln!(out, "{}", level.code())?;
    }
    out.flush()?;
    Ok(Next::Exit)
}

/// One level, as `--json` prints it.
#[derive(Serialize)]
struct Finding<'a> {
    file: String,
    level: usize,
    title: &'a str,
    author: &'a str,
    bricks: usize,
    warnings: Vec<String>,
}

fn check<'a>(files: impl Iterator<Item = &'a PathBuf>, json: bool) -> Result<Next, Error> {
    let (mut out, mut refusals) = (BufWriter::new(io::stdout().lock()), Vec::new());
    for file in files {
        match levels::read(file) {
            Ok(set) if json => write_json(&mut out, file, &set)?,
            Ok(set) => write_words(&mut out, file, &set)?,
            Err(refusal) => refusals.push(refusal.to_string()),
        }
    }
    out.flush()?;
    if refusals.is_empty() {
        Ok(Next::Exit)
    } else {
        Err(Error::Failed(refusals.join("\n")))
    }
}

fn write_json(out: &mut impl Write, file: &Path, set: &LevelSet) -> io::Result<()> {
    for finding in findings(file, set) {
        writeln!(out, "{}", serde_json::to_string(&finding)?)?;
    }
    Ok(())
}

fn write_words(out: &mut impl Write, file: &Path, set: &LevelSet) -> io::Result<()> {
    let (name, count) = (printable(&file.to_string_lossy()), set.levels.len());
    writeln!(out, "{name}: {}", sim::counted(count, "level"))?;
    for finding in findings(file, set) {
        let (level, title) = (finding.level, printable(finding.title));
        for warning in finding.warnings {
            writeln!(out, "  level {level}, \"{title}\": {warning}")?;
        }
    }
    Ok(())
}

fn findings<'a>(file: &Path, set: &'a LevelSet) -> impl Iterator<Item = Finding<'a>> {
    set.levels.iter().enumerate().map(move |(index, level)| {
        let doubts = set
            .doubts
            .iter()
            .filter(|(of, _)| *of == index)
            .map(|(_, doubt)| doubt.clone());
        Finding {
            file: file.to_string_lossy().into(),
            level: index + 1,
            title: &level.title,
            author: &level.author,
            bricks: level.bricks().count(),
            warnings: doubts.chain(level.warnings()).collect(),
        }
    })
}
