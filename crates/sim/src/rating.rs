//! The ladder's scale, and the bot that can stand anywhere on it.

use serde::{Deserialize, Serialize};
use storage::{DataFolder, Error};

use crate::catalogue::Game;
use crate::profile::Profile;
use crate::seat::Occupant;

/// The name of the bot that adapts. `rival:1400` is that bot at a rating.
pub const RIVAL: &str = "rival";

const LOWEST_RUNG: f64 = 1000.0;
const RUNG_GAP: f64 = 400.0;
/// The most that a first match can move a rating, and the matches after which it is half that.
const FIRST_STEP: f64 = 600.0;
const HALVING_MATCHES: f64 = 4.0;
/// Steps get no smaller, so that a rating follows a player who improves.
const LEAST_STEP: f64 = 40.0;

/// An Elo rating. The rungs of every ladder stand at 1,000, 1,400 and so on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// The rating.
    pub points: f64,
    /// The matches that it rests on.
    pub matches: u32,
}

impl Default for Rating {
    fn default() -> Self {
        Self {
            points: LOWEST_RUNG,
            matches: 0,
        }
    }
}

impl Rating {
    /// Counts a match against an opponent of some rating. A win scores 1, and a draw a half.
    pub fn count(&mut self, opponent: f64, score: f64) {
        let expected = 1.0 / (1.0 + libm::pow(10.0, (opponent - self.points) / 400.0));
        let step = FIRST_STEP / (1.0 + f64::from(self.matches) / HALVING_MATCHES);
        self.points += step.max(LEAST_STEP) * (score - expected);
        self.matches = self.matches.saturating_add(1);
    }

    /// The seat of the [`RIVAL`] that is as strong as this.
    pub fn rival(&self) -> String {
        format!("{RIVAL}:{:.0}", self.points)
    }
}

impl Game {
    /// The rating of the bot that `seat` names, if it is a rung or the [`RIVAL`].
    pub fn rating(&self, seat: &str) -> Option<f64> {
        let seat = seat.to_ascii_lowercase();
        let rating_of = |rung: usize| LOWEST_RUNG + RUNG_GAP * rung as f64;
        let asked = match seat.strip_prefix(RIVAL) {
            Some("") => LOWEST_RUNG,
            Some(rest) => rest
                .strip_prefix(':')?
                .parse()
                .ok()
                .filter(|asked: &f64| asked.is_finite())?,
            None => return self.ladder().position(|rung| rung == seat).map(rating_of),
        };
        Some(asked.clamp(
            LOWEST_RUNG,
            rating_of(self.ladder().count().checked_sub(1)?),
        ))
    }

    /// A blend of the two rungs around a rating that is on the ladder. A number that a rung's file
    /// leaves out counts at its default, or it would jump half way, out of step with the rest.
    pub(crate) fn rival(&self, rating: f64, folder: &DataFolder) -> Result<Profile, Error> {
        let height = (rating - LOWEST_RUNG) / RUNG_GAP;
        let rung = |index: f64| match self.occupant(self.bots[index as usize].0, folder)? {
            Occupant::Bot(profile) => Ok(Profile {
                values: (self.hooks.spell_out)(&profile).unwrap_or(profile.values),
                ..profile
            }),
            _ => Err(Error::Failed("a rung of the ladder is not a bot".into())),
        };
        Ok(Profile {
            name: RIVAL.into(),
            about: "Plays at your rating, so it grows as you do.".into(),
            ..rung(height.floor())?.blend(&rung(height.ceil())?, height.fract())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_settles_between_those_it_always_beats_and_those_it_never_does() {
        for strength in [1100.0, 1500.0, 2300.0] {
            let mut rating = Rating::default();
            for _ in 0..30 {
                rating.count(rating.points, f64::from(rating.points < strength));
            }
            assert!((rating.points - strength).abs() < 40.0, "{rating:?}");
        }
    }

    #[test]
    fn beating_a_far_weaker_bot_gains_little() {
        let mut rating = Rating {
            points: 2200.0,
            matches: 30,
        };
        rating.count(LOWEST_RUNG, 1.0);
        assert!((2200.0..2200.1).contains(&rating.points));
    }
}
