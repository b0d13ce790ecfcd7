//! One seat's state, which is how a replay holds a change of player or handling.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::copy::{check, store};
use crate::members::InMatch;
use crate::registry::Registry;
use crate::seat::Player;

/// Who is in a seat, and its state under the rules, without its controller.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredSeat {
    player: Player,
    state: BTreeMap<String, Value>,
}

impl StoredSeat {
    /// Copies `seat`, if it is taken.
    pub fn take(world: &World, seat: Entity) -> Option<Self> {
        let player = world.get::<Player>(seat)?.clone();
        let registry = world.resource::<Registry>();
        let mut parts = registry.copy(world.entity(seat));
        parts.retain(|(name, _)| registry.is_state(name));
        let state = store(&parts);
        Some(Self { player, state })
    }

    /// Makes `seat` like this. After an error, its match must not be played or drawn.
    pub fn apply(&self, world: &mut World, seat: Entity) -> Result<(), String> {
        let &InMatch(match_id) = world.get(seat).ok_or("that seat has gone")?;
        let registry = world.resource::<Registry>().clone();
        let parts = registry.read(&self.state)?;
        let mut entity = world.entity_mut(seat);
        // A member that lost its number would be given the next one.
        registry.strip_all_but(&mut entity, &parts);
        parts.iter().for_each(|(_, part)| part.insert(&mut entity));
        entity.insert(self.player.clone());
        check(world, match_id)
    }
}
