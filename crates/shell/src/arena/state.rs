//! What is known of the open tournament.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use sim::{Fixture, Game, Tournament};

use crate::words::{HUMAN, label_of};

#[derive(Resource)]
pub(crate) struct Arena {
    /// When it began, which is its name among the stored ones.
    pub date: String,
    pub game: Arc<Game>,
    pub tournament: Tournament,
    /// Each player's name on screen, and the bot whose face they have.
    pub players: Vec<(String, Option<sim::Look>)>,
    /// The matches that are under way, in the order of the grid.
    pub berths: Vec<Berth>,
    /// Whether they have been given out since it was opened.
    pub has_begun: bool,
    pub speed: f32,
    /// Whether the bots' matches are played unseen, as fast as they go.
    pub is_skipping: bool,
    /// A folder for every replay.
    pub record: Option<PathBuf>,
}

/// A place in the grid.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Berth {
    pub fixture: Fixture,
    /// A person's match starts only when they choose it.
    pub match_id: Option<Entity>,
}

impl Arena {
    pub(crate) fn has_person(&self, fixture: &Fixture) -> bool {
        let seats = &self.tournament.setup.seats;
        (fixture.players.iter()).any(|&it| seats[it].player.eq_ignore_ascii_case(HUMAN))
    }

    pub(crate) fn name(&self, player: usize) -> &str {
        &self.players[player].0
    }

    /// Who meets whom.
    pub(crate) fn pairing(&self, fixture: &Fixture) -> String {
        fixture.players.map(|it| self.name(it)).join(" v ")
    }

    pub(crate) fn title_of(tournament: &Tournament) -> String {
        let kind = match tournament.format {
            sim::Format::League => "league",
            _ => "cup",
        };
        format!("{} {kind}", label_of(&tournament.setup.game))
    }
}
