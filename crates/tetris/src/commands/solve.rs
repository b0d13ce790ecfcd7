//! `arcade solve`.

use std::io::{self, BufWriter, Write};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use sim::{CommandLine, Error, Games, Next};
use stacker::perfect::{MOST_ROWS, Pattern, PatternError, Solver};
use stacker::{Board, Piece, Steering};

use super::flags::{position_flags, read_position, text};
use crate::position::{StartingPosition, placements_to_fumen};

/// They take about a gigabyte.
const MOST_POSITIONS: usize = 14_000_000;

pub(crate) const SOLVE: CommandLine = CommandLine { define, run };

fn define(_: &sim::Catalogue) -> Command {
    let queue = Arg::new("queue")
        .value_name("QUEUE")
        .required_unless_present("board")
        .help(
            "Piece letters, such as TIOL, or a pattern, such as T,*p4 or [^SZ]!. Without it, those \
             of the board's quiz",
        );
    let height = Arg::new("height")
        .long("height")
        .value_name("N")
        .default_value("4")
        .value_parser(value_parser!(u32).range(1..=i64::from(MOST_ROWS)))
        .help("The most rows that a clear may take");
    let each = Arg::new("each")
        .long("each")
        .action(ArgAction::SetTrue)
        .help("Prints every queue with its solution, and not only the first that clears");
    Command::new("solve")
        .about("Finds perfect clears in Tetris, with hold")
        .arg(queue)
        .args(position_flags())
        .args([height, each])
}

fn run(flags: &ArgMatches, _: &Games) -> Result<Next, Error> {
    let position = read_position(flags)?;
    let pattern = read_pattern(text(flags, "queue"), &position)?;
    let &rows = flags.get_one("height").expect("it has a default");
    let (board, shows_each) = (Board::from_rows(&position.rows), flags.get_flag("each"));
    if board.height() > rows {
        let height = board.height();
        writeln!(
            io::stderr(),
            "The stack has {height} rows, and --height is {rows}."
        )
        .ok();
    }

    let mut solver = Solver::new(board, rows, Steering::default(), MOST_POSITIONS);
    let (mut out, mut cleared) = (BufWriter::new(io::stdout()), 0);
    for queue in pattern.queues() {
        let too_hard = |cause| {
            Error::Failed(format!(
                "{}: {cause}; try a lower --height",
                letters(&queue)
            ))
        };
        let clears = solver.clears(&queue).map_err(too_hard)?;
        cleared += u64::from(clears);
        if shows_each || clears && cleared == 1 {
            let solution = solver.solve(&queue).map_err(too_hard)?;
            let fumen = solution.map(|it| placements_to_fumen(&position.rows, &it));
            writeln!(
                out,
                "{} {}",
                letters(&queue),
                fumen.as_deref().unwrap_or("none")
            )?;
        }
    }
    writeln!(out, "{cleared}/{}", pattern.count())?;
    out.flush()?;
    Ok(Next::Exit)
}

/// The pattern that was asked for, or else a quiz's pieces. A quiz's held piece comes before either.
fn read_pattern(asked: Option<&str>, position: &StartingPosition) -> Result<Pattern, Error> {
    let quiz = letters(&position.queue);
    if asked.is_none() && quiz.is_empty() {
        let advice = "solve needs a QUEUE, or a fumen with a quiz";
        return Err(Error::Usage(advice.into()));
    }
    let text = letters(position.held.as_slice()) + asked.unwrap_or(&quiz);
    (text.parse()).map_err(|cause: PatternError| Error::Usage(cause.to_string()))
}

fn letters(queue: &[Piece]) -> String {
    queue.iter().map(|piece| piece.letter()).collect()
}
