//! `arcade tune`: improves the numbers of a bot's profile by self-play.

mod gain;
mod journal;
mod numbers;
mod search;
#[cfg(test)]
mod tests;
mod trial;
mod tuning;

use std::path::PathBuf;

use clap::{ArgAction, ArgMatches, Command, value_parser};
use sim::{Catalogue, CommandLine, Error, Games, Next};

use crate::flags::{self, between, flag, switch};
use crate::pool::Pool;
use crate::signals;
use search::CHECK_SEEDS;
use tuning::Tuning;

pub(crate) const COMMAND: CommandLine = CommandLine { define, run };

fn define(catalogue: &Catalogue) -> Command {
    let seat = "The bot to tune: a name or file:PATH. A second seat is its rival, in place of its \
                own best self";
    let aim = "What to raise: wins, score, speed or a statistic [default: wins, or score alone]";
    let only =
        "Tunes only these numbers, or tables of them [default: all that can have a fraction]";
    let out = "Where to write the profile [default: NAME-tuned in your data folder]";
    let check = "Matches of the final check, on seeds that were not tuned on";
    let step = "How far the first candidates stray, as a share of each number";
    Command::new("tune")
        .about("Tunes a bot profile by self-play")
        .args(sim::setup_flags(catalogue))
        .mut_arg("seat", |arg| arg.help(seat))
        .args([
            flag("aim", "WHAT", aim),
            flag("only", "NAME,...", only)
                .value_delimiter(',')
                .action(ArgAction::Append),
            flag("out", "FILE", out).value_parser(value_parser!(PathBuf)),
            flag("generations", "N", "Rounds of candidates")
                .value_parser(value_parser!(u16).range(1..=10_000))
                .default_value("20"),
            flag("population", "N", "Candidates in each round")
                .value_parser(value_parser!(u16).range(4..=256))
                .default_value("12"),
            flags::match_count("40", "Matches for each candidate"),
            flag("step", "SHARE", step)
                .value_parser(between(0.001, 10.0))
                .default_value("0.2"),
            flag("check", "N", check)
                .value_parser(value_parser!(u64).range(4..=CHECK_SEEDS))
                .default_value("400"),
            switch("resume", "Goes on with the run that the same command began"),
            switch("json", "Prints the result as one JSON object"),
        ])
        .args(Pool::flags())
        .mut_arg("max-seconds", |limit| limit.default_value("3600"))
}

fn run(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    signals::catch();
    let gain = Tuning::from_flags(flags, games)?.finish(flags)?;
    flags::print(flags, &gain)?;
    Ok(Next::Exit)
}
