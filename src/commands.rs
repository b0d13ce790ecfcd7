//! The command line: `play` and `watch`, and the commands of the lab and of each game.

use clap::{ArgMatches, Command};
use shell::Opening;
use sim::{Catalogue, CommandLine, Error, Games, Headless, Launch, Next};

use crate::window;

pub(crate) fn run(games: &Games) -> Result<(), Error> {
    let app = games.headless();
    let commands: Vec<_> = lab::COMMANDS
        .iter()
        .chain([&tape::COMMAND])
        .chain(app.catalogue().commands())
        .copied()
        .collect();
    let flags = define(app.catalogue(), &commands).get_matches();
    let opening = match flags.subcommand() {
        None => Opening::Menu,
        Some((name @ ("play" | "watch"), flags)) => opening_match(app, flags, name == "play")?,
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
    window::open(games, opening)
}

fn define(catalogue: &Catalogue, commands: &[CommandLine]) -> Command {
    let in_window = |name, about| {
        Command::new(name)
            .about(about)
            .args(sim::setup_flags(catalogue))
    };
    Command::new("arcade")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help("Without a command it opens the menu. ARCADE_DATA_DIR moves its settings, scores, saves and replays.")
        .subcommand(in_window("play", "Starts a match in the window: without --seat, you against a bot"))
        .subcommand(in_window("watch", "Starts a match in the window: without --seat, two bots"))
        .subcommands(commands.iter().map(|command| (command.define)(catalogue)))
}

fn opening_match(mut app: Headless, flags: &ArgMatches, plays: bool) -> Result<Opening, Error> {
    let game = app
        .catalogue()
        .game(flags.get_one::<String>("game").map_or("", String::as_str))?;
    let ladder: Vec<_> = game.ladder().collect();
    let rung = |from_top: usize| {
        ladder
            .get(ladder.len().saturating_sub(from_top))
            .copied()
            .unwrap_or("human")
    };
    let seats = if plays {
        ["human", rung(ladder.len())]
    } else {
        [rung(1), rung(2)]
    };
    let setup = sim::setup_from_flags(app.catalogue(), flags, &seats)?;

    // A mistake is reported here, before any window opens. No outside bot is started for that.
    let mut trial = Launch::new(app.world(), &setup)?;
    for (occupant, _) in trial
        .seats
        .iter_mut()
        .filter(|(occupant, _)| matches!(occupant, sim::Occupant::Outside(_)))
    {
        *occupant = sim::Occupant::Human;
    }
    trial.start(app.world_mut(), 0)?;
    Ok(Opening::Match {
        setup,
        seed: flags.get_one("seed").copied(),
    })
}
