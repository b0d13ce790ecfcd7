//! Why a match is on the table, where that changes what is kept of it.

use bevy::prelude::*;
use tape::Recording;

use crate::words::people_in;

/// On a match of Watch, which is introduced, and followed by another.
#[derive(Component)]
pub(crate) struct Show;

/// On a match that belongs to a tournament, which saves it and has it back afterwards.
#[derive(Component)]
pub(crate) struct Lent;

/// Whether only bots have had a hand in it.
pub(crate) fn is_untouched(recording: &Recording) -> bool {
    !recording.notes.helped && people_in(&recording.notes.setup).next().is_none()
}

/// Whether it leaves no file. An evening of shows would push a player's own replays out.
pub(super) fn is_passing(world: &World, match_id: Entity) -> bool {
    world.get_entity(match_id).is_ok_and(|it| {
        (it.contains::<Show>() || it.contains::<Lent>()) && it.get().is_some_and(is_untouched)
    })
}
