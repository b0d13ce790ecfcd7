//! `arcade perft`.

use std::io::{self, Write};
use std::time::Instant;

use clap::{Arg, ArgMatches, Command};
use sim::{CommandLine, Error, Games, Next};
use stacker::Board;

use super::flags::{position_flags, read_position, text};
use crate::position::read_queue;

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
            .args(position_flags())
    },
    run: perft,
};

fn perft(flags: &ArgMatches, _: &Games) -> Result<Next, Error> {
    let asked = text(flags, "queue").map(read_queue).transpose()?;
    let position = read_position(flags)?;
    let quiz = Some(position.queue).filter(|quiz| !quiz.is_empty());
    let no_queue = || Error::Usage("perft needs a QUEUE, or a fumen with a quiz".into());
    let queue = asked.or(quiz).ok_or_else(no_queue)?;
    if queue.len() > MOST_PERFT_PIECES {
        return Err(Error::Usage(format!(
            "perft takes {MOST_PERFT_PIECES} pieces at most"
        )));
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
