//! The point in play, and what can happen in it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Log, Seat, Ticks, WholeMatch};

use super::counts::{Counts, Trick};
use super::tuning::Tuning;

/// How the point in play stands.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Log<Incident>)]
pub(crate) struct Rally {
    /// The seat that the next serve goes to, and the time until then.
    pub serve: Option<(Seat, Ticks)>,
    /// By both sides.
    pub hits: u32,
    /// The most hits of any rally so far.
    pub longest: u32,
    /// The balls that went into a seat's goal in this tick. It is empty between ticks.
    #[serde(skip)]
    pub(super) missed: Vec<(Seat, Entity)>,
}

/// The balls that a seat has returned.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[require(Counts)]
pub(crate) struct Hits(pub u32);

impl Rally {
    pub(crate) fn first(receiver: Seat, tuning: &Tuning) -> Self {
        Self {
            serve: Some((receiver, tuning.first_countdown)),
            hits: 0,
            longest: 0,
            missed: Vec::new(),
        }
    }

    pub(super) fn count_hit(&mut self) {
        self.hits = self.hits.saturating_add(1);
        self.longest = self.longest.max(self.hits);
    }
}

/// The seat that last hit a ball, and wins the pick-ups that it goes through.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[require(Trick)]
pub(crate) struct Owner(pub Option<Seat>);

/// What a pick-up gives to the seat whose ball goes through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Gift {
    Multiball,
    Grow,
    /// Shrinks the other paddle.
    Shrink,
    Shield,
    FastShot,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PickUp {
    pub at: Vec2,
    pub gift: Gift,
}

/// Something that happened to a ball, or that a bot foresees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Incident {
    pub at: Vec2,
    pub what: What,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum What {
    Served,
    /// Off a wall, or the back of a paddle.
    Bounced,
    /// Its spin turned it.
    Bent,
    Returned(Seat),
    /// The seat's shield stopped it, and is spent.
    Saved(Seat),
    /// It went through a pick-up.
    Won(PickUp),
    /// It went into the seat's goal.
    Missed(Seat),
    /// That miss gave this seat a point.
    Scored(Seat),
    /// It got to the lane that a bot is watching.
    Arrived,
}

impl sim::Incident for Incident {
    type Place = WholeMatch;

    fn kind(&self) -> impl std::hash::Hash {
        std::mem::discriminant(&self.what)
    }

    fn highlight(&self, _: WholeMatch) -> Option<(Seat, &'static str)> {
        match self.what {
            What::Scored(seat) => Some((seat, "point")),
            _ => None,
        }
    }
}
