//! What happens on a court in one tick: it is logged, then scored, then told to the views.

use bevy::prelude::*;
use physics::{Cell, Facing};
use sim::{InMatch, Seat};

use super::terms::{Mode, OnCourt};
use super::tuning::HALF_FIELD;
use crate::levels::{Bonus, Brick};

/// A court's incidents of this tick.
pub(super) type Log = sim::Log<Incident>;

/// Something that happened on a court, or that a bot foresees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Incident {
    /// From the start of the flight that caused it.
    pub seconds: f32,
    /// Where the ball, bolt or capsule was.
    pub at: Vec2,
    pub what: What,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum What {
    /// A ball came off an edge.
    Bounced,
    /// A brick took no harm.
    Resisted(Cell),
    /// A brick took a hit, and still stands.
    Cracked(Cell, Brick),
    Broke(Cell, Brick),
    /// A brick that just broke blew up.
    Exploded(Cell),
    /// A new brick appeared.
    Grew(Cell),
    /// A ball came off a paddle.
    Returned(Seat),
    /// A ball stuck to a paddle, at this offset.
    Caught(Seat, f32),
    Launched,
    /// A ball went out by the edge that faces this way.
    Out(Facing),
    /// A ball got to the lane that a bot is watching.
    Arrived,
    EnemyPopped,
    BossHit,
    BossFired,
    /// The boss's fire hit the paddle.
    Burned,
    LaserFired,
    /// A paddle touched a capsule, which is still to be opened.
    Touched(Seat, Bonus),
    /// A capsule took effect.
    Gained(Seat, Bonus),
    /// A paddle is at the open exit.
    Exited,
    /// Help struck here.
    Helped,
    /// The seat lost its last ball, or a round of a duel.
    Lost(Seat, Mode),
    Cleared(Seat, Mode),
}

/// What a ball can come off, besides what is on the court.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edge {
    Side,
    Ceiling,
}

impl Incident {
    /// The words of its highlights. Outside bots are sent them, so they never change.
    pub(crate) const ROUND_WON: &str = "round won";
    pub(crate) const LEVEL_CLEARED: &str = "level cleared";
    pub(crate) const LIFE_LOST: &str = "life lost";
    pub(crate) const BALL_LOST: &str = "ball lost";

    /// The edge that a ball of this radius came off, if that is what happened.
    pub(crate) fn edge(&self, radius: f32) -> Option<Edge> {
        let near = HALF_FIELD - radius - 0.1;
        match self.what {
            What::Bounced if self.at.y > near.y => Some(Edge::Ceiling),
            What::Bounced if self.at.x.abs() > near.x => Some(Edge::Side),
            _ => None,
        }
    }
}

impl sim::Incident for Incident {
    type Place = OnCourt;

    fn kind(&self) -> impl std::hash::Hash {
        std::mem::discriminant(&self.what)
    }

    fn highlight(&self, _: OnCourt) -> Option<(Seat, &'static str)> {
        Some(match self.what {
            What::Cleared(seat, Mode::Duel) => (seat, Self::ROUND_WON),
            What::Cleared(seat, _) => (seat, Self::LEVEL_CLEARED),
            What::Lost(seat, Mode::Campaign) => (seat, Self::LIFE_LOST),
            What::Lost(seat, _) => (seat, Self::BALL_LOST),
            _ => return None,
        })
    }
}

impl What {
    /// As an incident that no flight led to.
    pub(super) fn at(self, at: Vec2) -> Incident {
        Incident {
            seconds: 0.0,
            at,
            what: self,
        }
    }

    /// Whether it brings the end of the level nearer. A hit that heals again does not.
    #[inline]
    pub(crate) fn is_damage(self) -> bool {
        match self {
            Self::Cracked(_, brick) => !matches!(brick, Brick::Healing(_)),
            Self::Broke(..) | Self::BossHit => true,
            _ => false,
        }
    }
}

/// The matches that have a court for which `has_news` is set, each once. Most ticks bring none, and
/// a pass over all courts costs far less than looking each one up from its match.
#[inline]
pub(super) fn with_news<'a>(courts: impl Iterator<Item = (&'a InMatch, bool)>) -> Vec<Entity> {
    let mut match_ids = Vec::new();
    courts.for_each(|(owner, has_news)| match_ids.extend(has_news.then_some(owner.0)));
    match_ids.sort_unstable();
    match_ids.dedup();
    match_ids
}
