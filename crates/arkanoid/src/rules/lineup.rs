//! A match's members by type: its seats, which are its paddles, its courts, balls and capsules.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use physics::Ball;
use serde::{Deserialize, Serialize};
use sim::{MembersWith, Seat, Seats};

use super::court::Court;
use super::terms::OnCourt;
use crate::levels::Bonus;

/// A capsule on its way to a paddle.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(Name::new("Capsule"))]
pub(crate) struct Capsule {
    pub bonus: Bonus,
    /// The seat that can catch it.
    pub toward: Seat,
}

/// Each list is oldest first. A race has a court for each seat; the other modes have one.
#[derive(QueryData)]
pub(crate) struct Lineup {
    seats: &'static Seats,
    courts: &'static MembersWith<Court>,
    balls: &'static MembersWith<Ball>,
    capsules: &'static MembersWith<Capsule>,
}

impl<'w> LineupItem<'w, '_> {
    #[inline]
    pub(crate) fn seats(&self) -> &'w [Entity] {
        self.seats
    }

    #[inline]
    pub(crate) fn courts(&self) -> &'w [Entity] {
        self.courts
    }

    #[inline]
    pub(crate) fn balls(&self) -> &'w [Entity] {
        self.balls
    }

    #[inline]
    pub(crate) fn capsules(&self) -> &'w [Entity] {
        self.capsules
    }

    #[inline]
    pub(crate) fn seat(&self, seat: Seat) -> Entity {
        self.seats[seat.index()]
    }

    #[inline]
    pub(crate) fn court(&self, court: OnCourt) -> Entity {
        self.courts[court.index()]
    }

    /// The seats that play on a court, from the bottom one.
    #[inline]
    pub(crate) fn seats_on(&self, court: OnCourt) -> &'w [Entity] {
        match self.courts.len() {
            1 => self.seats(),
            _ => std::slice::from_ref(&self.seats()[court.index()]),
        }
    }
}
