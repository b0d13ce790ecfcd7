//! One seat's side of a match, as the rules change it, and the record of what happens there.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Elapsed, Highlight, InMatch, Score, Seat, Ticks};
use stacker::{Clear, Location, Streak};

use super::garbage::Holes;
use super::handling::Fingers;
use super::queue::Dealer;
use super::{Garbage, Gravity, Hand, Handling, Matrix, Queue, Tetris};

/// A seat's components. Keys, gravity and garbage each add their own methods to its item.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Well {
    pub seat: &'static Seat,
    pub game: &'static InMatch,
    pub handling: &'static Handling,
    pub fingers: &'static mut Fingers,
    pub hand: &'static mut Hand,
    pub matrix: &'static mut Matrix,
    pub queue: &'static mut Queue,
    pub dealer: &'static mut Dealer,
    pub garbage: &'static mut Garbage,
    pub holes: &'static mut Holes,
    pub tally: &'static mut Tally,
    pub score: &'static mut Score,
    pub log: &'static mut Log,
}

/// The rules and the time of each match.
pub(super) type Matches<'w, 's> = Query<'w, 's, (&'static Tetris, &'static Elapsed)>;

/// What a [`Well`] needs of its match.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub rules: &'a Tetris,
    pub now: Ticks,
}

impl WellItem<'_, '_> {
    pub(super) fn moment<'a>(&self, matches: &'a Matches) -> Option<Moment<'a>> {
        let (rules, now) = matches.get(self.game.0).ok()?;
        Some(Moment { rules, now: now.0 })
    }

    pub(super) fn gravity(&self, rules: &Tetris) -> Gravity {
        Gravity::of(rules, *self.seat, &self.tally)
    }
}

/// How a seat has done, over all rounds.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[require(Log)]
pub(crate) struct Tally {
    pub lines: u32,
    /// Those of them that were garbage.
    pub dug: u32,
    pub pieces: u32,
    /// Lines sent or cancelled.
    pub attack: u32,
    /// Pieces that took more presses than they needed.
    pub faults: u32,
    /// Rounds won.
    pub rounds: u32,
    /// In play: countdowns are left out.
    pub time: Ticks,
    pub streak: Streak,
}

/// What has happened to a seat in this tick. It is empty between ticks.
#[derive(Component, Default, Deref, DerefMut)]
pub(super) struct Log(Vec<What>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum What {
    Shifted,
    Turned,
    Held,
    /// A hard drop of so many rows ended here.
    Dropped(Location, u8),
    /// `rows` has a bit for each row that was cleared.
    Locked {
        at: Location,
        rows: u64,
        clear: Clear,
        points: u64,
    },
    Sent(u32),
    Rose(u32),
    ToppedOut,
}

/// Something that happened, for views and sounds.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct Happened {
    pub game: Entity,
    pub seat: Seat,
    pub what: What,
}

pub(super) fn announce(
    mut logs: Query<(&mut Log, &Seat, &InMatch)>,
    mut happened: MessageWriter<Happened>,
    mut highlights: MessageWriter<Highlight>,
) {
    for (mut log, &seat, &InMatch(game)) in &mut logs {
        for what in log.drain(..) {
            happened.write(Happened { game, seat, what });
            let what = match what {
                What::Sent(_) => "attack",
                What::ToppedOut => "top out",
                What::Locked { clear, .. } if clear.is_difficult() => "big clear",
                _ => continue,
            };
            highlights.write(Highlight { game, seat, what });
        }
    }
}
