//! `arcade tournament`: a round robin, with ratings.

mod files;
mod likelihood;
mod rating;
mod results;
mod sequential;
mod standings;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::{ArgMatches, Command, value_parser};
use sim::{Catalogue, CommandLine, Error, Games, Headless, Launch, Next, Setup};

use crate::flags::{self, between, flag, switch};
use crate::pool::{MatchList, Pool};
use crate::signals;
use results::{MOST_PLAYERS, Results, tell_apart};
use sequential::SequentialTest;
use standings::Standings;

pub(crate) const COMMAND: CommandLine = CommandLine { define, run };

fn define(catalogue: &Catalogue) -> Command {
    let matches = "Matches for each pair. Each seed is played from both sides";
    let sprt = "With two seats: stops once it is clear whether the first is this much stronger";
    let from = "Plays nothing, and rates the lines that `match --json` wrote to these files";
    Command::new("tournament")
        .about("Plays a round robin, and prints a cross table and ratings")
        .args(sim::setup_flags(catalogue))
        .mut_arg("seat", |seat| {
            seat.help("Once for each player: a bot's name, file:PATH or exec:COMMAND")
        })
        .arg(flags::match_count("100", matches))
        .arg(flag("sprt", "ELO", sprt).value_parser(between(1.0, 1000.0)))
        .arg(
            flag("from", "FILE", from)
                .num_args(1..)
                .value_parser(value_parser!(PathBuf))
                .conflicts_with_all(["seat", "seed", "games", "sprt", "mode"]),
        )
        .args(Pool::flags())
        .mut_arg("max-seconds", |limit| limit.default_value("3600"))
        .arg(switch("json", "Prints one JSON object"))
}

fn run(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    let app = games.headless();
    let standings = match flags.get_many::<PathBuf>("from") {
        Some(paths) => {
            let game = (app.catalogue()).game(&flags::value::<String>(flags, "game"))?;
            files::rate(game.name, paths)?
        }
        None => play(flags, &app, &Pool::from_flags(flags, games))?,
    };
    flags::print(flags, &standings)?;
    Ok(Next::Exit)
}

fn play(flags: &ArgMatches, app: &Headless, pool: &Pool) -> Result<Standings, Error> {
    let setup = sim::setup_from_flags(app.catalogue(), flags, &[])?;
    let test = flags.get_one("sprt").copied().map(SequentialTest::new);
    if !(2..=MOST_PLAYERS).contains(&setup.seats.len()) {
        let cure = format!("a tournament takes 2 to {MOST_PLAYERS} players, each with --seat");
        return Err(Error::Usage(cure));
    }
    if test.is_some() && setup.seats.len() > 2 {
        return Err(Error::Usage("--sprt compares two seats".into()));
    }

    let sides = sides(setup.seats.len());
    let launch = |side: &[usize; 2]| {
        let seats = side.map(|player| setup.seats[player].clone()).into();
        let setup = Setup {
            seats,
            ..setup.clone()
        };
        flags::launch(app, &setup)
    };
    let launches: Vec<_> = sides.iter().map(launch).collect::<Result<_, _>>()?;
    let list = MatchList {
        launches: &launches,
        first_seed: flags::seed(flags),
        rounds: flags::value::<u64>(flags, "games").div_ceil(2),
    };

    let mut results = Results::new(names(&sides, &launches));
    signals::catch();
    pool.bar.set_length(list.count());
    pool.play(list, |launch, report| {
        results.add(sides[launch], &report);
        let both_sides_played = launch % 2 == 1;
        let decided = test.filter(|_| both_sides_played).is_some_and(|test| {
            let state = test.judge(&results.between(0, 1));
            pool.bar.set_message(state.progress());
            state.is_decided()
        });
        Ok(if decided {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    })?;

    let mut standings = Standings::new(&setup.game, &setup.mode, &results);
    standings.seed = Some(list.first_seed);
    standings.interrupted = signals::interrupted();
    standings.sprt = test.map(|test| test.judge(&results.between(0, 1)));
    Ok(standings)
}

/// Who sits where in each match of a round. A pair's two matches are neighbours.
fn sides(players: usize) -> Vec<[usize; 2]> {
    (0..players)
        .flat_map(|first| (first + 1..players).map(move |second| (first, second)))
        .flat_map(|(first, second)| [[first, second], [second, first]])
        .collect()
}

/// Each player's name, in the order of the command line.
fn names(sides: &[[usize; 2]], launches: &[Launch]) -> Vec<String> {
    let first_seats: BTreeMap<_, _> = (sides.iter().zip(launches))
        .map(|(side, launch)| (side[0], launch.seats[0].0.player().name))
        .collect();
    tell_apart(&first_seats.into_values().collect::<Vec<_>>())
}
