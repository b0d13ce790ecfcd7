//! Puts the plans of the moment on the seats of a replay whose minds are on show.

use std::sync::Arc;

use bevy::prelude::*;
use sim::{Elapsed, Phase, Plans, PlansOnShow, Player, PlayerKind, Seat, Seats, Tick};

use super::recall::{Recall, Rethinkers, rethink_between_frames};
use crate::playback::{Playing, end_ticks};

pub(crate) fn plugin(app: &mut App) {
    let show = || show_all_minds.run_if(any_with_component::<Recalling>);
    // Once a frame too, since plans come in while a replay stands still.
    app.add_observer(put_away)
        .add_systems(PreUpdate, show())
        .add_systems(Tick, show().after(end_ticks).before(Phase::Tidy));
    if cfg!(target_family = "wasm") {
        app.insert_non_send(Rethinkers::default())
            .add_systems(Last, rethink_between_frames);
    }
}

/// On a match that shows a replay.
#[derive(Component)]
pub(crate) struct Recalling(pub Arc<Recall>);

/// On an outside bot's seat: which of its drawings its plans were read from.
#[derive(Component, PartialEq)]
struct Edition(usize);

fn show_all_minds(
    world: &mut World,
    shown: &mut QueryState<Entity, (With<Recalling>, With<PlansOnShow>)>,
) {
    for match_id in shown.iter(world).collect::<Vec<_>>() {
        show_minds(world, match_id);
    }
}

pub(crate) fn show_minds(world: &mut World, match_id: Entity) -> Option<()> {
    world.get::<PlansOnShow>(match_id)?;
    let recall = world.get::<Recalling>(match_id)?.0.clone();
    let tape = world.get::<Playing>(match_id)?.tape.clone();
    let &Elapsed(now) = world.get(match_id)?;
    for entity in Seats::of(world, match_id).to_vec() {
        let &seat = world.get::<Seat>(entity)?;
        let (edition, drawings) = tape.drawings.at(seat, now);
        let (plans, edition) = match world.get::<Player>(entity)?.kind {
            PlayerKind::Outside if world.get(entity) == Some(&Edition(edition)) => continue,
            PlayerKind::Outside => (Some(Plans::read(world, drawings)), edition),
            PlayerKind::Bot => (recall.plans(world, seat, now), 0),
            PlayerKind::Human => (None, 0),
        };
        let shown = (plans.unwrap_or_default(), Edition(edition));
        world.entity_mut(entity).insert(shown);
    }
    Some(())
}

/// Plans that are no longer kept up would be out of date when they are next shown.
fn put_away(
    hidden: On<Remove, (PlansOnShow, Recalling)>,
    matches: Query<&Seats>,
    mut commands: Commands,
) {
    for &seat in matches.get(hidden.entity).map_or(&[][..], |seats| seats) {
        commands.entity(seat).try_remove::<(Plans, Edition)>();
    }
}
