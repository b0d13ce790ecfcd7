//! What is known of the sets so far. They are read, and a bot tries their levels, in the background.

use std::sync::{Arc, Mutex};

use bevy::platform::collections::HashMap;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use sim::{
    Game, Games, Job, Launch, LevelCard, LevelLibrary, Outcome, Place, Report, Seat, Setup, Ticks,
    Way, run_ticks,
};

use crate::flow::{IN_BROWSER, Screen, Step};
use crate::screens::rehearsals::Rehearsals;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Home), |mut commands: Commands| {
        commands.remove_resource::<Index>()
    })
    .add_systems(
        Update,
        work.run_if(resource_exists::<Index>).in_set(Step::Menus),
    );
}

/// The sets that one job reads.
const SETS_AT_A_TIME: usize = 8;
/// A set is as hard as so many of its levels, from all through it.
const SAMPLES: usize = 3;
const TEST_SEED: u64 = 1;
/// A level that takes longer counts as failed.
const LONGEST_TEST: Ticks = Ticks(600 * sim::TICKS_PER_SECOND);
const TICKS_A_SLICE: Ticks = Ticks(240);
/// A browser has no threads, and gives this much of each frame.
const SECONDS_A_FRAME: f32 = 0.004;

/// The levels of a set, or why it cannot be read.
pub(super) type Levels = Result<Arc<[LevelCard]>, String>;

#[derive(Resource)]
pub(super) struct Index {
    pub game: Arc<Game>,
    pub library: &'static dyn LevelLibrary,
    sets: HashMap<String, Levels>,
    /// By a level's key.
    difficulties: HashMap<String, f32>,
    /// The next is last.
    unread: Vec<String>,
    /// The first level that this frame has asked about in vain, with its key.
    untested: Option<(Place, String)>,
    reading: Option<Job<Vec<(String, Levels)>>>,
    testing: Option<Job<(String, f32)>>,
    /// Where levels are tried. It is made on first use.
    rehearsal: Arc<Mutex<Option<World>>>,
}

impl Index {
    pub(super) fn new(game: Arc<Game>, library: &'static dyn LevelLibrary) -> Self {
        Self {
            game,
            library,
            sets: default(),
            difficulties: default(),
            unread: Vec::new(),
            untested: None,
            reading: None,
            testing: None,
            rehearsal: default(),
        }
    }

    /// Has these sets read in their order, unless they have been.
    pub(super) fn read_ahead<'a>(&mut self, sets: impl DoubleEndedIterator<Item = &'a String>) {
        self.unread = sets
            .rev()
            .filter(|it| !self.sets.contains_key(*it))
            .cloned()
            .collect();
    }

    /// For a set that may have changed.
    pub(super) fn forget(&mut self, set: &str) {
        self.sets.remove(set);
    }

    pub(super) fn is_reading(&self) -> bool {
        self.reading.is_some() || !self.unread.is_empty()
    }

    /// If it has been read.
    pub(super) fn levels(&self, set: &str) -> Option<&Levels> {
        self.sets.get(set)
    }

    /// Reads it here and now.
    pub(super) fn read(&mut self, set: &str) -> Levels {
        let levels = read(self.library, set);
        self.sets.insert(set.into(), levels.clone());
        levels
    }

    /// That of one level, or of a whole set. What is not yet known is found out.
    pub(super) fn difficulty(&mut self, set: &str, level: Option<usize>) -> Option<f32> {
        let levels = self.sets.get(set)?.as_ref().ok()?;
        let count = level.map_or(SAMPLES.min(levels.len()), |_| 1);
        let mut sum = 0.0;
        for sample in 0..count {
            let level = level.unwrap_or((2 * sample + 1) * levels.len() / (2 * count));
            let key = &levels.get(level)?.key;
            let Some(difficulty) = self.difficulties.get(key) else {
                self.untested.get_or_insert_with(|| {
                    (
                        Place {
                            set: set.into(),
                            level,
                        },
                        key.clone(),
                    )
                });
                return None;
            };
            sum += difficulty;
        }
        Some(sum / count as f32)
    }

    fn start_reading(&mut self) {
        let (library, mut done) = (self.library, Vec::new());
        let mut sets = self
            .unread
            .split_off(self.unread.len().saturating_sub(SETS_AT_A_TIME));
        self.reading = Some(Job::start(move || {
            done.extend(sets.pop().map(|set| (set.clone(), read(library, &set))));
            sets.is_empty().then(|| std::mem::take(&mut done))
        }));
    }

    fn start_test(&mut self, place: &Place, key: String, games: Games) {
        let (library, rehearsal) = (self.library, self.rehearsal.clone());
        let (setup, mut run) = (library.setup(place, Way::Test), None);
        self.testing = Some(Job::start(move || {
            let mut world = rehearsal.lock().ok()?;
            let world = world.get_or_insert_with(|| std::mem::take(games.headless().world_mut()));
            let report = test_a_little(world, &setup, &mut run)?;
            // A file that has gone since it was read.
            let difficulty = report.map_or(f32::NAN, |report| {
                library.difficulty(&report.facts(Seat(0)))
            });
            Some((key.clone(), difficulty))
        }));
    }
}

fn read(library: &dyn LevelLibrary, set: &str) -> Levels {
    library
        .read(set)
        .map(Arc::from)
        .map_err(|it| it.to_string())
}

/// Once the test is over, gives its report if it could be started.
fn test_a_little(
    world: &mut World,
    setup: &Setup,
    run: &mut Option<(Entity, Ticks)>,
) -> Option<Option<Report>> {
    let Some((match_id, played)) = run else {
        let started = Launch::new(world, setup).and_then(|it| it.start(world, TEST_SEED));
        *run = started.ok().map(|match_id| (match_id, Ticks(0)));
        return run.is_none().then_some(None);
    };
    run_ticks(world, *match_id, TICKS_A_SLICE);
    // Nothing reads its messages, which would pile up.
    world.try_run_schedule(First).ok();
    *played = *played + TICKS_A_SLICE;
    (*played >= LONGEST_TEST || world.get::<Outcome>(*match_id).is_some()).then(|| {
        let report = Report::of(world, *match_id);
        world.despawn(*match_id);
        report
    })
}

fn work(mut index: ResMut<Index>, rehearsals: Res<Rehearsals>, screen: Res<State<Screen>>) {
    let (began, is_on_show) = (
        Instant::now(),
        matches!(
            screen.get(),
            Screen::Library | Screen::LevelSet | Screen::Journey
        ),
    );
    while IN_BROWSER
        && is_on_show
        && began.elapsed().as_secs_f32() < SECONDS_A_FRAME
        && (index.reading.as_ref().is_some_and(Job::advance)
            || index.testing.as_ref().is_some_and(Job::advance))
    {}
    if let Some(sets) = index.reading.as_ref().and_then(Job::poll) {
        index.reading = None;
        index.sets.extend(sets);
    }
    if let Some((key, difficulty)) = index.testing.as_ref().and_then(Job::poll) {
        index.testing = None;
        index.difficulties.insert(key, difficulty);
    }
    let untested = index
        .untested
        .take()
        .filter(|(_, key)| !index.difficulties.contains_key(key));
    match (&index.reading, &index.testing, untested) {
        (None, ..) if !index.unread.is_empty() => index.start_reading(),
        (None, None, Some((place, key))) => index.start_test(&place, key, rehearsals.0.clone()),
        _ => {}
    }
}
