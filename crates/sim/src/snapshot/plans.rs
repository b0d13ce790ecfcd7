//! Copies of what a seat's bot had in mind, for a replay to show without thinking.

use std::any::Any;
use std::sync::Arc;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use crate::registry::Stored;

type Copied = Arc<dyn Any + Send + Sync>;

/// On a seat of a replay: copies of the components that a view draws of a bot. They are not the
/// components themselves, so no system of the tick can act on them, and no snapshot holds them.
#[derive(Component, Clone, Default)]
pub struct Plans(Vec<Copied>);

/// On a match while some view draws its minds. A replay finds its [`Plans`] only then.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct PlansOnShow;

/// A seat's `C`, whether a bot is making it now or a replay is showing it.
#[derive(QueryData)]
pub struct Planned<C: Component> {
    live: Option<&'static C>,
    copies: Option<&'static Plans>,
}

impl<'w, C: Component> PlannedItem<'w, '_, C> {
    /// It, if the seat has one.
    pub fn get(&self) -> Option<&'w C> {
        self.live.or_else(|| self.copies?.get())
    }

    /// Whether a bot is making it now.
    pub fn is_live(&self) -> bool {
        self.live.is_some()
    }
}

/// One kind of plan, with its type erased.
#[derive(Clone)]
pub struct PlanKind {
    name: &'static str,
    copy: fn(EntityRef) -> Option<Copied>,
    stamp: fn(EntityRef) -> Option<u32>,
    write: fn(EntityRef) -> Option<String>,
    read: Arc<dyn Fn(&str) -> Option<Copied> + Send + Sync>,
}

impl PlanKind {
    /// Its name in a file.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A number that differs whenever the seat's may have changed.
    pub fn stamp(&self, seat: EntityRef) -> Option<u32> {
        (self.stamp)(seat)
    }

    /// The seat's, as JSON.
    pub fn write(&self, seat: EntityRef) -> Option<String> {
        (self.write)(seat)
    }
}

#[derive(Resource, Default)]
struct Kinds(Vec<PlanKind>);

impl Plans {
    /// Has replays show the `C` of a bot's seat. An outside bot's is kept in the file under `name`,
    /// and is shown from there only if it `is_sound`.
    pub fn register<C: Stored>(app: &mut App, name: &'static str, is_sound: fn(&C) -> bool) {
        let kind = PlanKind {
            name,
            copy: |seat| Some(Arc::new(seat.get::<C>()?.clone())),
            stamp: |seat| Some(seat.get_change_ticks::<C>()?.changed.get()),
            write: |seat| serde_json::to_string(seat.get::<C>()?).ok(),
            read: Arc::new(move |json| {
                let plan = serde_json::from_str::<C>(json).ok().filter(is_sound)?;
                Some(Arc::new(plan))
            }),
        };
        app.world_mut().get_resource_or_init::<Kinds>().0.push(kind);
    }

    /// All that have been registered.
    pub fn kinds(world: &World) -> &[PlanKind] {
        world.get_resource::<Kinds>().map_or(&[], |kinds| &kinds.0)
    }

    /// Copies those that a seat has now.
    pub fn of(world: &World, seat: Entity) -> Self {
        let (kinds, seat) = (Self::kinds(world).iter(), world.entity(seat));
        Self(kinds.filter_map(|kind| (kind.copy)(seat)).collect())
    }

    /// From names and JSON. What is unknown or unsound is left out.
    pub fn read<'a>(world: &World, parts: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let read = |(name, json)| {
            let kind = Self::kinds(world).iter().find(|kind| kind.name == name)?;
            (kind.read)(json)
        };
        Self(parts.filter_map(read).collect())
    }

    /// The copy of one of them.
    pub fn get<C: Component>(&self) -> Option<&C> {
        self.0.iter().find_map(|plan| plan.downcast_ref())
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
