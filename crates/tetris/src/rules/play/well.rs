//! One seat's side of a match, as the rules change it.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use sim::{Elapsed, InMatch, Log, Score, Seat, Ticks};

use crate::rules::garbage::Holes;
use crate::rules::handling::{Handling, HeldKeys};
use crate::rules::queue::Dealer;
use crate::rules::{
    Contender, Counts, Garbage, Gravity, Matrix, PieceState, Queue, Tetris, Totals, WellIncident,
};

/// A seat's components. Keys, gravity and garbage each add their own methods to its item.
#[derive(QueryData)]
#[query_data(mutable)]
pub(in crate::rules) struct Well {
    pub seat: &'static Seat,
    pub owner: &'static InMatch,
    pub handling: &'static Handling,
    pub contender: Option<&'static Contender>,
    pub held_keys: &'static mut HeldKeys,
    pub piece_state: &'static mut PieceState,
    pub matrix: &'static mut Matrix,
    pub queue: &'static mut Queue,
    pub dealer: &'static mut Dealer,
    pub garbage: &'static mut Garbage,
    pub holes: &'static mut Holes,
    pub totals: &'static mut Totals,
    pub counts: &'static mut Counts,
    pub score: &'static mut Score,
    pub log: &'static mut Log<WellIncident>,
}

/// The rules and the time of each match.
pub(in crate::rules) type Matches<'w, 's> = Query<'w, 's, (&'static Tetris, &'static Elapsed)>;

/// What a [`Well`] needs of its match.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub rules: &'a Tetris,
    pub now: Ticks,
}

impl WellItem<'_, '_> {
    pub(super) fn moment<'a>(&self, matches: &'a Matches) -> Option<Moment<'a>> {
        let (rules, now) = matches.get(self.owner.0).ok()?;
        Some(Moment { rules, now: now.0 })
    }

    pub(super) fn gravity(&self, rules: &Tetris) -> Gravity {
        Gravity::of(rules, *self.seat, &self.totals)
    }
}
