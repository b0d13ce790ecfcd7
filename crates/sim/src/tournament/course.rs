//! What a tournament of either kind has played, has left, and comes to.

use storage::ensure;

use super::bracket::DECIDERS;
use super::record::{Fixture, Format, Tournament};

/// For a tournament whose matches are listed. The lab's leagues are only counted, and can be longer.
const MOST_MATCHES: u64 = 10_000;

impl Tournament {
    /// Refuses one that is too large to list, or that no tournament could have come to.
    pub fn check(&self) -> Result<(), String> {
        let (players, most) = (self.setup.seats.len(), Self::MOST_PLAYERS);
        ensure(
            (2..=most).contains(&players),
            &format!("a tournament takes 2 to {most} players"),
        )?;
        let matches = match self.format {
            Format::League => (self.rounds()).saturating_mul((players * (players - 1)) as u64),
            Format::KnockOut => {
                (self.games.saturating_add(DECIDERS)).saturating_mul(players as u64)
            }
        };
        ensure(
            self.games > 0 && matches <= MOST_MATCHES,
            &format!("a knock-out, or a league in the window, takes 1 to {MOST_MATCHES} matches"),
        )?;
        ensure(self.is_in_order(), "its results are out of order")
    }

    /// Its matches whose players are known, played or not, in the order in which to play them.
    pub fn fixtures(&self) -> Vec<Fixture> {
        match self.format {
            Format::League => self.league_fixtures(),
            Format::KnockOut => (self.bracket().into_iter().flatten())
                .flat_map(|tie| tie.fixtures)
                .collect(),
        }
    }

    /// The matches that can be played now.
    pub fn to_play(&self) -> Vec<Fixture> {
        let mut fixtures = self.fixtures();
        fixtures.retain(|fixture| self.result(fixture.number).is_none());
        fixtures
    }

    /// Who has won it: nobody until it is over, and several if they top a league together.
    pub fn champions(&self) -> Vec<usize> {
        match self.format {
            _ if !self.to_play().is_empty() => Vec::new(),
            Format::League => {
                let table = self.table();
                let is_top =
                    |row: &&super::league::LeagueRow| row.half_points() == table[0].half_points();
                table.iter().filter(is_top).map(|row| row.player).collect()
            }
            Format::KnockOut => (self.bracket().pop().into_iter().flatten())
                .filter_map(|tie| tie.winner)
                .collect(),
        }
    }
}
