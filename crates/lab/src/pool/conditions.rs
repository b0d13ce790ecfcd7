//! How a run's matches are played, and the flags that say so.

use std::path::PathBuf;
use std::thread::available_parallelism;
use std::time::Instant;

use clap::{Arg, ArgMatches, value_parser};
use indicatif::ProgressBar;
use sim::{Error, Games, Headless, Launch, Report, TICKS_PER_SECOND, Ticks, Tournament};

use crate::flags::{between, flag, launch};
use crate::progress;

const MOST_JOBS: i64 = 1024;
/// About what a count of ticks can hold: over a year of play.
const MOST_SECONDS: f64 = 35_000_000.0;

/// The threads that play matches, and what they do with each.
pub(crate) struct Pool {
    pub(crate) games: Games,
    /// Threads, each with a world of its own.
    pub(crate) jobs: usize,
    /// The game time at which a match is stopped.
    pub(crate) limit: Ticks,
    /// The real time at which the matches that are still going are dropped.
    pub(crate) deadline: Option<Instant>,
    /// The folder for each match's replay.
    pub(crate) record: Option<PathBuf>,
    /// In a tournament, who meets in each launch, for the names of the replays.
    pub(crate) sides: Vec<[usize; 2]>,
    /// A report whose fingerprints every other gets.
    pub(crate) sample: Option<Report>,
    /// It counts the reports that are handed back.
    pub(crate) bar: ProgressBar,
}

impl Pool {
    pub(crate) fn new(games: Games, jobs: usize, limit: Ticks) -> Self {
        Self {
            games,
            jobs,
            limit,
            deadline: None,
            record: None,
            sides: Vec::new(),
            sample: None,
            bar: ProgressBar::hidden(),
        }
    }

    pub(crate) fn is_late(&self) -> bool {
        self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Readies matches between these pairs of a tournament's players.
    pub(crate) fn pair_off(
        &mut self,
        app: &Headless,
        tournament: &Tournament,
        sides: &[[usize; 2]],
    ) -> Result<Vec<Launch>, Error> {
        self.sides = sides.into();
        (sides
            .iter()
            .map(|&it| launch(app, &tournament.setup_of(it))))
        .collect()
    }

    /// `--max-seconds` and `--jobs`.
    pub(crate) fn flags() -> [Arg; 2] {
        let limit = "Stops a match after this much game time, with no winner";
        [
            flag("max-seconds", "S", limit).value_parser(between(0.0, MOST_SECONDS)),
            flag("jobs", "N", "Threads to play on [default: all cores]")
                .value_parser(value_parser!(u16).range(1..=MOST_JOBS)),
        ]
    }

    pub(crate) fn from_flags(flags: &ArgMatches, games: &Games) -> Self {
        let jobs = match flags.get_one::<u16>("jobs") {
            Some(&jobs) => jobs.into(),
            None => available_parallelism().map_or(1, usize::from),
        };
        let seconds = flags.get_one("max-seconds").unwrap_or(&MOST_SECONDS);
        let limit = Ticks((seconds * f64::from(TICKS_PER_SECOND)).round() as u32);
        Self {
            bar: progress::bar(0),
            ..Self::new(games.clone(), jobs, limit)
        }
    }
}
