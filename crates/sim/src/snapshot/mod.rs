//! State is data: a match can be copied, saved, restored and hashed, whatever its game.

mod hash;
mod registry;
mod seat;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use hash::Hash;
use registry::Part;
pub use registry::{AddState, Stored};
pub(crate) use registry::{Registry, Role, register};
pub use seat::StoredSeat;

use crate::{Catalogue, Clock, InMatch, Inputs, Match, Members, Player, PlayerKind, Seat, Seats};

/// Far above any real match, whose members are its seats, balls and capsules.
const MOST_MEMBERS: usize = 4096;

/// A copy of a match at one tick, bots' memory included. It is cheap to take and to clone.
#[derive(Clone)]
pub struct Snapshot {
    game: Parts,
    members: Vec<Parts>,
}

/// One entity's components, by name.
type Parts = Vec<(Arc<str>, Arc<dyn Part>)>;

/// A [`Snapshot`] as a file holds it: the components of the match and of each member, by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredSnapshot {
    #[serde(rename = "match")]
    game: BTreeMap<String, Value>,
    members: Vec<BTreeMap<String, Value>>,
}

impl Snapshot {
    /// Copies `game`.
    pub fn take(world: &World, game: Entity) -> Self {
        let registry = world.resource::<Registry>();
        let members = Members::of(world, game);
        let copy = |&entity| registry.copy(world.entity(entity));
        Self {
            game: copy(&game),
            members: members.iter().map(copy).collect(),
        }
    }

    /// Spawns a match that goes on from here.
    pub fn spawn(&self, world: &mut World) -> Entity {
        let game = world.spawn_empty().id();
        self.restore(world, game);
        game
    }

    /// Puts `game` back to this state. Its members are spawned anew, and its clock keeps its speed.
    pub fn restore(&self, world: &mut World, game: Entity) {
        let registry = world.resource::<Registry>().clone();
        registry.strip(world.entity_mut(game).despawn_related::<Members>());

        let mut seats = Vec::new();
        for parts in &self.members {
            let mut member = world.spawn(InMatch(game));
            parts.iter().for_each(|(_, part)| part.insert(&mut member));
            if member
                .get::<Player>()
                .is_some_and(|player| player.kind == PlayerKind::Human)
            {
                member.insert(Inputs::default());
            }
            if member.contains::<Seat>() {
                seats.push(member.id());
            }
        }

        let mut entity = world.entity_mut(game);
        self.game
            .iter()
            .for_each(|(_, part)| part.insert(&mut entity));
        if let Some(mut clock) = entity.get_mut::<Clock>() {
            clock.awaited = default();
        }
        let name = entity.get::<Match>().map(|about| about.game.clone());
        if let Ok(known) = world
            .resource::<Catalogue>()
            .game(&name.unwrap_or_default())
        {
            for &seat in &seats {
                (known.hooks.insert_intent)(&mut world.entity_mut(seat));
            }
        }
        world.entity_mut(game).insert(Seats(seats));
    }

    /// The form that is saved.
    pub fn store(&self) -> StoredSnapshot {
        StoredSnapshot {
            game: store(&self.game),
            members: self.members.iter().map(store).collect(),
        }
    }
}

fn store(parts: &Parts) -> BTreeMap<String, Value> {
    let stored = |(name, part): &(Arc<str>, Arc<dyn Part>)| (name.to_string(), part.to_json());
    parts.iter().map(stored).collect()
}

impl StoredSnapshot {
    /// Reads it, and checks that it is a match that one of the games of `world` can play.
    pub fn load(&self, world: &mut World) -> Result<Snapshot, String> {
        if self.members.len() > MOST_MEMBERS {
            return Err(format!("the match has more than {MOST_MEMBERS} members"));
        }
        let registry = world.resource::<Registry>();
        let members = self.members.iter().map(|member| registry.read(member));
        let snapshot = Snapshot {
            game: registry.read(&self.game)?,
            members: members.collect::<Result<_, _>>()?,
        };
        // A game checks components in a world, so the match is spawned for a moment.
        let trial = snapshot.spawn(world);
        let verdict = check(world, trial);
        world.despawn(trial);
        verdict.map(|()| snapshot)
    }
}

fn check(world: &World, game: Entity) -> Result<(), String> {
    let about = world.get::<Match>(game).ok_or("it holds no match")?;
    let known = world.resource::<Catalogue>().game(&about.game);
    let known = known.map_err(|error| error.to_string())?;
    let mode = known.mode(&about.mode).map_err(|error| error.to_string())?;
    let seats = Seats::of(world, game);
    let in_order = seats.iter().enumerate().all(|(index, &seat)| {
        world
            .get::<Seat>(seat)
            .is_some_and(|seat| seat.index() == index)
            && world.get::<Player>(seat).is_some()
    });
    let members = Members::of(world, game);
    let nested = members
        .iter()
        .any(|&member| world.get::<Match>(member).is_some());
    if !in_order || nested || !mode.seats.contains(&seats.len()) {
        return Err(format!("its seats are not those of {}", mode.name));
    }
    (known.hooks.check_match)(world, game)
}
