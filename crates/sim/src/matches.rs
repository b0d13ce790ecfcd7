//! A match is an entity: what it is a match of, how long it has run, and how it ended.

use bevy::ecs::component::RequiredComponentsError::DuplicateRegistration;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::members::{MembersWith, NextNumber};
use crate::registry::AddState;
use crate::seat::{Seat, Seats};
use crate::ticks::Ticks;

pub(crate) fn plugin(app: &mut App) {
    app.add_memory::<Match>("match")
        .add_memory::<Outcome>("outcome")
        .add_state::<Elapsed>("elapsed");
}

/// A match. Despawning it despawns its members.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[require(Clock, Elapsed, NextNumber, Seats, WholeMatch, Name::new("Match"))]
pub struct Match {
    /// The game's name in the catalogue.
    pub game: String,
    /// The mode's name.
    pub mode: String,
    /// What its random streams come from.
    pub seed: u64,
}

/// The [place](crate::Incident::Place) of what happens to a match as a whole. Every match has it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct WholeMatch;

/// Lets a match's members be asked for by type.
pub trait AddMembers {
    /// Gives every match a [`MembersWith<C>`].
    fn add_members<C: Component>(&mut self) -> &mut Self;
}

impl AddMembers for App {
    fn add_members<C: Component>(&mut self) -> &mut Self {
        match self.try_register_required_components::<Match, MembersWith<C>>() {
            Err(DuplicateRegistration(..)) => self,
            _ => self
                .add_observer(MembersWith::<C>::relist)
                .add_observer(MembersWith::<C>::strike_off),
        }
    }
}

/// The ticks that a match has played, the one in progress included.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, Serialize, Deserialize)]
pub struct Elapsed(pub Ticks);

/// Ends the match that it is put on.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// What ended it.
    pub end: End,
    /// Nobody, in a draw. A lone seat wins by reaching the goal.
    pub winner: Option<Seat>,
    /// How an outside bot failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Outcome {
    /// An end by a limit of time, or because a replay ends.
    pub const CUT_SHORT: Self = Self {
        end: End::Limit,
        winner: None,
        reason: None,
    };

    /// An end by the rules.
    pub fn finished(winner: Option<Seat>) -> Self {
        Self {
            end: End::Finished,
            winner,
            reason: None,
        }
    }
}

/// What ended a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    /// The rules.
    Finished,
    /// A limit on game time.
    Limit,
    /// An outside bot's failure.
    Forfeit,
}
