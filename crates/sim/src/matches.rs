//! A match is an entity that owns its members: seats, balls, paddles and boards.

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{AddState, Clock, Seat, Seats, Ticks};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Highlight>()
        .add_memory::<Match>("match")
        .add_memory::<Outcome>("outcome")
        .add_state::<Elapsed>("elapsed")
        .add_state::<NextNumber>("next_number")
        .add_state::<Number>("number");
}

/// A match. Despawning it despawns its members.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Clock, Elapsed, NextNumber, Seats)]
pub struct Match {
    /// The game's name in the catalogue.
    pub game: String,
    /// The mode's name.
    pub mode: String,
    /// What its random streams come from.
    pub seed: u64,
}

/// The ticks that a match has played, the one in progress included.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, Serialize, Deserialize)]
pub struct Elapsed(pub Ticks);

/// Makes an entity a member of a match: it ticks, is saved and is despawned with it.
#[derive(Component, Clone, Copy, Debug)]
#[relationship(relationship_target = Members)]
#[require(Number)]
pub struct InMatch(pub Entity);

/// A match's members, oldest first. Where order matters, go through this and not a query, whose
/// order depends on the other matches in the world.
#[derive(Component, Debug, Deref)]
#[relationship_target(relationship = InMatch, linked_spawn)]
pub struct Members(Vec<Entity>);

impl Members {
    /// Those of `game`, or none if it is no match.
    pub fn of(world: &World, game: Entity) -> &[Entity] {
        world.get::<Self>(game).map_or(&[], |members| &members.0)
    }
}

/// A member's number in its match, given as it spawns. Unlike an `Entity`, it survives a save.
#[derive(
    Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize,
)]
#[component(on_add = take_number)]
pub struct Number(u32);

#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
struct NextNumber(u32);

fn take_number(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&InMatch(game)) = world.get(entity)
        && let Some(mut next) = world.get_mut::<NextNumber>(game)
    {
        let number = Number(next.0);
        next.0 = next.0.wrapping_add(1);
        if let Some(mut own) = world.get_mut::<Number>(entity) {
            *own = number;
        }
    }
}

/// Ends the match that it is put on.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// What ended it.
    pub end: End,
    /// Nobody, in a draw. A lone seat wins by reaching the goal.
    pub winner: Option<Seat>,
    /// How an outside bot failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Outcome {
    /// An end by a limit of time, or because a replay ends.
    pub const CUT_SHORT: Self = Self {
        end: End::Limit,
        winner: None,
        reason: None,
    };

    /// An end by the rules.
    pub fn finished(winner: Option<Seat>) -> Self {
        Self {
            end: End::Finished,
            winner,
            reason: None,
        }
    }
}

/// What ended a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    /// The rules.
    Finished,
    /// A limit on game time.
    Limit,
    /// An outside bot's failure.
    Forfeit,
}

/// A moment worth finding again: a point, a lost life, a cleared level or an attack.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Highlight {
    /// The match.
    pub game: Entity,
    /// Whose moment it was.
    pub seat: Seat,
    /// What happened, in a word or two.
    pub what: &'static str,
}
