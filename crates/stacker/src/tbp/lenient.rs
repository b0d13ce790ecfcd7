//! Reads fields as peers write them. One that we can do without never costs its message.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::{Location, Placement, Spin};

/// A field of another shape counts as absent: it may be a peer's own, of the same name.
pub(super) fn or_default<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(
    field: D,
) -> Result<T, D::Error> {
    Ok(T::deserialize(Value::deserialize(field)?).unwrap_or_default())
}

/// A count, which some games start at −1.
pub(super) fn count<'de, D: Deserializer<'de>>(field: D) -> Result<u32, D::Error> {
    match Value::deserialize(field)? {
        Value::Null => Ok(0),
        Value::Bool(is_on) => Ok(is_on.into()),
        other => (other.as_f64().map(|count| count as u32))
            .ok_or_else(|| D::Error::custom("a count is a number")),
    }
}

/// A boolean, or a count that is true above 0.
pub(super) fn flag<'de, D: Deserializer<'de>>(field: D) -> Result<bool, D::Error> {
    Ok(count(field)? > 0)
}

#[derive(Deserialize)]
struct Move {
    location: Location,
    spin: Option<Spin>,
}

/// A move, which has no spin unless it says so.
pub(super) fn one_move<'de, D: Deserializer<'de>>(field: D) -> Result<Placement, D::Error> {
    let Move { location, spin } = Move::deserialize(field)?;
    let spin = spin.unwrap_or(Spin::None);
    Ok(Placement { location, spin })
}

/// The moves of a list that can be read. If it has only others, the first one's fault is told.
pub(super) fn moves<'de, D: Deserializer<'de>>(field: D) -> Result<Vec<Placement>, D::Error> {
    let listed = Vec::<Value>::deserialize(field)?;
    let moves: Vec<_> = listed.iter().flat_map(one_move).collect();
    match listed.first().map(one_move) {
        Some(Err(cause)) if moves.is_empty() => Err(D::Error::custom(cause)),
        _ => Ok(moves),
    }
}
