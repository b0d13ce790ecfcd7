//! The command line: those that open the window, and the commands of the lab and of each game.

use std::io::{self, Write};

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;
use net::commands::Asked;
use sim::{Catalogue, CommandLine, Error, Games, Next};

use crate::daily_flag::with_daily_flag;
use crate::window;

pub(crate) fn run(games: &Games) -> Result<(), Error> {
    let app = games.headless();
    let commands: Vec<_> = lab::COMMANDS
        .iter()
        .chain([
            &coach::REPLAY_COMMAND,
            &coach::REVIEW_COMMAND,
            &net::commands::SERVE,
        ])
        .chain(app.catalogue().commands())
        .copied()
        .collect();
    let mut program = define(app.catalogue(), &commands);
    match program.get_matches_mut().subcommand() {
        None => window::open_menu(games),
        Some((name @ ("play" | "watch"), flags)) => {
            window::open_match(games, flags, name == "play")
        }
        Some(("host", flags)) => go_online(games, Asked::to_host(app.catalogue(), flags)?),
        Some(("join", flags)) => go_online(games, Asked::to_join(flags)?),
        Some(("manual", _)) => Ok(write_manual(program)?),
        Some(("completions", flags)) => Ok(write_completions(program, flags)?),
        Some((name, flags)) => {
            let is_named = |it: &&CommandLine| (it.define)(app.catalogue()).get_name() == name;
            let command = commands.iter().find(is_named);
            match (command.expect("clap knows no other").run)(flags, games)? {
                Next::Screen { name, file } => window::open_screen(games, name, file),
                Next::Tournament(asked) => window::open_tournament(games, *asked),
                _ => Ok(()),
            }
        }
    }
}

fn go_online(games: &Games, asked: Asked) -> Result<(), Error> {
    match asked.has_window {
        true => window::open_room(games, asked),
        false => {
            net::commands::play_one_match(games, &asked, |it| lab::print_report(it, asked.json))
        }
    }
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
    let completions = Command::new("completions").about("Prints completions for a shell");
    let play = "Starts a match in the window: without --seat, you against a bot";
    let watch = "Starts a match in the window: without --seat, two bots";
    Command::new("arcade")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(
            "Without a command it opens the menu. ARCADE_DATA_DIR moves its settings, scores, \
             saves and replays.",
        )
        .subcommands([
            with_daily_flag(in_window("play", play)),
            in_window("watch", watch),
            net::commands::host(catalogue),
            net::commands::join(),
        ])
        .subcommands(commands.iter().map(|command| (command.define)(catalogue)))
        .subcommand(completions.arg(shell))
        .subcommand(Command::new("manual").about("Prints the man page"))
}

fn write_completions(mut program: Command, flags: &ArgMatches) -> io::Result<()> {
    let &shell = flags.get_one::<Shell>("shell").expect("it is required");
    // Given standard output itself, the generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "arcade", &mut script);
    io::stdout().write_all(&script)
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
