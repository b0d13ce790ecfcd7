//! One thread's world, which runs the game's own schedule over a crowd of matches.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use sim::{Elapsed, Error, Occupant, Outcome, Report, Ticks};
use tape::{Recording, Replay, TapePlugin};

use super::{Fixtures, Played, Pool, Queue};

/// The ticks between two looks for finished matches.
const STRETCH: Ticks = Ticks(256);
const LARGEST_CROWD: usize = 256;
/// A stretch of this length has spread the schedule's own cost thinly enough. A larger crowd would
/// only make results come later.
const FULL_STRETCH: Duration = Duration::from_millis(25);

pub(super) fn work(
    pool: &Pool,
    fixtures: Fixtures,
    queue: &Queue,
    played: &Sender<Played>,
) -> Result<(), Error> {
    // The others must not wait for ever for the games of a worker that has panicked.
    let on_panic = queue.close_on_drop();
    let mut app = match pool.record {
        Some(_) => pool.games.headless_with(TapePlugin),
        None => pool.games.headless(),
    };
    let mut crowd = Crowd::of(fixtures, pool);
    // Each match's number in the run, and the ticks to its limit.
    let mut playing = EntityHashMap::<(u64, Ticks)>::new();

    while !queue.is_closed() {
        while playing.len() < crowd.size
            && let Some(number) = queue.deal(playing.len())
        {
            let launch = &fixtures.launches[fixtures.launch(number)];
            let game = launch.start(app.world_mut(), fixtures.seed(number))?;
            if pool.record.is_some() {
                Recording::begin(app.world_mut(), game);
            }
            playing.insert(game, (number, pool.limit));
        }
        if playing.is_empty() {
            if queue.all_dealt() {
                break;
            }
            // This worker is too far ahead of the reports that have been delivered.
            std::thread::sleep(Duration::from_millis(1));
            continue;
        }

        let start = Instant::now();
        app.run_each(|game| playing[&game].1.min(STRETCH));
        crowd.adapt(playing.len(), start.elapsed());

        playing.retain(|&game, (number, left)| {
            *left = *left - STRETCH;
            let Some(report) = conclude(app.world_mut(), game, pool) else {
                return true;
            };
            if !queue.is_closed() {
                played.send(report.map(|report| (*number, report))).ok();
            }
            false
        });
    }
    std::mem::forget(on_panic);
    Ok(())
}

/// Reports on a match that has ended or reached the limit, and despawns it.
fn conclude(world: &mut World, game: Entity, pool: &Pool) -> Option<Result<Report, Error>> {
    if world.get::<Outcome>(game).is_none() {
        if world.get::<Elapsed>(game)?.0 < pool.limit {
            return None;
        }
        world.entity_mut(game).insert(Outcome::CUT_SHORT);
    }
    let (report, replay) = (Report::of(world, game)?, Replay::of(world, game));
    world.despawn(game);
    let name = format!("{}-{}.{}", report.game, report.seed, Replay::EXTENSION);
    let written = replay
        .zip(pool.record.as_ref())
        .map(|(replay, folder)| replay.write(&folder.join(name)));
    Some(written.transpose().map(|_| report))
}

/// How many matches share the world: hundreds of cheap ones, or one whose bots search. No result
/// depends on it.
struct Crowd {
    size: usize,
    largest: usize,
}

impl Crowd {
    fn of(fixtures: Fixtures, pool: &Pool) -> Self {
        let mut seats = fixtures.launches.iter().flat_map(|launch| &launch.seats);
        // An outside bot plays one match after another, and a crowd would need a process each.
        let outside = seats.any(|(occupant, _)| matches!(occupant, Occupant::Outside(_)));
        Self {
            size: 1,
            // A recording grows as its match goes on.
            largest: if outside || pool.record.is_some() {
                1
            } else {
                LARGEST_CROWD
            },
        }
    }

    fn adapt(&mut self, playing: usize, stretch: Duration) {
        let fitting = playing as f64 * FULL_STRETCH.div_duration_f64(stretch);
        // It grows by steps, since a match that opens with a countdown looks cheap at first.
        let step = self.size + self.size.div_ceil(2);
        self.size = (fitting as usize).clamp(1, step.min(self.largest));
    }
}
