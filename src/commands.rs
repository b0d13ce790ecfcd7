//! The command line: `play` and `watch`, and the commands of the lab and of each game.

use std::io::{self, Write};

use clap::{Arg, Command, value_parser};
use clap_complete::Shell;
use shell::Opening;
use sim::{Catalogue, CommandLine, Error, Games, Next};

use crate::{opening, window};

pub(crate) fn run(games: &Games) -> Result<(), Error> {
    let app = games.headless();
    let commands: Vec<_> = lab::COMMANDS
        .iter()
        .chain([&tape::COMMAND])
        .chain(app.catalogue().commands())
        .copied()
        .collect();
    let mut program = define(app.catalogue(), &commands);
    let opening = match program.get_matches_mut().subcommand() {
        None => Opening::Menu,
        Some((name @ ("play" | "watch"), flags)) => opening::of_match(app, flags, name == "play")?,
        Some(("manual", _)) => return Ok(write_manual(program)?),
        Some(("completions", flags)) => {
            let (shell, mut script) = (
                flags.get_one("shell").copied().unwrap_or(Shell::Bash),
                Vec::new(),
            );
            clap_complete::generate(shell, &mut program, "arcade", &mut script);
            return Ok(io::stdout().write_all(&script)?);
        }
        Some((name, flags)) => {
            let command = commands
                .iter()
                .find(|command| (command.define)(app.catalogue()).get_name() == name);
            match command
                .map(|command| (command.run)(flags, games))
                .transpose()?
            {
                Some(Next::Screen { name, file }) => Opening::Screen { name, file },
                _ => return Ok(()),
            }
        }
    };
    window::open(games, opening, ())
}

fn define(catalogue: &Catalogue, commands: &[CommandLine]) -> Command {
    let in_window = |name, about| {
        Command::new(name)
            .about(about)
            .args(sim::setup_flags(catalogue))
    };
    let shell = Arg::new("shell")
        .value_name("SHELL")
        .required(true)
        .value_parser(value_parser!(Shell));
    Command::new("arcade")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help("Without a command it opens the menu. ARCADE_DATA_DIR moves its settings, scores, saves and replays.")
        .subcommand(in_window("play", "Starts a match in the window: without --seat, you against a bot"))
        .subcommand(in_window("watch", "Starts a match in the window: without --seat, two bots"))
        .subcommands(commands.iter().map(|command| (command.define)(catalogue)))
        .subcommand(Command::new("completions").about("Prints completions for a shell").arg(shell))
        .subcommand(Command::new("manual").about("Prints the man page"))
}

/// One page: the program, and then each command's synopsis and flags.
fn write_manual(program: Command) -> io::Result<()> {
    let out = &mut io::stdout();
    let page = clap_mangen::Man::new(program.clone()).section("6");
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_extra_section(out)?;
    for command in program
        .get_subcommands()
        .filter(|command| command.get_name() != "help")
    {
        let mut flags = Vec::new();
        clap_mangen::Man::new(command.clone()).render_options_section(&mut flags)?;
        let flags = String::from_utf8_lossy(&flags).replace(".SH", ".SS");
        writeln!(
            out,
            ".SH \"arcade {}\"\n{}.\n{flags}",
            command.get_name(),
            command.get_about().unwrap_or_default()
        )?;
    }
    Ok(())
}
