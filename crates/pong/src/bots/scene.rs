//! What a bot has to go on.

use bevy::prelude::*;
use physics::{Flight, Paddle};
use serde::{Deserialize, Serialize};
use sim::BotKind;

use super::profile::Profile;
use crate::rules::{PickUp, Pong, Powers};

/// All that a bot knows at one tick.
pub(super) struct Scene<'a> {
    pub rules: &'a Pong,
    pub profile: &'a Profile,
    pub kind: BotKind,
    pub sight: &'a Sight,
    /// Seconds since that sight.
    pub lag: f32,
    pub paddle: &'a Paddle,
    pub centre: Vec2,
    pub powers: &'a Powers,
    /// The other paddle, and its centre.
    pub rival: Option<(&'a Paddle, Vec2)>,
    pub pick_ups: &'a [PickUp],
}

/// The match at one tick, as far as it takes a bot time to notice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sight {
    /// The ball that matters most.
    pub flight: Flight,
    /// The other paddle's height.
    pub rival: f32,
    pub hits: u32,
}
