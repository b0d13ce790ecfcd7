//! A tournament's terms, and its results so far.

use serde::{Deserialize, Serialize};

use crate::report::Report;
use crate::seat::Seat;
use crate::setup::Setup;
use crate::ticks::Ticks;

/// A tournament. All that is to come follows from its terms and its results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tournament {
    /// Its game, mode and settings, with a seat for each player. A knock-out seeds them in order.
    pub setup: Setup,
    /// A league or a knock-out.
    pub format: Format,
    /// The first seed.
    pub seed: u64,
    /// A league's matches for each pair, of which half are played from each side. A knock-out's
    /// ties are the best of so many.
    pub games: u64,
    /// The game time at which a match is stopped, as a draw.
    pub limit: Ticks,
    /// In the order of their numbers.
    results: Vec<Played>,
}

/// The kind of a [`Tournament`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Everyone plays everyone.
    League,
    /// The winner of each tie goes on.
    KnockOut,
}

/// One match of a [`Tournament`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fixture {
    /// No other match of the tournament has the same.
    pub number: u64,
    /// Who takes each seat, by their places among the tournament's.
    pub players: [usize; 2],
    /// What it is played on.
    pub seed: u64,
}

/// The result of a [`Fixture`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Played {
    /// The fixture's.
    pub number: u64,
    /// Nobody, in a draw.
    pub winner: Option<Seat>,
    /// Each seat's.
    pub scores: [u64; 2],
    /// Whether a person stepped in or rewound it, so that it need not be its seed's result.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub helped: bool,
}

impl Played {
    /// Of a fixture's finished match.
    pub fn of(fixture: &Fixture, report: &Report) -> Self {
        Self {
            number: fixture.number,
            winner: report.winner,
            scores: [0, 1].map(|seat| report.seats.get(seat).map_or(0, |it| it.score)),
            helped: false,
        }
    }
}

impl Fixture {
    /// Tells the replay of a match from the others of its tournament: its seed, and who met whom.
    pub fn file_stem(seed: u64, players: [usize; 2]) -> String {
        format!("{seed}-{}v{}", players[0] + 1, players[1] + 1)
    }

    /// The player who won it.
    pub fn winner(&self, played: &Played) -> Option<usize> {
        self.players.get(played.winner?.index()).copied()
    }
}

impl Tournament {
    /// Far above any ladder. A league's cross table grows with its square.
    pub const MOST_PLAYERS: usize = 64;

    /// One that has not begun.
    pub fn new(setup: Setup, format: Format, seed: u64, games: u64, limit: Ticks) -> Self {
        Self {
            setup,
            format,
            seed,
            games,
            limit,
            results: Vec::new(),
        }
    }

    /// What a match between two of its players starts from.
    pub fn setup_of(&self, players: [usize; 2]) -> Setup {
        let seats = players.iter().filter_map(|&it| self.setup.seats.get(it));
        Setup {
            seats: seats.cloned().collect(),
            ..self.setup.clone()
        }
    }

    /// How a match went, if it has been played.
    pub fn result(&self, number: u64) -> Option<&Played> {
        self.place_of(number).ok().map(|at| &self.results[at])
    }

    /// How many matches have been played.
    pub fn played_count(&self) -> usize {
        self.results.len()
    }

    /// Counts a match. The first result of each stands.
    pub fn record(&mut self, played: Played) {
        if let Err(at) = self.place_of(played.number) {
            self.results.insert(at, played);
        }
    }

    pub(super) fn is_in_order(&self) -> bool {
        (self.results).is_sorted_by(|one, next| one.number < next.number)
    }

    fn place_of(&self, number: u64) -> Result<usize, usize> {
        self.results.binary_search_by_key(&number, |it| it.number)
    }
}
