//! Why a match is on the table, where that changes what is kept of it.

use bevy::prelude::*;
use tape::Recording;

use crate::stored::is_untouched;

/// On a match of Watch, which is introduced, and followed by another.
#[derive(Component)]
pub(crate) struct Show;

/// On a match that belongs to a tournament, which saves it and has it back afterwards.
#[derive(Component)]
pub(crate) struct Lent;

/// On a match of a room, which runs it and keeps its replay. Nothing stops, rewinds or helps it.
#[derive(Component)]
pub(crate) struct Online;

/// Whether the match on the table is no room's.
pub(crate) fn is_offline(online: Query<(), With<Online>>) -> bool {
    online.is_empty()
}

/// Whether the table leaves no file of it. An evening of shows would push a player's own replays out.
pub(super) fn is_passing(world: &World, match_id: Entity) -> bool {
    world.get_entity(match_id).is_ok_and(|it| {
        let is_untouched = it
            .get::<Recording>()
            .is_some_and(|it| is_untouched(&it.notes));
        it.contains::<Online>()
            || ((it.contains::<Show>() || it.contains::<Lent>()) && is_untouched)
    })
}

/// Whether the table saves it while it is unfinished.
pub(super) fn is_kept_here(world: &World, match_id: Entity) -> bool {
    !is_passing(world, match_id) && world.get::<Lent>(match_id).is_none()
}
