//! Runs the tick over the matches that are owed one, and hides the others from it.

use bevy::ecs::query::Allow;
use bevy::prelude::*;

use crate::clock::Clock;
use crate::matches::{Elapsed, Outcome};
use crate::members::Members;
use crate::phase::{Phase, Tick};
use crate::ticks::Ticks;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Tick, count_tick.in_set(Phase::Prepare));
    app.world_mut().register_disabling_component::<Resting>();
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
pub fn run_ticks(world: &mut World, match_id: Entity, ticks: Ticks) {
    let mut left = ticks.0;
    run_passes(world, |entity, _| {
        let due = entity == match_id && left > 0;
        left -= u32::from(due);
        due
    });
}

/// Advances each match by its own number of `ticks`, or to its end.
pub fn run_each(world: &mut World, mut ticks: impl FnMut(Entity) -> Ticks) {
    for (match_id, mut clock) in world.query::<(Entity, &mut Clock)>().iter_mut(world) {
        clock.owe(ticks(match_id));
    }
    run_passes(world, |_, clock| clock.take_tick());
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
            for match_id in stopping.drain(..) {
                rest(world, match_id);
                any_rests = true;
            }
            tracing::debug_span!("tick").in_scope(|| schedule.run(world));
        }
    });
    if any_rests {
        wake_all(world);
    }
}

fn rest(world: &mut World, match_id: Entity) {
    let members = Members::of(world, match_id).to_vec();
    for entity in members.into_iter().chain([match_id]) {
        world.entity_mut(entity).insert(Resting);
    }
}

fn wake_all(world: &mut World) {
    let mut resting = world.query_filtered::<Entity, (With<Resting>, Allow<Resting>)>();
    for entity in resting.iter(world).collect::<Vec<_>>() {
        world.entity_mut(entity).remove::<Resting>();
    }
}
