//! One thread's world, which runs the game's own schedule over a crowd of matches.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use sim::{Elapsed, Error, Fixture, Launch, Outcome, Report, Ticks};
use tape::{Recording, Replay, TapePlugin};

use super::conditions::Pool;
use super::match_list::MatchList;
use super::queue::Queue;
use crate::progress;

/// A match's number in its run, and how it went.
pub(super) type Played = Result<(u64, Report), Error>;

/// The ticks between two looks for finished matches.
const STRETCH: Ticks = Ticks(256);
const LARGEST_CROWD: usize = 256;
/// A stretch of this length has spread the schedule's own cost thinly enough. A larger crowd would
/// only make results come later.
const FULL_STRETCH: Duration = Duration::from_millis(25);

pub(super) fn work(
    pool: &Pool,
    list: MatchList,
    queue: &Queue,
    played: &Sender<Played>,
) -> Result<(), Error> {
    // The others must not wait for ever for the matches of a worker that has panicked.
    let on_panic = queue.close_on_drop();
    let mut app = match pool.record {
        Some(_) => pool.games.headless_with(TapePlugin),
        None => pool.games.headless(),
    };
    let mut crowd = Crowd::of(list, pool);
    // Each match's number in the run, and the ticks to its limit.
    let mut playing = EntityHashMap::<(u64, Ticks)>::new();

    while !queue.is_closed() && !pool.is_late() {
        while playing.len() < crowd.size
            && let Some(number) = queue.deal(playing.len())
        {
            let launch = &list.launches[list.launch(number)];
            let match_id = launch.start(app.world_mut(), list.seed(number))?;
            if pool.record.is_some() {
                Recording::begin(app.world_mut(), match_id);
            }
            playing.insert(match_id, (number, pool.limit));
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
        app.run_each(|match_id| playing[&match_id].1.min(STRETCH));
        crowd.adapt(playing.len(), start.elapsed());

        // An interruption stops outside bots, which is no forfeit of theirs.
        if queue.is_closed() {
            break;
        }
        playing.retain(|&match_id, (number, left)| {
            *left = *left - STRETCH;
            let side = pool.sides.get(list.launch(*number)).copied();
            let Some(report) = conclude(app.world_mut(), match_id, side, pool).transpose() else {
                return true;
            };
            played.send(report.map(|report| (*number, report))).ok();
            false
        });
    }
    std::mem::forget(on_panic);
    Ok(())
}

/// Reports on a match that has ended or reached the limit, and despawns it.
fn conclude(
    world: &mut World,
    match_id: Entity,
    side: Option<[usize; 2]>,
    pool: &Pool,
) -> Result<Option<Report>, Error> {
    let played = world.get::<Elapsed>(match_id).map_or(Ticks(0), |it| it.0);
    if played >= pool.limit {
        world.entity_mut(match_id).insert_if_new(Outcome::CUT_SHORT);
    }
    let is_over = world.get::<Outcome>(match_id).is_some();
    let full = world.get(match_id).and_then(Recording::stopped_at);
    if (is_over || full.is_some())
        && let Some(replay) = Replay::of(world, match_id)
    {
        let cut_at = full.filter(|_| !is_over || replay.head.ticks < played);
        keep(replay, side, cut_at, pool)?;
        world.entity_mut(match_id).remove::<Recording>();
    }
    if !is_over {
        return Ok(None);
    }
    let mut report = Report::of(world, match_id).expect("it is a match");
    if let Some(sample) = &pool.sample {
        report.copy_fingerprints(sample);
    }
    world.despawn(match_id);
    Ok(Some(report))
}

/// Writes a replay, and says so if it has another name or length than was asked for.
fn keep(
    mut replay: Replay,
    side: Option<[usize; 2]>,
    cut_at: Option<&str>,
    pool: &Pool,
) -> Result<(), Error> {
    let report = &mut replay.head.report;
    if let Some(sample) = &pool.sample {
        report.copy_fingerprints(sample);
    }
    let stem = side.map_or(report.seed.to_string(), |it| {
        Fixture::file_stem(report.seed, it)
    });
    let name = format!("{}-{stem}.{}", report.game, Replay::EXTENSION);
    let wanted = pool.record.clone().unwrap_or_default().join(&name);
    let path = replay.keep(&wanted)?;
    let warn = |text| {
        let text = format!("{}: {text}", path.display());
        pool.bar.suspend(|| progress::warn(&text));
    };
    if path != wanted {
        warn(format!(
            "it has this name because {name} holds another match"
        ));
    }
    if let Some(limit) = cut_at {
        warn(format!(
            "it ends at a replay's limit of {limit}, and its match plays on"
        ));
    }
    Ok(())
}

/// How many matches share the world: hundreds of cheap ones, or one whose bots search. No result
/// depends on it.
struct Crowd {
    size: usize,
    largest: usize,
}

impl Crowd {
    fn of(list: MatchList, pool: &Pool) -> Self {
        // An outside bot plays one match after another, and a crowd would need a process each.
        let outside = list.launches.iter().any(Launch::runs_programs);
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
