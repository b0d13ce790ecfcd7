//! `arcade match`: one set-up, played on a range of seeds.

mod summary;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::{ArgMatches, Command, value_parser};
use sim::{Catalogue, CommandLine, End, Error, Games, Next, Report, printable};

use crate::fingerprints::sample_report;
use crate::flags::{self, print_json, switch};
use crate::pool::{MatchList, Pool};
use crate::signals;
use crate::table::set_in;
use summary::Summary;

pub(crate) const COMMAND: CommandLine = CommandLine { define, run };

fn define(catalogue: &Catalogue) -> Command {
    Command::new("match")
        .about("Plays without a window, as fast as it can")
        .args(sim::setup_flags(catalogue))
        .arg(flags::match_count(
            "1",
            "Matches to play, each on the next seed",
        ))
        .args(Pool::flags())
        .arg(
            flags::flag(
                "record",
                "DIR",
                "Writes each match's replay here, as GAME-SEED.replay unless another has that name",
            )
            .value_parser(value_parser!(PathBuf)),
        )
        .arg(switch("json", "Prints one JSON object for each match"))
}

fn run(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    let mut app = games.headless();
    let setup = sim::setup_from_flags(app.catalogue(), flags, &[])?;
    let list = MatchList {
        launches: &[flags::launch(&app, &setup)?],
        first_seed: flags::seed(flags),
        rounds: flags::value(flags, "games"),
    };
    let pool = Pool {
        record: flags.get_one("record").cloned(),
        sample: Some(sample_report(&mut app, &list.launches[0])?),
        ..Pool::from_flags(flags, games)
    };
    let json = flags.get_flag("json");

    signals::catch();
    pool.bar.set_length(list.count());
    let mut summary = Summary::default();
    pool.play(list, |_, report| {
        summary.add(&report);
        pool.bar.suspend(|| print_report(&report, json))?;
        Ok(ControlFlow::Continue(()))
    })?;
    drop(pool);

    let (played, count) = (summary.matches(), list.count());
    if !json && played > 0 {
        write!(io::stdout(), "\n{summary}")?;
    }
    if played < count {
        let cause = format!("interrupted after {played} of {count} matches");
        return Err(Error::Failed(cause));
    }
    Ok(Next::Exit)
}

/// Prints a match's result as `arcade match` does: in words, or as `json`.
pub fn print_report(report: &Report, json: bool) -> Result<(), Error> {
    match json {
        true => print_json(report),
        false => Ok(writeln!(io::stdout(), "{}", describe(report))?),
    }
}

/// One line for a person, and under it a failed bot's last words.
fn describe(report: &Report) -> String {
    // Of many, the places say more than the scores. Those who are still in come first.
    let mut seats: Vec<_> = report.seats.iter().collect();
    seats.sort_by_key(|seat| seat.place());
    let scores: Vec<_> = (seats.iter())
        .map(|seat| match seat.place() {
            Some(place) => format!("{place}. {}", seat.name),
            None => format!("{} {}", seat.name, seat.score),
        })
        .collect();
    let alone = report.seats.len() == 1;
    let winner = report.winner.map(|seat| &report.seats[seat.index()].name);
    let result = match (report.end, winner) {
        (End::Forfeit, _) => format!("forfeit: {}", report.reason.as_deref().unwrap_or_default()),
        (End::Limit, _) => "stopped at the time limit".into(),
        (End::Finished, Some(_)) if alone => "goal reached".into(),
        (End::Finished, None) if alone => "game over".into(),
        (End::Finished, Some(name)) => format!("{} wins", printable(name)),
        (End::Finished, None) => "draw".into(),
    };
    let (seed, seconds, scores) = (report.seed, report.seconds, scores.join(", "));
    format!(
        "seed {seed}: {} in {seconds:.1} s; {}",
        printable(&scores),
        set_in(&result)
    )
}
