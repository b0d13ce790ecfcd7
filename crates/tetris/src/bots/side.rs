//! What a bot can see of its own side, and the time that it has there.

use bevy::ecs::query::QueryData;
use bevy::prelude::Entity;
use sim::{InMatch, Seat, Seats, Ticks};
use stacker::search::{Incoming, Variant};
use stacker::{Moveset, Steering};

use crate::rules::{
    Contender, Garbage, Gravity, Matrix, Mode, PieceState, Queue, THINKING_PERIOD, Tetris, Totals,
};

/// However pressed it is, a bot reacts no sooner than a person can: in 150 ms.
const QUICKEST: Ticks = Ticks(18);
/// The share of its piece's time for which a bot looks when it has to hurry.
const HURRIED_SHARE: f32 = 0.7;

/// What a player can see of their own side.
#[derive(QueryData)]
pub(crate) struct Side {
    pub seat: &'static Seat,
    pub owner: &'static InMatch,
    pub piece_state: &'static PieceState,
    pub matrix: &'static Matrix,
    pub queue: &'static Queue,
    pub garbage: &'static Garbage,
    pub totals: &'static Totals,
    pub contender: Option<&'static Contender>,
}

impl SideItem<'_, '_> {
    /// The other seat of two, or in a royale one that its attacks go to.
    pub(crate) fn rival(&self, seats: &Seats) -> Option<Entity> {
        match self.contender {
            Some(contender) => Some(seats[contender.victims().seats().next()?.index()]),
            None => seats.rival_of(*self.seat),
        }
    }

    pub(super) fn gravity(&self, rules: &Tetris) -> Gravity {
        Gravity::of(rules, *self.seat, self.totals)
    }

    /// How its pieces can be steered now.
    pub(crate) fn steering(&self, rules: &Tetris) -> Steering {
        let moveset = Moveset {
            half_turn: rules.ruleset.half_turn,
            instant_gravity: self.gravity(rules).is_instant(),
        };
        Steering::new(moveset, rules.ruleset.pieces, self.totals.streak.combo > 0)
    }

    /// What a search has to know beyond the guideline's rules.
    pub(super) fn variant(&self, rules: &Tetris) -> Variant {
        let (mut variant, round) = (Variant::default(), self.totals.round.unwrap_or_default());
        (variant.pieces, variant.bonuses) = (rules.ruleset.pieces, rules.ruleset.bonuses);
        variant.growth = rules.attack_growth(self.totals);
        (variant.placed, variant.sent) = (round.pieces, round.sent);
        variant.alone = rules.mode == Mode::Practice;
        if variant.bonuses.garbage_clear > 0 {
            variant.garbage_rows = self.matrix.garbage_rows();
        }
        variant
    }

    /// How long a bot looks at its piece: for its `usual` time, unless the piece would lock first.
    pub(crate) fn time_to_look(&self, rules: &Tetris, usual: Ticks) -> Ticks {
        let left = self.piece_state.falling().and_then(|falling| {
            falling.time_left(self.gravity(rules), self.matrix.board(), &rules.ruleset)
        });
        left.filter(|&left| left <= usual).map_or(usual, |left| {
            let hurried = Ticks::from_seconds(left.seconds() * HURRIED_SHARE);
            hurried.max(QUICKEST).min(usual)
        })
    }
}

/// The time that a bot takes for each piece.
pub(super) fn period(rules: &Tetris, pieces_per_second: f32) -> Ticks {
    if rules.think_ms.is_some() {
        THINKING_PERIOD
    } else {
        Ticks::from_seconds(1.0 / pieces_per_second)
    }
}

/// The waiting garbage, for a player whose next lock is at `lock_at`, and each later one a `period` on.
pub(super) fn incoming(garbage: &Garbage, lock_at: Ticks, period: Ticks) -> Vec<Incoming> {
    let wave = |&(lines, ready): &(u32, Ticks)| Incoming {
        lines,
        delay: (ready - lock_at).0.div_ceil(period.0),
    };
    garbage.waiting.iter().map(wave).collect()
}
