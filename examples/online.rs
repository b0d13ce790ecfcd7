//! Measures online play over simulated links. `docs/online.md` has the figures.
//!
//! ```text
//! online matches COUNT HOST_FLAGS GUEST   whether each match ends alike, and keeps real time
//! online rollback SETUP                   the time that a rollback of 20 ticks takes
//! ```

use std::error::Error;
use std::time::{Duration, Instant};

use net::simulation::{Guest, Party, Weather};
use sim::{Elapsed, End, Games, Predicted, Snapshot, Ticks, roll_back, run_ticks, vacate_seats};
use tape::ReplayRunner;

const LONGEST_MATCH: Duration = Duration::from_secs(1800);
const ROLLED_BACK: u32 = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let games = Games::new((
        pong::PongPlugin,
        arkanoid::ArkanoidPlugin,
        tetris::TetrisPlugin,
    ));
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["matches", count, flags, guest] => matches(&games, count.parse()?, flags, guest),
        ["rollback", setup] => rollback(&games, setup),
        _ => Err("give `matches COUNT HOST_FLAGS GUEST` or `rollback SETUP`".into()),
    }
}

fn matches(games: &Games, count: u64, flags: &str, guest: &str) -> Result<(), Box<dyn Error>> {
    let (folder, mut runner) = (tempfile::tempdir()?, ReplayRunner::new(games));
    let (mut alike, mut played, mut taken, mut slowest) = (0, 0.0, 0.0, f64::MAX);
    for seed in 0..count {
        let flags = format!("{flags} --seed {seed}");
        let mut party = Party::open(
            games,
            &flags,
            (Weather::ROUGH, seed),
            folder.path().join(seed.to_string()),
        )?;
        party.join(Some(guest))?;
        party.run_until(LONGEST_MATCH, |it| shown_seconds(&it.guests[0]) > 0.0);
        // The wait for the last tick to be confirmed is not play.
        let (begun, mut last) = (party.now(), (party.now(), 0.0));
        party.run_until(LONGEST_MATCH, |it| {
            if it.guests[0].replays.is_empty() && shown_seconds(&it.guests[0]) > last.1 {
                last = (it.now(), shown_seconds(&it.guests[0]));
            }
            it.guests.iter().all(|it| !it.replays.is_empty())
        });
        let verify = |it: &Guest| Some(runner.open(it.replays.first()?).ok()?.1);
        match &party.guests.iter().map(verify).collect::<Vec<_>>()[..] {
            [Some(one), Some(other)] if one == other && one.end == End::Finished => alike += 1,
            _ => eprintln!(
                "seed {seed}: {:?}",
                party
                    .guests
                    .iter()
                    .map(|it| &it.troubles)
                    .collect::<Vec<_>>()
            ),
        }
        let real = (last.0 - begun).as_secs_f64();
        (played, taken, slowest) = (played + last.1, taken + real, slowest.min(last.1 / real));
    }
    println!("{alike} of {count} matches end alike on both sides, and both replays verify");
    println!(
        "{:.0} s of play a match, at {:.2}% of real time; the slowest at {:.2}%",
        played / count as f64,
        100.0 * played / taken,
        100.0 * slowest
    );
    Ok(())
}

fn shown_seconds(guest: &Guest) -> f64 {
    let now = guest
        .shown
        .and_then(|it| guest.app.world().get::<Elapsed>(it));
    now.map_or(0.0, |it| it.0.seconds().into())
}

/// At each tenth of a second of a match between bots.
fn rollback(games: &Games, setup: &str) -> Result<(), Box<dyn Error>> {
    let (mut truth, mut window) = (games.headless(), games.headless());
    let true_id = truth.start(setup, 1)?;
    let shown = Snapshot::take(truth.world(), true_id).spawn(window.world_mut());
    vacate_seats(window.world_mut(), shown);
    window
        .world_mut()
        .entity_mut(shown)
        .insert(Predicted::default());
    let mut times = Vec::new();
    while times.len() < 2000
        && truth
            .finish(true_id, Ticks(12))
            .is_some_and(|it| it.end == End::Limit)
    {
        let start = Instant::now();
        roll_back(
            window.world_mut(),
            shown,
            (truth.world(), true_id),
            |world| {
                (0..ROLLED_BACK).for_each(|_| run_ticks(world, shown, Ticks(1)));
            },
        );
        times.push(start.elapsed());
        window.update();
    }
    times.sort();
    let [median, worst] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!(
        "{} rollbacks: {median:.0?} at the median, {worst:.0?} at the 99th percentile",
        times.len()
    );
    Ok(())
}
