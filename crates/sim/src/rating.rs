//! The ladder's scale, and the bot that can stand anywhere on it.

use serde::{Deserialize, Serialize};
use storage::{DataFolder, Error};

use crate::catalogue::Game;
use crate::profile::Profile;
use crate::seat::Occupant;
use crate::tour::{Curve, LOWEST_RUNG, RUNG_GAP};

/// The name of the bot that adapts. `rival:1400` is that bot at a rating.
pub const RIVAL: &str = "rival";

/// The most that a match can move a rating, in Elo. A step stays this long while a player only
/// wins or only loses, and shortens with each turn between the two.
const FIRST_STEP: f64 = 520.0;
/// Steps get no smaller, so that a rating follows a player who improves.
const LEAST_STEP: f64 = 50.0;
/// A rating means something after so many matches, once it has turned so often.
const SETTLING: (u32, u32) = (5, 2);
/// That of a player who never loses, or never wins, is shown after so many.
const MOST_UNSETTLED: u32 = 12;

/// A place on a game's ladder, whose rungs stand at 1,000, 1,400 and so on. The game's [`Curve`]
/// says what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// The rating.
    pub points: f64,
    /// The matches that it rests on.
    pub matches: u32,
    /// How often it has changed direction, and whether it last rose. A rating from before these
    /// were kept is taken to have turned at every other match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    course: Option<(u32, bool)>,
}

impl Default for Rating {
    fn default() -> Self {
        Self {
            points: LOWEST_RUNG,
            matches: 0,
            course: None,
        }
    }
}

impl Rating {
    /// Counts a match as if ratings were Elo, which those of a ladder are not.
    #[deprecated(note = "use `count_on`, with the game's curve")]
    pub fn count(&mut self, opponent: f64, score: f64) {
        let step = (600.0 / (1.0 + f64::from(self.matches) / 4.0)).max(40.0);
        self.points += step * (score - Curve::default().chance(self.points, opponent));
        self.matches = self.matches.saturating_add(1);
    }

    /// Counts a match against an opponent of some rating. A win scores 1, and a draw a half.
    /// No loss takes a rating below the lowest rung.
    pub fn count_on(&mut self, curve: &Curve, opponent: f64, score: f64) {
        let surprise = score - curve.chance(self.points, opponent);
        let rises = surprise > 0.0;
        let has_turned = self.course.is_some_and(|(_, rose)| rose != rises);
        let turns = self.turns().saturating_add(has_turned.into());
        let step = (FIRST_STEP / (1.0 + f64::from(turns) / 2.0)).max(LEAST_STEP);
        let moved = curve.rating(curve.elo(self.points) + step * surprise);
        self.points = moved.max(self.points.min(LOWEST_RUNG));
        self.matches = self.matches.saturating_add(1);
        self.course = Some((turns, rises));
    }

    /// Whether it rests on enough matches to be shown.
    pub fn is_settled(&self) -> bool {
        self.matches >= MOST_UNSETTLED || (self.matches >= SETTLING.0 && self.turns() >= SETTLING.1)
    }

    fn turns(&self) -> u32 {
        self.course.map_or(self.matches / 2, |(turns, _)| turns)
    }

    /// The seat of the [`RIVAL`] that is as strong as this.
    pub fn rival(&self) -> String {
        format!("{RIVAL}:{:.0}", self.points)
    }
}

impl Game {
    /// The rating of the bot that `seat` names, if it is on the tour or is the [`RIVAL`].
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
            None => return Some(self.opponent(&seat)?.rating),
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

    /// About as steep as a real game's.
    fn curve() -> Curve {
        Curve::try_from(vec![[1000.0, 0.0], [1800.0, 2400.0], [2600.0, 4400.0]]).unwrap()
    }

    #[test]
    fn a_rating_settles_between_those_it_always_beats_and_those_it_never_does() {
        for strength in [1100.0, 1500.0, 2300.0] {
            let mut rating = Rating::default();
            for _ in 0..30 {
                rating.count_on(&curve(), rating.points, f64::from(rating.points < strength));
            }
            assert!((rating.points - strength).abs() < 20.0, "{rating:?}");
        }
    }

    #[test]
    fn a_result_that_was_expected_hardly_moves_a_rating() {
        for (opponent, score) in [(1000.0, 1.0), (2400.0, 0.0)] {
            let mut rating = Rating {
                points: 1700.0,
                ..Rating::default()
            };
            rating.count_on(&curve(), opponent, score);
            assert!((rating.points - 1700.0).abs() < 0.1, "{rating:?}");
        }
    }

    #[test]
    fn a_newcomer_who_loses_loses_nothing_and_is_shown_no_rating() {
        let mut rating = Rating::default();
        for _ in 0..6 {
            rating.count_on(&curve(), LOWEST_RUNG, 0.0);
            assert!(rating.points == LOWEST_RUNG && !rating.is_settled());
        }
        for score in [1.0, 0.0] {
            rating.count_on(&curve(), LOWEST_RUNG, score);
        }
        assert!(rating.is_settled());
    }
}
