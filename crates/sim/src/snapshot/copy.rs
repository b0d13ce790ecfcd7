//! A copy of a whole match, and the form in which a file holds it.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::catalogue::Catalogue;
use crate::clock::Clock;
use crate::inputs::Inputs;
use crate::matches::Match;
use crate::members::{InMatch, Members};
use crate::registry::{Part, Parts, Registry};
use crate::seat::{Player, PlayerKind, Seat, Seats};

/// Far above any real match, whose members are its seats, balls and capsules.
const MOST_MEMBERS: usize = 4096;

/// A copy of a match at one tick, bots' memory included. It is cheap to take and to clone.
#[derive(Clone)]
pub struct Snapshot {
    own: Parts,
    members: Vec<Parts>,
}

/// A [`Snapshot`] as a file holds it: the components of the match and of each member, by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredSnapshot {
    #[serde(rename = "match")]
    own: BTreeMap<String, Value>,
    members: Vec<BTreeMap<String, Value>>,
}

impl Snapshot {
    /// Copies a match.
    pub fn take(world: &World, match_id: Entity) -> Self {
        let registry = world.resource::<Registry>();
        let members = Members::of(world, match_id);
        let copy = |&entity| registry.copy(world.entity(entity));
        Self {
            own: copy(&match_id),
            members: members.iter().map(copy).collect(),
        }
    }

    /// Spawns a match that goes on from here.
    pub fn spawn(&self, world: &mut World) -> Entity {
        let match_id = world.spawn_empty().id();
        self.restore(world, match_id);
        match_id
    }

    /// Puts a match back to this state. Its members are spawned anew, and its clock keeps its speed.
    pub fn restore(&self, world: &mut World, match_id: Entity) {
        let registry = world.resource::<Registry>().clone();
        registry.strip(world.entity_mut(match_id).despawn_related::<Members>());

        let mut seats = Vec::new();
        for parts in &self.members {
            let mut member = world.spawn(InMatch(match_id));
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

        let mut entity = world.entity_mut(match_id);
        self.own
            .iter()
            .for_each(|(_, part)| part.insert(&mut entity));
        if let Some(mut clock) = entity.get_mut::<Clock>() {
            clock.awaited = default();
        }
        let name = entity.get::<Match>().map(|about| about.game.clone());
        if let Ok(game) = world
            .resource::<Catalogue>()
            .game(&name.unwrap_or_default())
        {
            for &seat in &seats {
                (game.hooks.insert_intent)(&mut world.entity_mut(seat));
            }
        }
        world.entity_mut(match_id).insert(Seats(seats));
    }

    /// Takes what it lacks from a copy of the same moment. A save from before a game kept some
    /// count gets it from its own replay.
    pub fn complete_from(&mut self, other: &Self) {
        let members = self.members.iter_mut().zip(&other.members);
        for (parts, others) in members.chain([(&mut self.own, &other.own)]) {
            for (name, part) in others {
                if parts.iter().all(|(known, _)| known != name) {
                    parts.push((name.clone(), part.clone()));
                }
            }
        }
    }

    /// The form that is saved.
    pub fn store(&self) -> StoredSnapshot {
        StoredSnapshot {
            own: store(&self.own),
            members: self.members.iter().map(store).collect(),
        }
    }
}

pub(super) fn store(parts: &Parts) -> BTreeMap<String, Value> {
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
            own: registry.read(&self.own)?,
            members: members.collect::<Result<_, _>>()?,
        };
        // A game checks components in a world, so the match is spawned for a moment.
        let trial = snapshot.spawn(world);
        let verdict = check(world, trial);
        world.despawn(trial);
        verdict.map(|()| snapshot)
    }
}

pub(super) fn check(world: &World, match_id: Entity) -> Result<(), String> {
    let about = world.get::<Match>(match_id).ok_or("it holds no match")?;
    let game = world.resource::<Catalogue>().game(&about.game);
    let game = game.map_err(|error| error.to_string())?;
    let mode = game.mode(&about.mode).map_err(|error| error.to_string())?;
    let seats = Seats::of(world, match_id);
    let in_order = seats.iter().enumerate().all(|(index, &seat)| {
        world
            .get::<Seat>(seat)
            .is_some_and(|seat| seat.index() == index)
            && world.get::<Player>(seat).is_some()
    });
    let members = Members::of(world, match_id);
    let nested = members
        .iter()
        .any(|&member| world.get::<Match>(member).is_some());
    if !in_order || nested || !mode.seats.contains(&seats.len()) {
        return Err(format!("its seats are not those of {}", mode.name));
    }
    (game.hooks.check_match)(world, match_id)
}
