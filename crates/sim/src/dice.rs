//! Seeded randomness that is the same on every machine.

use std::hash::{BuildHasher, RandomState};

use bevy::platform::time::Instant;
use bevy::prelude::*;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::registry::AddState;
use crate::seat::Seat;

pub(crate) fn plugin(app: &mut App) {
    app.add_state::<Dice>("dice")
        .add_memory::<BotDice>("bot_dice");
}

/// A seed that nobody chose, short enough to type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(Instant::now()) % 1_000_000_000
}

/// A random stream. The one on a match is its rules' own, and no bot queries it.
///
/// Values are made from the generator's raw bits here, because a library may change how it does so,
/// and that would change every stored replay.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dice(Pcg32);

impl Dice {
    /// One of the independent streams of `seed`.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mixed = Pcg32::seed_from_u64(seed).next_u64();
        Self(Pcg32::seed_from_u64(mixed.wrapping_add(stream)))
    }

    /// A seed for further streams.
    #[inline]
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A whole number from 0 to `count` − 1.
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(count)) >> 32) as u32
    }

    /// A number from 0 to just under 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number from `low` to `high`.
    #[inline]
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }
}

/// A bot's own stream, on its seat.
#[derive(Component, Clone, Debug, PartialEq, Deref, DerefMut, Serialize, Deserialize)]
pub struct BotDice(Dice);

impl BotDice {
    /// Stream 0 is the rules'.
    pub(crate) fn new(seed: u64, seat: Seat) -> Self {
        Self(Dice::new(seed, 1 + u64::from(seat.0)))
    }
}
