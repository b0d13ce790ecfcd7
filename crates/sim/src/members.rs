//! A match owns its members: seats, balls, paddles and boards.

use std::marker::PhantomData;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::registry::AddState;

pub(crate) fn plugin(app: &mut App) {
    app.add_state::<NextNumber>("next_number")
        .add_state::<Number>("number");
}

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
    /// Those of a match, or none if it is no match.
    pub fn of(world: &World, match_id: Entity) -> &[Entity] {
        world
            .get::<Self>(match_id)
            .map_or(&[], |members| &members.0)
    }
}

/// On a match: those of its members that have a `C`, oldest first. It follows them as they come and
/// go, once [`AddMembers::add_members`](crate::AddMembers::add_members) has named the type.
#[derive(Component, Deref)]
pub struct MembersWith<C: Component> {
    #[deref]
    members: Vec<Entity>,
    kind: PhantomData<C>,
}

impl<C: Component> MembersWith<C> {
    /// Those of a match, or none if it is no match.
    pub fn of(world: &World, match_id: Entity) -> &[Entity] {
        world.get::<Self>(match_id).map_or(&[], |it| &it.members)
    }

    /// Goes by the order of all members, which a restored match shares with the one that was saved.
    /// A member that spawns with a `C` is not yet among them at `Add`.
    pub(crate) fn relist(added: On<Insert, C>, members: Query<&InMatch>, mut commands: Commands) {
        let Ok(&InMatch(match_id)) = members.get(added.entity) else {
            return;
        };
        commands.queue(move |world: &mut World| {
            let mut members = Members::of(world, match_id).to_vec();
            members.retain(|&member| world.get::<C>(member).is_some());
            if let Ok(mut entity) = world.get_entity_mut(match_id) {
                entity.insert(Self {
                    members,
                    kind: PhantomData,
                });
            }
        });
    }

    pub(crate) fn strike_off(
        gone: On<Remove, C>,
        members: Query<&InMatch>,
        mut lists: Query<&mut Self>,
    ) {
        if let Ok(&InMatch(match_id)) = members.get(gone.entity)
            && let Ok(mut list) = lists.get_mut(match_id)
        {
            list.members.retain(|&member| member != gone.entity);
        }
    }
}

impl<C: Component> Default for MembersWith<C> {
    fn default() -> Self {
        Self {
            members: Vec::new(),
            kind: PhantomData,
        }
    }
}

/// A member's number in its match, given as it spawns. Unlike an `Entity`, it survives a save.
#[derive(
    Component,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[component(on_add = take_number)]
pub struct Number(u32);

#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct NextNumber(u32);

fn take_number(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&InMatch(match_id)) = world.get(entity)
        && let Some(mut next) = world.get_mut::<NextNumber>(match_id)
    {
        let number = Number(next.0);
        next.0 = next.0.wrapping_add(1);
        if let Some(mut own) = world.get_mut::<Number>(entity) {
            *own = number;
        }
    }
}
