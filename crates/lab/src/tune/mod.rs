//! `arcade tune`: improves the numbers of a bot's profile by self-play.

mod journal;
mod numbers;
mod search;
#[cfg(test)]
mod tests;
mod trial;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{ArgAction, ArgMatches, Command, value_parser};
use serde::Serialize;
use sim::{
    Catalogue, CommandLine, DataFolder, Error, Games, Next, Occupant, Report, Setup, files,
    printable,
};

use crate::flags::{self, between, flag, print_json, switch};
use crate::pool::Pool;
use crate::progress;
use journal::{Journal, Plan};
use numbers::Space;
use search::Search;
use trial::{Aim, Seeds, Trial, margin, mean};

pub(crate) const COMMAND: CommandLine = CommandLine { define, run };

const MOST_GAMES: u64 = 1_000_000;

fn define(catalogue: &Catalogue) -> Command {
    let seat = "The bot to tune: a name or file:PATH. A second seat is its rival, in place of its \
                own best self";
    let aim = "What to raise: wins, score, speed or a statistic [default: wins, or score alone]";
    let only = "Tunes only these numbers, or tables of them [default: all with a decimal point]";
    let out = "Where to write the profile [default: NAME-tuned in your data folder]";
    let check = "Games of the final check, on seeds that were not tuned on";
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
            flags::games("40", "Games for each candidate"),
            flag("step", "SHARE", step)
                .value_parser(between(0.001, 10.0))
                .default_value("0.2"),
            flag("check", "N", check)
                .value_parser(value_parser!(u64).range(4..=MOST_GAMES))
                .default_value("400"),
            switch("resume", "Goes on with the run that the same command began"),
            switch("json", "Prints the result as one JSON object"),
        ])
        .args(Pool::flags())
        .mut_arg("max-seconds", |limit| limit.default_value("3600"))
}

fn run(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    progress::catch_interrupts();
    let gain = Tuning::from_flags(flags, games)?.finish(flags)?;
    if flags.get_flag("json") {
        print_json(&gain)?;
    } else {
        write!(io::stdout(), "{gain}")?;
    }
    Ok(Next::Exit)
}

/// A run that is ready to go.
struct Tuning {
    space: Space,
    trial: Trial,
    journal: Journal,
    out: PathBuf,
}

impl Tuning {
    fn from_flags(flags: &ArgMatches, games: &Games) -> Result<Self, Error> {
        let mut app = games.headless();
        let mut setup = sim::setup_from_flags(app.catalogue(), flags, &[])?;
        let game = app.catalogue().game(&setup.game)?;
        let fixed_rival = setup.seats.len() > 1;
        if !fixed_rival {
            let mode = match flags.contains_id("mode") {
                true => game.mode(&setup.mode)?,
                false => game.usual_mode(2).or_else(|_| game.usual_mode(1))?,
            };
            setup.mode = mode.name.into();
            setup.seats = vec![setup.seats[0].clone(); mode.seats[0]];
        }
        let launch = flags::launch(&app, &setup)?;
        let (Occupant::Bot(start), _) = launch.seats[0].clone() else {
            return Err(Error::Usage(
                "only a bot with a profile can be tuned".into(),
            ));
        };

        let usual_aim = if setup.seats.len() > 1 {
            "wins"
        } else {
            "score"
        };
        let aim = flags.get_one("aim").map_or(usual_aim, String::as_str);
        let mut alike = launch.clone();
        alike.seats.fill(launch.seats[0].clone());
        let sample = alike.start(app.world_mut(), 0)?;
        let aim = Aim::parse(
            aim,
            &Report::of(app.world(), sample).expect("it is a match"),
        )?;

        let out = flags.get_one("out").cloned().unwrap_or_else(|| {
            let folder = app
                .world()
                .resource::<DataFolder>()
                .join("bots")
                .join(game.name);
            folder.join(format!("{}-tuned.toml", start.name))
        });
        let only: Vec<String> = flags
            .get_many("only")
            .into_iter()
            .flatten()
            .cloned()
            .collect();
        let space = Space::new(game, start, &only)?;
        let trial = Trial {
            pool: Pool::from_flags(flags, games)?,
            launch,
            fixed_rival,
            aim,
            bar: progress::bar(0),
        };
        Ok(Self {
            journal: open_journal(flags, plan(flags, setup, &space, &trial), &out)?,
            space,
            trial,
            out,
        })
    }

    fn finish(mut self, flags: &ArgMatches) -> Result<Gain, Error> {
        let search = Search {
            space: &self.space,
            trial: &self.trial,
            reserved_seeds: MOST_GAMES,
        };
        let generations = usize::from(flags::value::<u16>(flags, "generations"));
        let check = Seeds {
            first: self.journal.plan.seed,
            count: flags::value::<u64>(flags, "check").div_ceil(self.trial.sides()),
        };
        let left = generations.saturating_sub(self.journal.generations.len()) as u64;
        let bar = &self.trial.bar;
        bar.set_length(left * search.games(&self.journal) + 2 * check.count * self.trial.sides());

        let save = |journal: &Journal| {
            journal.write(&Journal::beside(&self.out))?;
            files::write(&self.out, self.space.text(&journal.best).as_bytes())
        };
        save(&self.journal)?;
        search.run(&mut self.journal, generations, |journal, challenge| {
            let (number, aim) = (journal.generations.len(), &journal.plan.aim);
            let (new, old) = (challenge.challenger, challenge.holder);
            let kept = if new > old { ", kept" } else { "" };
            // A bar prints on a terminal only.
            bar.println(format!(
                "generation {number}: {aim} {new:.3} against {old:.3}{kept}"
            ));
            save(journal)
        })?;

        let start = self.space.starting_values();
        let Some([after, before]) = search.compare(&self.journal.best, &start, check)? else {
            let (out, done) = (self.out.display(), self.journal.generations.len());
            return Err(Error::Failed(format!(
                "interrupted after {done} generations. The best so far is in {out}; add --resume to go on"
            )));
        };
        let gains: Vec<_> = after
            .iter()
            .zip(&before)
            .map(|(new, old)| new - old)
            .collect();
        Ok(Gain {
            profile: self.out.to_string_lossy().into(),
            generations: self.journal.generations.len(),
            aim: self.journal.plan.aim,
            games: check.count * self.trial.sides(),
            before: mean(&before),
            after: mean(&after),
            gain: mean(&gains),
            margin: margin(&gains),
        })
    }
}

fn plan(flags: &ArgMatches, setup: Setup, space: &Space, trial: &Trial) -> Plan {
    Plan {
        setup,
        limit: trial.pool.limit,
        numbers: space.numbers.clone(),
        aim: trial.aim.name().into(),
        seed: flags::seed(flags),
        seeds: flags::value::<u64>(flags, "games").div_ceil(trial.sides()),
        population: flags::value::<u16>(flags, "population").into(),
        step: flags::value(flags, "step"),
    }
}

fn open_journal(flags: &ArgMatches, mut plan: Plan, out: &Path) -> Result<Journal, Error> {
    let path = Journal::beside(out);
    if !flags.get_flag("resume") {
        let taken = [out, &path].into_iter().find(|path| path.exists());
        let cure = "it exists; add --resume to go on with it, or name another with --out";
        return taken.map_or(Ok(Journal::new(plan)), |path| Err(Error::file(path, cure)));
    }
    let journal = Journal::read(&path)?;
    if !flags.contains_id("seed") {
        plan.seed = journal.plan.seed;
    }
    if plan != journal.plan {
        let cause = "it was begun with other flags or another starting profile";
        return Err(Error::file(path, cause));
    }
    Ok(journal)
}

/// How the tuned profile compares with the starting one, on seeds that it was not tuned on.
#[derive(Debug, PartialEq, Serialize)]
struct Gain {
    profile: String,
    generations: usize,
    aim: String,
    games: u64,
    before: f64,
    after: f64,
    gain: f64,
    /// Half the width of the gain's 95% interval.
    margin: f64,
}

impl std::fmt::Display for Gain {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self {
            generations,
            aim,
            games,
            ..
        } = self;
        let (scale, unit) = if aim == "wins" {
            (100.0, "%")
        } else {
            (1.0, "")
        };
        let [before, after, gain, margin] =
            [self.before, self.after, self.gain, self.margin].map(|figure| figure * scale);
        let verdict = if gain > margin {
            ""
        } else {
            " That may be luck."
        };
        writeln!(
            out,
            "Wrote {} after {generations} generations.",
            printable(&self.profile)
        )?;
        writeln!(
            out,
            "In {games} games on new seeds, {aim} went from {before:.1}{unit} to {after:.1}{unit}: \
             {gain:+.1} ± {margin:.1}.{verdict}"
        )
    }
}
