//! One seat, as a judge sees it: how strong its player is, and how it stands.

use sim::{Game, PlayerKind, RIVAL, Reading};
use tape::Notes;

/// Log-odds for each point of Elo.
const PER_ELO: f32 = std::f32::consts::LN_10 / 400.0;
/// How far from the truth a strength may be, as a standard deviation in Elo, beyond a bot's.
const PERSON_DOUBT: f32 = 150.0;
const STRANGER_DOUBT: f32 = 700.0;

/// One seat at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Side<'a> {
    /// Of its player.
    pub strength: Strength,
    /// Its points.
    pub score: u64,
    /// In the order of its judge's names.
    pub signs: &'a [f32],
}

/// What is known of a player before the match, in log-odds of winning the usual match for two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    pub(crate) mean: f32,
    pub(crate) doubt: f32,
}

impl Strength {
    /// That of a bot with a measured rating.
    pub fn rated(game: &Game, rating: f64) -> Self {
        Self::from_elo(game.elo(rating) as f32, 0.0)
    }

    pub(crate) fn from_elo(elo: f32, doubt: f32) -> Self {
        Self {
            mean: elo * PER_ELO,
            doubt: doubt * PER_ELO,
        }
    }

    pub(crate) fn elo(self) -> f32 {
        self.mean / PER_ELO
    }
}

impl Side<'_> {
    /// A sign that it does not have, or that is no number, is 0.
    pub(crate) fn sign(&self, index: Option<usize>) -> f32 {
        let sign = index.and_then(|index| self.signs.get(index)).copied();
        sign.filter(|sign| sign.is_finite()).unwrap_or(0.0)
    }
}

/// The seats of a match as they stand `now`. A player with no rating is taken to be about as strong
/// as the others.
pub(crate) fn sides<'a>(
    game: &Game,
    notes: &Notes,
    start: &[Reading],
    now: &'a [Reading],
) -> Vec<Side<'a>> {
    let elos: Vec<_> = (now.iter().enumerate())
        .map(|(seat, reading)| {
            let began = start
                .get(seat)
                .is_some_and(|first| first.player == reading.player);
            let rating = rating(game, reading, began.then_some((notes, seat)))?;
            Some(game.elo(rating) as f32)
        })
        .collect();
    let rated = elos.iter().flatten();
    let usual = match rated.clone().count() {
        0 => middle_of_tour(game),
        count => rated.sum::<f32>() / count as f32,
    };
    let side = |(reading, elo): (&'a Reading, Option<f32>)| Side {
        strength: match (elo, reading.player.kind) {
            (None, _) => Strength::from_elo(usual, STRANGER_DOUBT),
            (Some(elo), PlayerKind::Human) => Strength::from_elo(elo, PERSON_DOUBT),
            (Some(elo), _) => Strength::from_elo(elo, 0.0),
        },
        score: reading.score,
        signs: &reading.signs,
    };
    now.iter().zip(elos).map(side).collect()
}

/// The notes speak only of the player who began in a seat.
fn rating(game: &Game, reading: &Reading, noted: Option<(&Notes, usize)>) -> Option<f64> {
    /// Far beyond both ends of any ladder. Notes come from a file.
    const BELIEVABLE: std::ops::RangeInclusive<f64> = 0.0..=10_000.0;
    let given = noted.and_then(|(notes, seat)| *notes.ratings.get(seat)?);
    let by_name = || match (reading.player.kind, reading.player.name.as_str()) {
        (PlayerKind::Bot, RIVAL) => {
            let (notes, seat) = noted?;
            game.rating(&notes.setup.seats.get(seat)?.player)
        }
        (PlayerKind::Bot, name) => game.rating(name),
        _ => None,
    };
    given.filter(|it| BELIEVABLE.contains(it)).or_else(by_name)
}

fn middle_of_tour(game: &Game) -> f32 {
    let opponents = &game.tour().opponents;
    let middle = opponents.get(opponents.len() / 2);
    middle.map_or(0.0, |one| game.elo(one.rating) as f32)
}
