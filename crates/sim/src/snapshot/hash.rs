//! A fingerprint of a match's state.

use std::fmt;
use std::hash::Hasher;

use bevy::prelude::*;
use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

use crate::members::Members;
use crate::registry::Registry;

/// FNV-1a over the JSON of the rules' state, shown as 16 hex digits. Controllers, plans and effects
/// are not in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hash(u64);

impl Hash {
    /// The hash of a match as it stands.
    pub fn of(world: &World, match_id: Entity) -> Self {
        let registry = world.resource::<Registry>();
        let members = Members::of(world, match_id);
        let mut bytes = Vec::new();
        for &entity in [match_id].iter().chain(members) {
            registry.write_state(world.entity(entity), &mut bytes);
        }
        let mut hasher = FnvHasher::default();
        hasher.write(&bytes);
        Self(hasher.finish())
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

impl From<Hash> for String {
    fn from(hash: Hash) -> Self {
        hash.to_string()
    }
}

impl TryFrom<String> for Hash {
    type Error = std::num::ParseIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&digits, 16).map(Self)
    }
}
