//! `arcade bench`: how fast the lab plays on this machine.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::{self, Stdio};
use std::time::{Duration, Instant};

use clap::{Arg, ArgMatches, Command};
use cpu_time::ProcessTime;
use serde::Serialize;
use sim::{CommandLine, Error, Game, Games, Launch, Next, TICKS_PER_SECOND, Ticks};

use crate::flags::{self, between, flag, print_json, switch};
use crate::pool::{MatchList, Pool};
use crate::table::Table;

pub(crate) const COMMAND: CommandLine = CommandLine { define, run };

/// The game time at which a match is stopped.
const LIMIT: Ticks = Ticks(300 * TICKS_PER_SECOND);
const LAUNCHES: usize = 9;

fn define(_: &sim::Catalogue) -> Command {
    let seconds = "About how long the longest run of each game takes";
    Command::new("bench")
        .about("Measures the speed of matches without a window")
        .arg(Arg::new("game").value_name("GAME").help("Only this game"))
        .arg(
            flag("seconds", "S", seconds)
                .value_parser(between(0.01, 3600.0))
                .default_value("10"),
        )
        .arg(switch("json", "Prints one JSON object for each game"))
}

/// One game's figures, with its textbook bot in every seat.
#[derive(Serialize)]
struct Figures {
    game: &'static str,
    bot: &'static str,
    #[serde(rename = "games")]
    matches: u64,
    /// Of one job's processor time.
    ticks_per_second: f64,
    two_jobs_speedup: f64,
    /// The time of all the matches, over that of a tenth of them.
    #[serde(rename = "ten_times_games_time")]
    ten_times_matches_time: f64,
    /// The program's peak so far after a tenth of the matches, and after all of them, on Linux.
    peak_megabytes: Option<[f64; 2]>,
    start_up_milliseconds: f64,
}

fn run(flags: &ArgMatches, games: &Games) -> Result<Next, Error> {
    let app = games.headless();
    let length = Duration::from_secs_f64(flags::value(flags, "seconds"));
    let mut table = Table::new(2);
    table.row([
        "game",
        "bot",
        "matches",
        "match-ticks/s",
        "game s/s",
        "2 jobs",
        "10x matches",
        "peak MB",
        "start-up",
    ]);
    for game in flags::chosen_games(flags, app.catalogue())? {
        // The textbook bot, which thinks least.
        let off_tour = |(bot, _): &&(&str, _)| game.tour().opponent(bot).is_none();
        let Some(&(bot, _)) = game.bots.iter().rfind(off_tour).or(game.bots.last()) else {
            continue;
        };
        let seats = game.usual_mode(2).map_or(1, |_| 2);
        let setup = format!("{}{}", game.name, format!(" --seat {bot}").repeat(seats));
        let bench = Bench {
            games,
            launch: app.launch(&setup)?,
        };
        let figures = bench.measure(&game, bot, &setup, length)?;
        if flags.get_flag("json") {
            print_json(&figures)?;
        }
        table.row(figures.cells());
    }
    if !flags.get_flag("json") {
        write!(io::stdout(), "{table}")?;
    }
    Ok(Next::Exit)
}

struct Bench<'a> {
    games: &'a Games,
    launch: Launch,
}

/// What one run played, and took.
struct Run {
    game_seconds: f64,
    wall: Duration,
    processor: Duration,
    peak_megabytes: Option<f64>,
}

impl Bench<'_> {
    fn measure(
        &self,
        game: &Game,
        bot: &'static str,
        setup: &str,
        length: Duration,
    ) -> Result<Figures, Error> {
        // The long run has ten times the matches of the short one, and each doubling overshoots by
        // about 1.4 on average.
        let mut matches = 1;
        let short = loop {
            let run = self.play(matches, 1)?;
            if run.processor * 14 >= length {
                break run;
            }
            matches *= 2;
        };
        let long = self.play(10 * matches, 1)?;
        let shared = self.play(10 * matches, 2)?;
        Ok(Figures {
            game: game.name,
            bot,
            matches: 10 * matches,
            ticks_per_second: long.game_seconds * f64::from(TICKS_PER_SECOND)
                / long.processor.as_secs_f64(),
            two_jobs_speedup: long.wall.div_duration_f64(shared.wall),
            ten_times_matches_time: long.processor.div_duration_f64(short.processor),
            peak_megabytes: short
                .peak_megabytes
                .zip(long.peak_megabytes)
                .map(Into::into),
            start_up_milliseconds: start_up(setup)?.as_secs_f64() * 1000.0,
        })
    }

    fn play(&self, matches: u64, jobs: usize) -> Result<Run, Error> {
        let list = MatchList {
            launches: std::slice::from_ref(&self.launch),
            first_seed: 0,
            rounds: matches,
        };
        let (start, used) = (Instant::now(), ProcessTime::now());
        let mut game_seconds = 0.0;
        Pool::new(self.games.clone(), jobs, LIMIT).play(list, |_, report| {
            game_seconds += report.seconds;
            Ok(ControlFlow::Continue(()))
        })?;
        let wall = start.elapsed();
        Ok(Run {
            game_seconds,
            wall,
            processor: used.elapsed(),
            peak_megabytes: proc_status::value_KiB("VmHWM")
                .ok()
                .map(|kibibytes| kibibytes as f64 * 1024.0 / 1e6),
        })
    }
}

impl Figures {
    fn cells(&self) -> [String; 9] {
        let peaks = |[short, long]: [f64; 2]| format!("{short:.0}, {long:.0}");
        [
            self.game.into(),
            self.bot.into(),
            self.matches.to_string(),
            format!("{:.2}M", self.ticks_per_second / 1e6),
            format!("{:.0}", self.ticks_per_second / f64::from(TICKS_PER_SECOND)),
            format!("{:.2}x", self.two_jobs_speedup),
            format!("{:.1}x", self.ten_times_matches_time),
            self.peak_megabytes.map_or("?".into(), peaks),
            format!("{:.0} ms", self.start_up_milliseconds),
        ]
    }
}

/// The median time for which this program runs to play one tick.
fn start_up(setup: &str) -> Result<Duration, Error> {
    let launch = |_| {
        let start = Instant::now();
        let status = process::Command::new(std::env::current_exe()?)
            .arg("match")
            .args(setup.split(' '))
            .args(["--max-seconds", "0.01"])
            .stdout(Stdio::null())
            .status()?;
        let failure = || io::Error::other(status.to_string());
        status
            .success()
            .then(|| start.elapsed())
            .ok_or_else(failure)
    };
    let times: io::Result<Vec<_>> = (0..LAUNCHES).map(launch).collect();
    let mut times = times.map_err(|cause| Error::Failed(format!("cannot run a match: {cause}")))?;
    times.sort();
    Ok(times[LAUNCHES / 2])
}
