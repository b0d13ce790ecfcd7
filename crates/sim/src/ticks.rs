//! Game time, which is counted in ticks.

use std::ops::RangeInclusive;

use serde::de::{self, Deserializer, Unexpected};
use serde::{Deserialize, Serialize};

/// Ticks in one second of game time.
pub const TICKS_PER_SECOND: u32 = 120;

/// A length of game time, or a moment counted from a match's start. It is saved as a number,
/// and a rules file may also give it as `"1.5 s"` or `"500 ms"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Ticks(pub u32);

impl Ticks {
    /// The nearest number of ticks. Negative lengths give none.
    #[inline]
    pub fn from_seconds(seconds: f32) -> Self {
        Self((seconds * TICKS_PER_SECOND as f32 + 0.5) as u32)
    }

    /// The same length in seconds.
    #[inline]
    pub const fn seconds(self) -> f32 {
        self.0 as f32 / TICKS_PER_SECOND as f32
    }

    /// As a clock shows it: `3:07`.
    pub fn to_clock(self) -> String {
        let seconds = self.0 / TICKS_PER_SECOND;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }

    /// Refuses a length from a file, by its `name` there, that is outside a range of `seconds`.
    pub fn check(self, name: &str, seconds: RangeInclusive<f32>) -> Result<(), String> {
        let (low, high) = seconds.into_inner();
        storage::ensure(
            (Self::from_seconds(low)..=Self::from_seconds(high)).contains(&self),
            &format!("`{name}` takes a time from \"{low} s\" to \"{high} s\""),
        )
    }
}

impl std::ops::Add for Ticks {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// Stops at zero.
impl std::ops::Sub for Ticks {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl<'de> Deserialize<'de> for Ticks {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() {
            input.deserialize_any(Length)
        } else {
            u32::deserialize(input).map(Self)
        }
    }
}

struct Length;

impl de::Visitor<'_> for Length {
    type Value = Ticks;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a time such as \"1.5 s\" or \"500 ms\", or a whole number of ticks")
    }

    fn visit_u64<E: de::Error>(self, ticks: u64) -> Result<Ticks, E> {
        let fitting = ticks.try_into().map(Ticks);
        fitting.map_err(|_| E::invalid_value(Unexpected::Unsigned(ticks), &self))
    }

    fn visit_i64<E: de::Error>(self, ticks: i64) -> Result<Ticks, E> {
        let fitting = ticks.try_into().map(Ticks);
        fitting.map_err(|_| E::invalid_value(Unexpected::Signed(ticks), &self))
    }

    /// A number that is the key of a map comes as text too.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Ticks, E> {
        let in_unit = |(unit, in_a_second): (&str, f32)| {
            let number: f32 = text.strip_suffix(unit)?.trim().parse().ok()?;
            (number.is_finite() && number >= 0.0).then(|| Ticks::from_seconds(number / in_a_second))
        };
        let length = [("ms", 1000.0), ("s", 1.0)].into_iter().find_map(in_unit);
        length
            .or_else(|| text.parse().ok().map(Ticks))
            .ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}
