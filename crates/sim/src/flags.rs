//! The flags that describe a set-up, which every command that starts a match shares.

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use storage::Error;

use crate::catalogue::{Catalogue, Game};
use crate::setting::{Scope, Setting};
use crate::setup::{SeatSetup, Setup};

/// `GAME`, `--seat`, `--mode`, `--seed` and every game's settings. The seed is a `u64`.
pub fn setup_flags(catalogue: &Catalogue) -> Vec<Arg> {
    let flag = |name: &'static str, value| Arg::new(name).long(name).value_name(value);
    let games: Vec<_> = catalogue.games().iter().map(|game| game.name).collect();
    let mut flags = vec![
        Arg::new("game")
            .value_name("GAME")
            .required(true)
            .help(games.join(", ")),
        flag("seat", "S").action(ArgAction::Append).help(
            "Once per seat, in order: human, a bot's name, file:PATH, exec:COMMAND or model:PATH",
        ),
        flag("mode", "M").help("The mode; `arcade bots` lists them"),
        flag("seed", "N")
            .value_parser(value_parser!(u64))
            .help("Makes the match repeatable"),
    ];
    for (_, setting) in all_settings(catalogue) {
        if flags.iter().any(|flag| flag.get_id() == setting.name) {
            continue;
        }
        let help: Vec<_> = all_settings(catalogue)
            .filter(|(_, other)| other.name == setting.name)
            .map(|(game, other)| format!("{game}: {}", other.about))
            .collect();
        flags.push(
            flag(setting.name, setting.value_name)
                .help(help.join("\n"))
                .help_heading("Settings"),
        );
    }
    flags
}

/// The set-up that [`setup_flags`] describe. Without `--seat`, the seats are taken from the start
/// of `usual_seats`, as many as the mode usually has. A crowd is the people among them, and a
/// spread of the tour's opponents up to the second highest rung.
pub fn setup_from_flags(
    catalogue: &Catalogue,
    flags: &ArgMatches,
    usual_seats: &[&str],
) -> Result<Setup, Error> {
    let text = |name| flags.get_one::<String>(name).map(String::as_str);
    let game = catalogue.game(text("game").unwrap_or_default())?;
    let named_mode = text("mode").map(|name| game.mode(name)).transpose()?;
    let seats: Vec<_> = match flags.get_many::<String>("seat") {
        Some(seats) => seats.map(SeatSetup::new).collect(),
        None if let Some(mode) = named_mode.filter(|mode| mode.is_for_a_crowd()) => {
            usual_crowd(&game, mode.seats[0], usual_seats)
        }
        None if usual_seats.is_empty() => {
            return Err(Error::Usage("name each player with --seat".into()));
        }
        None => {
            let count = named_mode.map_or(usual_seats.len(), |mode| mode.seats[0]);
            usual_seats
                .iter()
                .take(count)
                .copied()
                .map(SeatSetup::new)
                .collect()
        }
    };
    // A tournament names more players than any of its matches has, so a crowd's mode has to be named.
    let fitting = game.usual_mode(seats.len()).ok();
    let mode = (named_mode.or(fitting.filter(|mode| !mode.is_for_a_crowd())))
        .map_or_else(|| game.usual_mode(2), Ok)?;
    let mut setup = Setup {
        game: game.name.into(),
        mode: mode.name.into(),
        seats,
        ..Setup::default()
    };
    for (_, Setting { name, .. }) in all_settings(catalogue) {
        let Some(value) = text(name) else { continue };
        let mut own = game.settings.iter().filter(|own| own.name == *name);
        let setting = own.find(|own| own.applies_to(mode.name)).ok_or_else(|| {
            Error::Usage(format!(
                "--{name} does not apply to {} {}",
                game.name, mode.name
            ))
        })?;
        apply(&mut setup, setting, value)?;
    }
    Ok(setup)
}

fn usual_crowd(game: &Game, count: usize, usual_seats: &[&str]) -> Vec<SeatSetup> {
    let people = usual_seats.iter().filter(|&&seat| seat == "human");
    let mut seats: Vec<_> = people.copied().map(SeatSetup::new).collect();
    let rungs: Vec<_> = game.ladder().filter_map(|it| game.rating(it)).collect();
    let top = rungs.iter().rev().nth(1).copied().unwrap_or(f64::MAX);
    seats.extend(game.field(count.saturating_sub(seats.len()), 0.0..=top));
    seats
}

fn apply(setup: &mut Setup, setting: &Setting, value: &str) -> Result<(), Error> {
    if setting.scope == Scope::Match {
        setup.options.set(setting.name, value);
        return Ok(());
    }
    let values: Vec<_> = value.split(',').collect();
    if values.len() != 1 && values.len() != setup.seats.len() {
        let name = setting.name;
        return Err(Error::Usage(format!(
            "--{name} takes one value, or one for each seat"
        )));
    }
    for (seat, value) in setup.seats.iter_mut().zip(values.into_iter().cycle()) {
        if !value.is_empty() {
            seat.options.set(setting.name, value);
        }
    }
    Ok(())
}

fn all_settings(catalogue: &Catalogue) -> impl Iterator<Item = (&'static str, &'static Setting)> {
    let games = catalogue.games().iter();
    games.flat_map(|game| game.settings.iter().map(|setting| (game.name, setting)))
}
