//! `arcade new-bot`: writes a starter program, and the card that gives it a name.

use std::io::{self, Write};

use clap::{Arg, ArgMatches, Command};
use sim::{CommandLine, DataFolder, Error, Games, Next, files, printable};

use crate::flags::value;

pub(crate) const COMMAND: CommandLine = CommandLine {
    define: |_| {
        let word = |name, value, help| Arg::new(name).value_name(value).help(help).required(true);
        Command::new("new-bot")
            .about(
                "Writes a starter bot into the data folder, where --seat NAME and the menu find it",
            )
            .arg(word("game", "GAME", "The game that it plays"))
            .arg(word("name", "NAME", "Letters, digits, - and _"))
    },
    run,
};

const LONGEST_NAME: usize = 32;
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// A name always gets the same one.
const COLOURS: [&str; 5] = ["#7ee0a0", "#ffd166", "#7cc8ff", "#ff9ab0", "#c9a7ff"];

fn run(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    let app = games.headless();
    let (game, folder) = (
        app.catalogue().game(&value::<String>(flags, "game"))?,
        app.world().resource::<DataFolder>(),
    );
    let starter =
        (game.starter()).ok_or_else(|| Error::Usage(format!("{} has no starter", game.name)))?;
    let name: String = value(flags, "name");
    check_name(&name)?;
    if game.is_reserved(&name) {
        return Err(Error::Usage(format!(
            "{} has a bot named '{name}'; choose another name",
            game.name
        )));
    }
    let bots = folder.join("bots").join(game.name);
    // In a folder of its own, so that no bot's name hides a module of Python's from another.
    let (card, program) = (
        bots.join(format!("{name}.toml")),
        bots.join(&name).join("bot.py"),
    );
    let taken = |path| {
        Error::file(
            path,
            "it is already there; choose another name, or delete it",
        )
    };
    if let Some(path) = game.user_bot(&name, folder) {
        return Err(taken(path));
    }
    for (path, text) in [(&program, starter), (&card, &card_text(&name))] {
        if !files::create(path, text.as_bytes())? {
            return Err(taken(path.clone()));
        }
    }
    let [card, program] = [card, program].map(|path| printable(&path.to_string_lossy()));
    let game = game.name;
    write!(
        io::stdout(),
        "Its program, to make your own:\n  {program}\nIts command, face and colour:\n  {card}\n\n\
         Watch it:  arcade watch {game} --seat {name} --seat rookie\n\
         Rate it:   arcade rate {game} --seat {name}\n"
    )?;
    Ok(Next::Exit)
}

/// A name is a file's, a flag's value and a word of a command.
fn check_name(name: &str) -> Result<(), Error> {
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().count() <= LONGEST_NAME
        && name
            .chars()
            .all(|it| it.is_alphanumeric() || "-_".contains(it));
    is_plain.then_some(()).ok_or_else(|| {
        Error::Usage(format!("a bot's name is up to {LONGEST_NAME} letters, digits, - and _, and starts with a letter or a digit"))
    })
}

fn card_text(name: &str) -> String {
    let colour = COLOURS[name.bytes().map(usize::from).sum::<usize>() % COLOURS.len()];
    format!(
        "# A bot of your own.\n\n\
         # The menu shows the first line of this file. The command runs in this folder, without a shell.\n\
         # For a trained model, write `model = \"policy.onnx\"` in its place.\n\
         command = \"{PYTHON} {name}/bot.py\"\n\n\
         # `robot`, or the name of any opponent, and the colour that the face is tinted with.\n\
         face = \"robot\"\n\
         colour = \"{colour}\"\n"
    )
}
