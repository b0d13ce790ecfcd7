//! How a seat stands among the others: whom it aims at, whom it has beaten, and its place.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Incident, Log, Seat, Ticks};

pub(crate) const MOST_SEATS: usize = u16::BITS as usize;

/// How a seat's target is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tactic {
    /// Anyone, and someone else after each attack.
    Random,
    /// All who aim at it. With none, it is as `Random`.
    Attackers,
    /// Whoever has the most spoils, and then the most lines sent.
    Leader,
    /// Whoever is nearest to topping out.
    Weakest,
    /// This one, until it is out.
    Seat(Seat),
}

impl Tactic {
    /// Those that have a key, in the order of their numbers in a replay, each with its action.
    pub(crate) const KEYED: [(Self, &str); 4] = [
        (Self::Random, "royale.random"),
        (Self::Attackers, "royale.attackers"),
        (Self::Leader, "royale.leader"),
        (Self::Weakest, "royale.weakest"),
    ];
}

/// Some seats, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeatSet(u16);

impl SeatSet {
    pub(super) fn add(&mut self, seat: Seat) {
        self.0 |= 1 << seat.0;
    }

    pub(crate) fn has(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    pub(crate) fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn seats(self) -> impl Iterator<Item = Seat> {
        let all = (0..MOST_SEATS as u8).map(Seat);
        all.filter(move |&seat| self.has(seat))
    }
}

/// On each seat of a royale, and on no other. Anyone can see all of it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[require(Log<RoyaleIncident>)]
pub(crate) struct Contender {
    pub tactic: Tactic,
    /// None until it has been found, and once the seat is out.
    pub target: Option<Seat>,
    /// Those who have chosen it. One who only answers attackers is not among them.
    pub attackers: SeatSet,
    pub knockouts: u8,
    /// One for each knock-out, and all that its victim had. Badges come of them.
    pub spoils: u8,
    /// Who last sent it garbage, and when. Once it is out: who knocked it out.
    pub hit_by: Option<(Seat, Ticks)>,
    /// From 1, once it is out or the match is over.
    pub place: Option<u8>,
}

impl Contender {
    pub(in crate::rules) const NEW: Self = Self {
        tactic: Tactic::Random,
        target: None,
        attackers: SeatSet(0),
        knockouts: 0,
        spoils: 0,
        hit_by: None,
        place: None,
    };

    pub(crate) fn is_in(&self) -> bool {
        self.place.is_none()
    }

    /// Those whom its next attack goes to, each in full.
    pub(crate) fn victims(&self) -> SeatSet {
        if self.tactic == Tactic::Attackers && self.attackers.count() > 0 {
            return self.attackers;
        }
        SeatSet(self.target.map_or(0, |seat| 1 << seat.0))
    }

    /// Whether it names only seats and places that a match of so many `seats` has.
    pub(in crate::rules) fn is_sound(&self, seats: usize) -> bool {
        let picked = match self.tactic {
            Tactic::Seat(seat) => Some(seat),
            _ => None,
        };
        let named = [picked, self.target, self.hit_by.map(|(seat, _)| seat)];
        let mut named = named.into_iter().flatten().chain(self.attackers.seats());
        named.all(|seat| seat.index() < seats)
            && (self.place).is_none_or(|place| (1..=seats).contains(&place.into()))
    }
}

/// What one seat does to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RoyaleIncident {
    /// It has sent so many lines there.
    Hit(Seat, u32),
    KnockedOut(Seat),
}

impl Incident for RoyaleIncident {
    type Place = Seat;

    fn highlight(&self, seat: Seat) -> Option<(Seat, &'static str)> {
        matches!(self, Self::KnockedOut(_)).then_some((seat, "knock-out"))
    }
}

/// The statistics that only a royale has. A seat that is still in has place 0.
pub(crate) fn royale_stats(world: &World, seat: Entity) -> Vec<(&'static str, u64)> {
    world.get::<Contender>(seat).map_or(Vec::new(), |it| {
        let place = it.place.unwrap_or(0);
        vec![("place", place.into()), ("knockouts", it.knockouts.into())]
    })
}
