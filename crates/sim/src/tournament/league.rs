//! A league: in each round, every pair plays one seed from both sides.

use std::cmp::Reverse;

use super::record::{Fixture, Tournament};

/// A player's line in a league's table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeagueRow {
    /// Their place among the tournament's seats.
    pub player: usize,
    /// Their losses, draws and wins.
    pub matches: [u32; 3],
}

impl LeagueRow {
    /// Two for a win, and one for a draw.
    pub fn half_points(&self) -> u32 {
        self.matches[1] + 2 * self.matches[2]
    }
}

impl Tournament {
    /// Who sits where in each match of a league's round. A pair's two matches are neighbours.
    pub fn sides(players: usize) -> Vec<[usize; 2]> {
        (0..players)
            .flat_map(|first| (first + 1..players).map(move |second| (first, second)))
            .flat_map(|(first, second)| [[first, second], [second, first]])
            .collect()
    }

    /// How many rounds a league has.
    pub fn rounds(&self) -> u64 {
        self.games.div_ceil(2)
    }

    /// Each round goes by the gap between the two players' places, so that everyone plays early.
    pub(super) fn league_fixtures(&self) -> Vec<Fixture> {
        let count = self.setup.seats.len();
        let mut sides: Vec<_> = (0..).zip(Self::sides(count)).collect();
        sides.sort_by_key(|&(_, [first, second])| (first.abs_diff(second), first > second));
        let of_round = |round: u64| {
            let first = round * sides.len() as u64;
            sides.iter().map(move |&(place, players)| Fixture {
                number: first + place,
                players,
                seed: self.seed.wrapping_add(round),
            })
        };
        (0..self.rounds()).flat_map(of_round).collect()
    }

    /// A league's table so far, from the top. Of two with equal points, the one who has lost less
    /// stands higher.
    pub fn table(&self) -> Vec<LeagueRow> {
        let row = |player| LeagueRow {
            player,
            matches: [0; 3],
        };
        let mut rows: Vec<_> = (0..self.setup.seats.len()).map(row).collect();
        for fixture in self.league_fixtures() {
            let Some(played) = self.result(fixture.number) else {
                continue;
            };
            for player in fixture.players {
                let kind = (fixture.winner(played)).map_or(1, |it| 2 * usize::from(it == player));
                rows[player].matches[kind] += 1;
            }
        }
        rows.sort_by_key(|row| (Reverse(row.half_points()), row.matches[0]));
        rows
    }
}
