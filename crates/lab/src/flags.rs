//! The flags that the lab's commands share.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use serde::Serialize;
use sim::{Catalogue, Error, Game, Headless, Launch, Occupant, Setup};

const MOST_MATCHES: u64 = 1_000_000_000;

pub(crate) fn flag(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

pub(crate) fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .action(ArgAction::SetTrue)
        .help(help)
}

/// `--games`, a number of matches.
pub(crate) fn match_count(usual: &'static str, help: &'static str) -> Arg {
    flag("games", "N", help)
        .value_parser(value_parser!(u64).range(1..=MOST_MATCHES))
        .default_value(usual)
}

/// A parser for a number from `low` to `high`.
pub(crate) fn between(low: f64, high: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok();
        number
            .filter(|number| (low..=high).contains(number))
            .ok_or_else(|| format!("it takes a number from {low} to {high}"))
    }
}

/// The value of a flag that has a default.
pub(crate) fn value<T: Clone + Send + Sync + 'static>(flags: &ArgMatches, name: &str) -> T {
    let value = flags.get_one(name).cloned();
    value.expect("the flag has a default")
}

/// `--seed`, or else one that is new, and short enough to type.
pub(crate) fn seed(flags: &ArgMatches) -> u64 {
    flags
        .get_one("seed")
        .copied()
        .unwrap_or_else(sim::fresh_seed)
}

/// The game that `GAME` names, or else all of them.
pub(crate) fn chosen_games(
    flags: &ArgMatches,
    catalogue: &Catalogue,
) -> Result<Vec<Arc<Game>>, Error> {
    match flags.get_one::<String>("game") {
        Some(name) => Ok(vec![catalogue.game(name)?]),
        None => Ok(catalogue.games().to_vec()),
    }
}

/// Checks a set-up, in which every seat has to play by itself.
pub(crate) fn launch(app: &Headless, setup: &Setup) -> Result<Launch, Error> {
    let launch = Launch::new(app.world(), setup)?;
    if launch.seats.iter().any(|(who, _)| *who == Occupant::Human) {
        let cure = "a human needs the window: use `arcade play`";
        return Err(Error::Usage(cure.into()));
    }
    Ok(launch)
}

/// Prints one line of `--json`.
pub(crate) fn print_json(value: &impl Serialize) -> Result<(), Error> {
    let line = serde_json::to_string(value).map_err(io::Error::from)?;
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// Prints a command's result: as JSON with `--json`, and otherwise for a person.
pub(crate) fn print(flags: &ArgMatches, result: &(impl Serialize + Display)) -> Result<(), Error> {
    if flags.get_flag("json") {
        print_json(result)
    } else {
        Ok(write!(io::stdout(), "{result}")?)
    }
}
