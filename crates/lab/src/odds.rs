//! `arcade odds`: the chance that one rating beats another.

use std::io::{self, Write};

use clap::{Arg, ArgMatches, Command};
use sim::{CommandLine, Error, Game, Games, Next};

use crate::flags::{between, value};

/// Far beyond both ends of any ladder.
const MOST_RATING: f64 = 10_000.0;

pub(crate) const COMMAND: CommandLine = CommandLine {
    define: |_| {
        let word = |name, value, help| Arg::new(name).value_name(value).help(help).required(true);
        Command::new("odds")
            .about("Prints the chance, from 0 to 1, that a seat rated A beats one rated B")
            .arg(word("game", "GAME", "The game, in its usual mode for two"))
            .arg(word("one", "A", "A rating, or the name of an opponent"))
            .arg(word("other", "B", "The same, of the other seat"))
    },
    run,
};

fn run(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    let game = (games.headless().catalogue()).game(&value::<String>(flags, "game"))?;
    let [one, other] = ["one", "other"].map(|seat| rating(&game, &value::<String>(flags, seat)));
    let chance = game.tour().curve.chance(one?, other?);
    writeln!(io::stdout(), "{chance:.4}")?;
    Ok(Next::Exit)
}

fn rating(game: &Game, word: &str) -> Result<f64, Error> {
    let number = between(0.0, MOST_RATING)(word).ok();
    number.or_else(|| game.rating(word)).ok_or_else(|| {
        let bots = game.tour().opponents.iter().map(|one| one.bot.clone());
        let numbers = format!("a number from 0 to {MOST_RATING}");
        Error::unknown("rating", word, bots.chain([numbers]))
    })
}
