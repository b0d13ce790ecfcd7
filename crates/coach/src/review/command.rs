//! `arcade review`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use serde::Serialize;
use sim::{Catalogue, CommandLine, Error, Games, Next, Ticks, printable};
use tape::{Replay, ReplayRunner};

use super::accuracy::Grade;
use super::findings::{Graded, Review, SeatReview};
use super::reviewer::Reviewer;

/// `arcade review`, for the program to offer.
pub const REVIEW_COMMAND: CommandLine = CommandLine { define, run };

#[derive(Serialize)]
struct Printed<'a> {
    game: &'a str,
    says: &'a str,
    seats: Vec<PrintedSeat<'a>>,
}

#[derive(Serialize)]
struct PrintedSeat<'a> {
    name: &'a str,
    accuracy: f32,
    moves: usize,
    moments: Vec<PrintedMoment<'a>>,
}

#[derive(Serialize)]
struct PrintedMoment<'a> {
    tick: Ticks,
    grade: Grade,
    says: &'a str,
}

fn define(_: &Catalogue) -> Command {
    let file = Arg::new("file").value_name("FILE").required(true);
    let json = Arg::new("json").long("json").action(ArgAction::SetTrue);
    Command::new("review")
        .about("Says how well each seat of a replay played, and where it lost most")
        .arg(file.value_parser(value_parser!(PathBuf)))
        .arg(json.help("Prints one object"))
}

fn run(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    let path: &PathBuf = flags.get_one("file").expect("it is required");
    let (replay, report) = ReplayRunner::new(games)
        .open(&Replay::read(path)?)
        .map_err(|cause| Error::file(path, cause))?;
    let no_coach = || Error::file(path, format!("{} has no coach", report.game));
    let review = Reviewer::new(games, &replay, &report)
        .ok_or_else(no_coach)?
        .finish();
    let mut out = BufWriter::new(io::stdout().lock());
    match flags.get_flag("json") {
        true => write_json(&mut out, &report.game, &review)?,
        false => write_text(&mut out, &review)?,
    }
    out.flush()?;
    Ok(Next::Exit)
}

fn write_json<'a>(out: &mut impl Write, game: &'a str, review: &'a Review) -> io::Result<()> {
    let moment = |it: &'a Graded| PrintedMoment {
        tick: it.at,
        grade: it.grade,
        says: &it.verdict.says,
    };
    let seat = |it: &'a SeatReview| PrintedSeat {
        name: &it.name,
        accuracy: it.accuracy,
        moves: it.moves,
        moments: it.moments.iter().map(moment).collect(),
    };
    let (says, seats) = (&review.says, review.seats.iter().map(seat).collect());
    writeln!(
        out,
        "{}",
        serde_json::to_string(&Printed { game, says, seats })?
    )
}

fn write_text(out: &mut impl Write, review: &Review) -> io::Result<()> {
    writeln!(out, "{}", printable(&review.says))?;
    for seat in &review.seats {
        writeln!(
            out,
            "\n{}: accuracy {:.1}",
            printable(&seat.name),
            seat.accuracy
        )?;
        for Graded {
            at, grade, verdict, ..
        } in &seat.moments
        {
            writeln!(
                out,
                "{:>7}  {:<10}  {}",
                at.to_clock(),
                grade.title(),
                verdict.says
            )?;
        }
    }
    Ok(())
}
