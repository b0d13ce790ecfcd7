//! `arcade match`: one set-up, played on a range of seeds.

mod summary;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::{ArgMatches, Command, value_parser};
use sim::{Catalogue, CommandLine, End, Error, Games, Next, Report, printable};

use crate::flags::{self, print_json, switch};
use crate::pool::{Fixtures, Pool};
use crate::progress;
use summary::Summary;

pub(crate) const COMMAND: CommandLine = CommandLine { define, run };

fn define(catalogue: &Catalogue) -> Command {
    Command::new("match")
        .about("Plays without a window, as fast as it can")
        .args(sim::setup_flags(catalogue))
        .arg(flags::games("1", "Games to play, each on the next seed"))
        .args(Pool::flags())
        .arg(
            flags::flag(
                "record",
                "DIR",
                "Writes each game's replay here, as GAME-SEED.replay",
            )
            .value_parser(value_parser!(PathBuf)),
        )
        .arg(switch("json", "Prints one JSON object for each game"))
}

fn run(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    let app = games.headless();
    let setup = sim::setup_from_flags(app.catalogue(), flags, &[])?;
    let fixtures = Fixtures {
        launches: &[flags::launch(&app, &setup)?],
        first_seed: flags::seed(flags),
        rounds: flags::value(flags, "games"),
    };
    let pool = Pool {
        record: flags.get_one("record").cloned(),
        ..Pool::from_flags(flags, games)
    };
    let json = flags.get_flag("json");

    progress::catch_interrupts();
    let bar = progress::bar(fixtures.count());
    let mut summary = Summary::default();
    pool.play(fixtures, |_, report| {
        bar.inc(1);
        summary.add(&report);
        if json {
            bar.suspend(|| print_json(&report))?;
        } else {
            bar.suspend(|| writeln!(io::stdout(), "{}", describe(&report)))?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    drop(bar);

    if !json && summary.games() > 0 {
        write!(io::stdout(), "\n{summary}")?;
    }
    if summary.games() < fixtures.count() {
        let (played, count) = (summary.games(), fixtures.count());
        let cause = format!("interrupted after {played} of {count} games");
        return Err(Error::Failed(cause));
    }
    Ok(Next::Exit)
}

/// One line for a person.
fn describe(report: &Report) -> String {
    let seats = report.seats.iter();
    let scores: Vec<_> = seats
        .map(|seat| format!("{} {}", seat.name, seat.score))
        .collect();
    let alone = report.seats.len() == 1;
    let winner = report.winner.map(|seat| &report.seats[seat.index()].name);
    let result = match (report.end, winner) {
        (End::Forfeit, _) => format!("forfeit: {}", report.reason.as_deref().unwrap_or_default()),
        (End::Limit, _) => "stopped at the time limit".into(),
        (End::Finished, Some(_)) if alone => "goal reached".into(),
        (End::Finished, None) if alone => "game over".into(),
        (End::Finished, Some(name)) => format!("{name} wins"),
        (End::Finished, None) => "draw".into(),
    };
    let (seed, seconds, scores) = (report.seed, report.seconds, scores.join(", "));
    printable(&format!(
        "seed {seed}: {scores} in {seconds:.1} s; {result}"
    ))
}
