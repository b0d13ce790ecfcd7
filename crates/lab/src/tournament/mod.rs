//! `arcade tournament`: a league with ratings, or a knock-out.

mod files;
mod knock_out;
mod likelihood;
mod rating;
mod results;
mod sequential;
mod standings;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{ArgMatches, Command, value_parser};
use sim::{
    Catalogue, CommandLine, Error, Format, Games, Headless, Launch, Next, Tournament,
    WatchTournament,
};

use crate::fingerprints::{late_by, name_on_terms};
use crate::flags::{self, between, flag, switch};
use crate::pool::{MatchList, Pool};
use crate::signals;
use results::{Results, tell_apart};
use sequential::SequentialTest;
use standings::Standings;

pub(crate) const COMMAND: CommandLine = CommandLine { define, run };

const BEST_OF: u64 = 3;

fn define(catalogue: &Catalogue) -> Command {
    let matches = "Matches for each pair. Each seed is played from both sides. A knock-out's ties are the best of N, which there is 3 by default";
    let sprt = "With two seats: stops once it is clear whether the first is this much stronger";
    let from = "Plays nothing, and rates the lines that `match --json` wrote to these files";
    let knock_out = "Plays a knock-out, whose players are seeded in the order of their seats";
    let watch = "Shows it in the window, where a seat can be human. The same command goes on with one that was left";
    let record = "Writes each match's replay here, as GAME-SEED-1v2.replay for the first seat against the second";
    Command::new("tournament")
        .about("Plays a league, and prints a cross table and ratings; or a knock-out")
        .args(sim::setup_flags(catalogue))
        .mut_arg("seat", |seat| {
            seat.help("Once for each player: a bot's name, file:PATH, exec:COMMAND or model:PATH")
        })
        .arg(flags::match_count("100", matches))
        .arg(flag("sprt", "ELO", sprt).value_parser(between(1.0, 1000.0)))
        .arg(
            flag("from", "FILE", from)
                .num_args(1..)
                .value_parser(value_parser!(PathBuf))
                .conflicts_with_all(["seat", "seed", "games", "sprt", "mode"]),
        )
        .arg(switch("knock-out", knock_out).conflicts_with_all(["sprt", "from"]))
        .arg(switch("watch", watch).conflicts_with_all(["sprt", "from", "json"]))
        .arg(
            flag("record", "DIR", record)
                .value_parser(value_parser!(PathBuf))
                .conflicts_with("from"),
        )
        .args(Pool::flags())
        .mut_arg("max-seconds", |limit| limit.default_value("3600"))
        .arg(switch("json", "Prints one JSON object"))
}

fn run(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    let mut app = games.headless();
    if let Some(paths) = flags.get_many::<PathBuf>("from") {
        let game = (app.catalogue()).game(&flags::value::<String>(flags, "game"))?;
        flags::print(flags, &files::rate(game.name, paths)?)?;
        return Ok(Next::Exit);
    }
    let mut pool = Pool {
        record: flags.get_one("record").cloned(),
        ..Pool::from_flags(flags, games)
    };
    let tournament = read_terms(flags, &app, &pool)?;
    let names = names(&mut app, &tournament)?;
    if flags.get_flag("watch") {
        tournament.check().map_err(Error::Usage)?;
        let watch = WatchTournament::new(tournament, flags.contains_id("seed"), pool.record);
        return Ok(Next::Tournament(Box::new(watch)));
    }
    match tournament.format {
        Format::League => flags::print(
            flags,
            &play_league(flags, &app, &mut pool, &tournament, names)?,
        ),
        _ => flags::print(
            flags,
            &knock_out::play(&app, &mut pool, tournament, &names)?,
        ),
    }?;
    Ok(Next::Exit)
}

fn read_terms(flags: &ArgMatches, app: &Headless, pool: &Pool) -> Result<Tournament, Error> {
    let setup = sim::setup_from_flags(app.catalogue(), flags, &[])?;
    let most = Tournament::MOST_PLAYERS;
    if !(2..=most).contains(&setup.seats.len()) {
        let cure = format!("a tournament takes 2 to {most} players, each with --seat");
        return Err(Error::Usage(cure));
    }
    let is_counted = flags.value_source("games") == Some(ValueSource::CommandLine);
    let (format, games) = match flags.get_flag("knock-out") {
        true if !is_counted => (Format::KnockOut, BEST_OF),
        true => (Format::KnockOut, flags::value(flags, "games")),
        false => (Format::League, flags::value(flags, "games")),
    };
    Ok(Tournament::new(
        setup,
        format,
        flags::seed(flags),
        games,
        pool.limit,
    ))
}

fn play_league(
    flags: &ArgMatches,
    app: &Headless,
    pool: &mut Pool,
    tournament: &Tournament,
    names: Vec<String>,
) -> Result<Standings, Error> {
    let (setup, sides) = (
        &tournament.setup,
        Tournament::sides(tournament.setup.seats.len()),
    );
    let test = flags.get_one("sprt").copied().map(SequentialTest::new);
    if test.is_some() && setup.seats.len() > 2 {
        return Err(Error::Usage("--sprt compares two seats".into()));
    }
    let list = MatchList {
        launches: &pool.pair_off(app, tournament, &sides)?,
        first_seed: tournament.seed,
        rounds: tournament.rounds(),
    };

    let mut results = Results::new(names);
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

/// Each player's name, in the order of the command line. It also checks each one's seat.
fn names(app: &mut Headless, tournament: &Tournament) -> Result<Vec<String>, Error> {
    let name = |player| {
        let launch = Launch::new(app.world(), &tournament.setup_of([player; 2]))?;
        let name = name_on_terms(&launch.seats[0].0.player().name, late_by(&launch.seats[0])?);
        let trial = launch.without_programs().start(app.world_mut(), 0)?;
        app.world_mut().despawn(trial);
        Ok(name)
    };
    let names = (0..tournament.setup.seats.len()).map(name);
    Ok(tell_apart(&names.collect::<Result<Vec<_>, Error>>()?))
}
