//! How long shows last, and how often the favourite wins.

use std::collections::BTreeSet;
use std::time::Instant;

use sim::{Games, Launch, Report, Setup, Ticks};
use tape::{Recording, TapePlugin};

use crate::Done;

#[derive(clap::Args)]
pub(crate) struct Shows {
    game: String,
    #[arg(long, default_value_t = 100)]
    shows: u64,
    /// That of the first show
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Prints each show, with its highlights
    #[arg(long)]
    each: bool,
}

impl Shows {
    pub(crate) fn run(&self, games: &Games) -> Done {
        let mut app = games.headless_with(TapePlugin);
        let game = app.catalogue().game(&self.game)?;
        let (mut lengths, mut pairs) = (Vec::new(), BTreeSet::new());
        let (mut favourites, mut moments, mut judging) = (0, 0, 0.0);
        for seed in self.seed..self.seed + self.shows {
            let setup = coach::show(&game, seed).ok_or("the game has no shows")?;
            let match_id = Launch::new(app.world(), &setup)?.start(app.world_mut(), seed)?;
            Recording::begin(app.world_mut(), match_id);
            let report = app.finish(match_id, Ticks(u32::MAX)).ok_or("no match")?;
            let recording = app.world().get::<Recording>(match_id).ok_or("no match")?;

            let ratings: Vec<_> = report
                .seats
                .iter()
                .map(|it| game.rating(&it.name))
                .collect();
            let favourite = usize::from(ratings[1] > ratings[0]);
            favourites += u32::from(report.winner.map(|seat| seat.index()) == Some(favourite));
            pairs.insert([favourite, 1 - favourite].map(|seat| report.seats[seat].name.clone()));
            lengths.push(report.seconds);
            moments += coach::highlights(recording).len();
            judging += microseconds_for_a_chance(recording);
            if self.each {
                describe(&setup, &report, recording);
            }
            app.world_mut().despawn(match_id);
        }

        lengths.sort_by(f64::total_cmp);
        let count = lengths.len();
        let length = |percent: usize| lengths.get(count * percent / 100).ok_or("no shows");
        let (short, median, long) = (length(10)?, length(50)?, length(90)?);
        println!(
            "{count} shows of {} pairs; the favourite wins {favourites}",
            pairs.len()
        );
        println!("The median lasts {median:.0} s, and four in five from {short:.0} to {long:.0} s");
        println!("A show has {:.1} highlights", moments as f64 / count as f64);
        println!("A second's chances take {:.1} µs", judging / count as f64);
        Ok(())
    }
}

fn microseconds_for_a_chance(recording: &Recording) -> f64 {
    let (start, seconds) = (Instant::now(), recording.readings().len());
    for second in 0..seconds {
        std::hint::black_box(coach::chances(recording, second));
    }
    start.elapsed().as_secs_f64() * 1e6 / seconds as f64
}

fn describe(setup: &Setup, report: &Report, recording: &Recording) {
    let name = |seat: sim::Seat| report.seats[seat.index()].name.as_str();
    let options = setup
        .options
        .iter()
        .map(|(name, value)| format!(" --{name} {value}"));
    let ([one, other], winner) = ([0, 1].map(sim::Seat).map(name), report.winner.map(name));
    println!(
        "{one} {other} {}{}: {} wins in {:.0} s",
        setup.mode,
        options.collect::<String>(),
        winner.unwrap_or("nobody"),
        report.seconds
    );
    for moment in coach::highlights(recording) {
        let (at, who) = (moment.at.seconds(), name(moment.seat));
        println!(
            "  {at:5.0} s  {:.2}  {who}: {}",
            moment.weight, moment.label
        );
    }
}
