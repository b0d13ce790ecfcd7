//! The components that make up a match, each under a name that never changes.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use storage::printable;

/// A component that can be saved. It holds no `Entity`, no number that is not finite, and no map
/// whose keys are not text.
pub trait Stored: Component + Clone + Serialize + DeserializeOwned {}

impl<C: Component + Clone + Serialize + DeserializeOwned> Stored for C {}

/// Registers the components of matches and their members. One that is not registered is lost when
/// its match is restored.
pub trait AddState {
    /// Registers state of the rules, which is saved and hashed. A field that is added after a
    /// release needs a default, and must be skipped while it has it, to keep old hashes.
    fn add_state<C: Stored>(&mut self, name: &str) -> &mut Self;

    /// Registers a controller's memory or plan. It is saved, is not hashed, and is removed from a
    /// seat when someone else takes it.
    fn add_memory<C: Stored>(&mut self, name: &str) -> &mut Self;
}

impl AddState for App {
    fn add_state<C: Stored>(&mut self, name: &str) -> &mut Self {
        register::<C>(self, name.into(), Role::State);
        self
    }

    fn add_memory<C: Stored>(&mut self, name: &str) -> &mut Self {
        register::<C>(self, name.into(), Role::Memory);
        self
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// Rules and counts. They are not hashed, so that a later release can add one and still give
    /// an old file's hash.
    Unhashed,
    State,
    Memory,
}

pub(crate) fn register<C: Stored>(app: &mut App, name: String, role: Role) {
    let kind = Kind {
        id: TypeId::of::<C>(),
        role,
        get: |entity| entity.get::<C>().map(|part| part as &dyn Part),
        remove: |entity| {
            entity.remove::<C>();
        },
        read: |json| Ok(Arc::new(C::deserialize(json)?)),
    };
    let mut registry = app.world_mut().get_resource_or_init::<Registry>();
    let earlier = Arc::make_mut(&mut registry.0).insert(name.as_str().into(), kind);
    assert!(
        earlier.is_none_or(|earlier| earlier.id == kind.id),
        "two components are registered as `{name}`"
    );
}

/// Sorted by name, so that a hash does not depend on the order of plugins.
#[derive(Resource, Clone, Default)]
pub(crate) struct Registry(Arc<BTreeMap<Arc<str>, Kind>>);

#[derive(Clone, Copy)]
struct Kind {
    id: TypeId,
    role: Role,
    get: for<'a> fn(EntityRef<'a>) -> Option<&'a dyn Part>,
    remove: fn(&mut EntityWorldMut),
    read: fn(&Value) -> serde_json::Result<Arc<dyn Part>>,
}

impl Registry {
    pub(crate) fn copy(&self, entity: EntityRef) -> Parts {
        (self.0.iter())
            .filter_map(|(name, kind)| Some((name.clone(), (kind.get)(entity)?.copy())))
            .collect()
    }

    pub(crate) fn is_state(&self, name: &str) -> bool {
        (self.0.get(name)).is_some_and(|kind| kind.role == Role::State)
    }

    pub(crate) fn read(&self, stored: &BTreeMap<String, Value>) -> Result<Parts, String> {
        let read = |(name, json): (&String, _)| {
            let unknown = || format!("'{}' is no part of any game", printable(name));
            let (name, kind) = self.0.get_key_value(name.as_str()).ok_or_else(unknown)?;
            let part = (kind.read)(json).map_err(|cause| format!("{name}: {cause}"))?;
            Ok((name.clone(), part))
        };
        stored.iter().map(read).collect()
    }

    /// Writes the name and JSON of each of the entity's hashed components.
    pub(crate) fn write_state(&self, entity: EntityRef, bytes: &mut Vec<u8>) {
        for (name, kind) in self.0.iter().filter(|(_, kind)| kind.role == Role::State) {
            if let Some(part) = (kind.get)(entity) {
                bytes.extend(name.bytes());
                part.write_json(bytes);
            }
        }
    }

    /// Removes all that was registered.
    pub(crate) fn strip(&self, entity: &mut EntityWorldMut) {
        self.0.values().for_each(|kind| (kind.remove)(entity));
    }

    /// Removes the state and the memory that are not among `kept`. Counts stay as they are.
    pub(crate) fn strip_all_but(&self, entity: &mut EntityWorldMut, kept: &Parts) {
        let others = self
            .0
            .iter()
            .filter(|(_, kind)| kind.role != Role::Unhashed)
            .filter(|(name, _)| !kept.iter().any(|(kept, _)| kept == *name));
        others.for_each(|(_, kind)| (kind.remove)(entity));
    }

    /// Whether two entities have the same components, apart from any controller's.
    pub(crate) fn are_alike(&self, one: EntityRef, other: EntityRef) -> bool {
        self.of_rules()
            .all(|kind| (kind.get)(one).is_some() == (kind.get)(other).is_some())
    }

    /// Makes one entity like another, and leaves its controller alone.
    pub(crate) fn mirror(&self, from: EntityRef, to: &mut EntityWorldMut) {
        for kind in self.of_rules() {
            match (kind.get)(from) {
                Some(part) => part.insert(to),
                None if (kind.get)(to.as_readonly()).is_some() => (kind.remove)(to),
                None => {}
            }
        }
    }

    fn of_rules(&self) -> impl Iterator<Item = &Kind> {
        self.0.values().filter(|kind| kind.role != Role::Memory)
    }

    /// Removes a seat's controller.
    pub(crate) fn forget(&self, seat: &mut EntityWorldMut) {
        let memories = self.0.values().filter(|kind| kind.role == Role::Memory);
        memories.for_each(|kind| (kind.remove)(seat));
    }
}

/// One entity's components, by name.
pub(crate) type Parts = Vec<(Arc<str>, Arc<dyn Part>)>;

/// A [`Stored`] component of any type.
pub(crate) trait Part: Send + Sync {
    fn copy(&self) -> Arc<dyn Part>;
    fn insert(&self, entity: &mut EntityWorldMut);
    fn to_json(&self) -> Value;
    fn write_json(&self, bytes: &mut Vec<u8>);
}

const IS_JSON: &str = "a stored component is written as JSON";

impl<C: Stored> Part for C {
    fn copy(&self) -> Arc<dyn Part> {
        Arc::new(self.clone())
    }

    fn insert(&self, entity: &mut EntityWorldMut) {
        entity.insert(self.clone());
    }

    fn to_json(&self) -> Value {
        serde_json::to_value(self).expect(IS_JSON)
    }

    fn write_json(&self, bytes: &mut Vec<u8>) {
        serde_json::to_writer(bytes, self).expect(IS_JSON);
    }
}
