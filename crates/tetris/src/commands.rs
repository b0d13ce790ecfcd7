//! `arcade perft` and `arcade tbp`.

use std::io::{self, BufReader, Write};
use std::time::Instant;

use clap::{Arg, ArgMatches, Command, value_parser};
use sim::{BotKind, CommandLine, DataFolder, Error, Games, Next, Occupant};
use stacker::search::Goal;
use stacker::{Board, tbp};

use crate::bots::Profile;
use crate::info::TETRIS;
use crate::position::{PAGES, StartingPosition, read_queue};

/// Each piece multiplies the time by about 20, and eight take minutes.
const MOST_PERFT_PIECES: usize = 12;

pub(crate) const PERFT: CommandLine = CommandLine {
    define: |_| {
        Command::new("perft")
            .about("Counts the ways to place a queue of Tetris pieces")
            .arg(
                Arg::new("queue")
                    .value_name("QUEUE")
                    .required_unless_present("board")
                    .help(format!(
                        "Piece letters, such as IOLJSZT: {MOST_PERFT_PIECES} at most, and each takes about \
                         20 times as long. Without it, those of the board's quiz"
                    )),
            )
            .arg(
                Arg::new("board")
                    .long("board")
                    .value_name("FILE")
                    .help("A text board or a fumen to start from"),
            )
            .arg(
                Arg::new("page")
                    .long("page")
                    .value_name("N")
                    .value_parser(value_parser!(u32).range(1..=i64::from(*PAGES.end())))
                    .help("The fumen's page, from 1"),
            )
    },
    run: perft,
};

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

fn text<'a>(flags: &'a ArgMatches, name: &str) -> Option<&'a str> {
    flags.get_one::<String>(name).map(String::as_str)
}

fn perft(flags: &ArgMatches, _: &Games) -> Result<Next, Error> {
    let (asked, page) = (text(flags, "queue"), flags.get_one("page").copied());
    let asked = asked.map(read_queue).transpose()?;
    let position = StartingPosition::read(text(flags, "board"), page)?;
    let quiz = Some(position.queue).filter(|quiz| !quiz.is_empty());
    let no_queue = || Error::Usage("perft needs a QUEUE, or a fumen with a quiz".into());
    let queue = asked.or(quiz).ok_or_else(no_queue)?;
    if queue.len() > MOST_PERFT_PIECES {
        return Err(Error::Usage(format!(
            "perft takes {MOST_PERFT_PIECES} pieces at most"
        )));
    }
    if page.is_none() && position.later_pages > 0 {
        let pages = position.later_pages + 1;
        writeln!(
            io::stderr(),
            "This is page 1 of {pages}; --page chooses another."
        )
        .ok();
    }
    let start = Instant::now();
    let count = stacker::perft(&Board::from_rows(&position.rows), &queue);
    let seconds = start.elapsed().as_secs_f64();
    writeln!(
        io::stdout(),
        "{seconds:.3} s, {:.0}M leaves a second\n{count}",
        count as f64 / seconds / 1e6
    )?;
    Ok(Next::Exit)
}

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
