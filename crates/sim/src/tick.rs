//! The fixed tick: one single-threaded schedule that advances the matches that are owed a tick.

use bevy::ecs::query::Allow;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Clock, Elapsed, Members, Outcome};

pub(crate) fn plugin(app: &mut App) {
    use Phase::*;
    let mut schedule = Schedule::new(Tick);
    schedule
        .set_executor(SingleThreadedExecutor::new())
        .configure_sets((Prepare, Decide, Act, Move, Judge, Record, Tidy).chain())
        .add_systems(count_tick.in_set(Prepare));
    app.add_schedule(schedule);
    app.world_mut().register_disabling_component::<Resting>();
}

/// Ticks in one second of game time.
pub const TICKS_PER_SECOND: u32 = 120;

/// The schedule of one tick. Its queries see only the matches that take this tick.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// The steps of a tick, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The tick is counted, and long searches deliver their answers.
    Prepare,
    /// Controllers write intents.
    Decide,
    /// The rules read intents.
    Act,
    /// Things move and collide.
    Move,
    /// Points are scored and matches end.
    Judge,
    /// Intents are still there to be read, and state is final.
    Record,
    /// Intents and presses are cleared.
    Tidy,
}

/// A length of game time, or a moment counted from a match's start.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Ticks(pub u32);

impl Ticks {
    /// The nearest number of ticks. Negative lengths give none.
    #[inline]
    pub fn from_seconds(seconds: f32) -> Self {
        Self((seconds * TICKS_PER_SECOND as f32 + 0.5) as u32)
    }

    /// The same length in seconds.
    #[inline]
    pub const fn seconds(self) -> f32 {
        self.0 as f32 / TICKS_PER_SECOND as f32
    }
}

impl std::ops::Add for Ticks {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// Stops at zero.
impl std::ops::Sub for Ticks {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// Hides a match and its members from every query while others tick. Being a disabling component,
/// it needs no filter that a game could forget. It exists only inside [`run_passes`].
#[derive(Component)]
struct Resting;

pub(crate) fn count_tick(mut matches: Query<&mut Elapsed>) {
    for mut elapsed in &mut matches {
        elapsed.0 = elapsed.0 + Ticks(1);
    }
}

/// Advances one match by `ticks`, or to its end, whatever its clock says. The others stay still.
pub fn run_ticks(world: &mut World, game: Entity, ticks: Ticks) {
    let mut left = ticks.0;
    run_passes(world, |entity, _| {
        let due = entity == game && left > 0;
        left -= u32::from(due);
        due
    });
}

/// Runs the schedule until no unfinished match takes a tick. `takes_tick` is asked once for each
/// match before each pass, and a match that says no sits out the rest of the call.
pub(crate) fn run_passes(
    world: &mut World,
    mut takes_tick: impl FnMut(Entity, &mut Clock) -> bool,
) {
    let mut matches = world.query::<(Entity, &mut Clock, Has<Outcome>)>();
    let mut stopping = Vec::new();
    let mut any_rests = false;
    world.schedule_scope(Tick, |world, schedule| {
        loop {
            let mut any_ticks = false;
            for (entity, mut clock, over) in matches.iter_mut(world) {
                if !over && takes_tick(entity, &mut clock) {
                    any_ticks = true;
                } else {
                    stopping.push(entity);
                }
            }
            if !any_ticks {
                break;
            }
            for game in stopping.drain(..) {
                rest(world, game);
                any_rests = true;
            }
            schedule.run(world);
        }
    });
    if any_rests {
        wake_all(world);
    }
}

fn rest(world: &mut World, game: Entity) {
    let members = Members::of(world, game).to_vec();
    for entity in members.into_iter().chain([game]) {
        world.entity_mut(entity).insert(Resting);
    }
}

fn wake_all(world: &mut World) {
    let mut resting = world.query_filtered::<Entity, (With<Resting>, Allow<Resting>)>();
    for entity in resting.iter(world).collect::<Vec<_>>() {
        world.entity_mut(entity).remove::<Resting>();
    }
}
