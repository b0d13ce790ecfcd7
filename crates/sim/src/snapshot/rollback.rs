//! Corrects a match in place, so that its controllers and its views carry on.

use bevy::prelude::*;

use crate::matches::{Elapsed, Outcome};
use crate::members::{InMatch, Members, Number};
use crate::prediction::{Predicted, Repeating};
use crate::registry::Registry;
use crate::seat::Seat;

/// Comes before and after a [`roll_back`], for what smooths the jump.
#[derive(Event, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Correction {
    /// The match.
    pub match_id: Entity,
    /// False before, and true after.
    pub is_done: bool,
}

/// Gives a match the state of its `truth`, an earlier moment of it in another world. Then it calls
/// `repeat`, whose ticks read only the intents that it sets.
///
/// Unlike [`Snapshot::restore`](crate::Snapshot::restore), it leaves controllers and their memory
/// as they are, and a member that both have keeps its entity.
pub fn roll_back(
    world: &mut World,
    match_id: Entity,
    truth: (&World, Entity),
    repeat: impl FnOnce(&mut World),
) {
    world.trigger(Correction {
        match_id,
        is_done: false,
    });
    copy_state(world, match_id, truth);
    world.insert_resource(Repeating);
    repeat(world);
    world.remove_resource::<Repeating>();
    world.trigger(Correction {
        match_id,
        is_done: true,
    });
}

fn copy_state(world: &mut World, match_id: Entity, (truth, true_id): (&World, Entity)) {
    let registry = world.resource::<Registry>().clone();
    let (true_members, mut members) = (
        Members::of(truth, true_id),
        Members::of(world, match_id).to_vec(),
    );
    // Members are in order of age, so all that follow the first difference are spawned anew.
    let is_same = |&(&ours, &theirs): &(&Entity, &Entity)| {
        let (ours, theirs) = (world.entity(ours), truth.entity(theirs));
        ours.get::<Number>() == theirs.get::<Number>()
            && (ours.contains::<Seat>() || registry.are_alike(ours, theirs))
    };
    let kept = members.iter().zip(true_members).take_while(is_same).count();
    for member in members.drain(kept..) {
        world.despawn(member);
    }
    members.resize_with(true_members.len(), || world.spawn(InMatch(match_id)).id());
    for (&ours, &theirs) in members.iter().zip(true_members) {
        registry.mirror(truth.entity(theirs), &mut world.entity_mut(ours));
    }

    let mut entity = world.entity_mut(match_id);
    registry.mirror(truth.entity(true_id), entity.remove::<Outcome>());
    if let Some(&Elapsed(now)) = entity.get()
        && let Some(mut predicted) = entity.get_mut::<Predicted>()
    {
        predicted.undo_after(now);
    }
}
