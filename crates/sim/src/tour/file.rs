//! A game's tour, as its file holds it, or as it is made up for a game that has none.

use serde::Deserialize;

use super::curve::Curve;
use super::feat::{Feat, Needs};
use super::twist::Twist;

pub(crate) const LOWEST_RUNG: f64 = 1000.0;
pub(crate) const RUNG_GAP: f64 = 400.0;

/// A game's opponents, odds, trophies and daily challenges.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Tour {
    /// What its ratings are worth, in the usual mode for two.
    pub curve: Curve,
    /// From the weakest.
    #[serde(rename = "opponent")]
    pub opponents: Vec<Opponent>,
    /// Those that only this game gives.
    #[serde(rename = "trophy")]
    pub trophies: Vec<Trophy>,
    /// The days take them in turn.
    #[serde(rename = "twist")]
    pub twists: Vec<Twist>,
}

/// One of a game's bots, as a character.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Opponent {
    /// Its name among the game's bots.
    pub bot: String,
    /// Where it stands on the ladder.
    pub rating: f64,
    /// Its style in two or three words.
    pub style: String,
    /// What it says before a match.
    pub greets: String,
    /// What it says when it has won.
    pub wins: String,
    /// What it says when it has lost.
    pub loses: String,
    /// They earn its second and third star.
    pub feats: [Feat; 2],
}

/// A prize for one match of a person's, against anyone.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Trophy {
    /// In a player's file, so it never changes.
    pub id: String,
    /// On screen.
    pub name: String,
    /// What it asks, in a player's words.
    pub says: String,
    /// The mode that it is for, or else any.
    #[serde(default)]
    pub mode: Option<String>,
    /// What it asks, in figures.
    pub needs: Needs,
}

impl Tour {
    /// Reads a tour, and fills in what it leaves out from the game's rungs.
    pub(crate) fn read(text: &str, rungs: &[&str]) -> Result<Self, toml::de::Error> {
        let mut tour: Self = toml::from_str(text)?;
        if tour.opponents.is_empty() {
            let plain = |(step, bot): (usize, &&str)| {
                let rating = LOWEST_RUNG + RUNG_GAP * step as f64;
                toml::from_str(&format!(
                    "bot = {bot:?}\nrating = {rating}\n{PLAIN_OPPONENT}"
                ))
            };
            tour.opponents = (rungs.iter().enumerate().map(plain)).collect::<Result<_, _>>()?;
        }
        if let ([], Some(first)) = (&tour.twists[..], rungs.first()) {
            let seats = format!("against = {first:?}\npar_by = {first:?}\n");
            tour.twists.push(toml::from_str(&(seats + PLAIN_TWIST))?);
        }
        Ok(tour)
    }

    /// The opponent that a bot is, in any letter case.
    pub fn opponent(&self, bot: &str) -> Option<&Opponent> {
        (self.opponents.iter()).find(|opponent| opponent.bot.eq_ignore_ascii_case(bot))
    }
}

const PLAIN_OPPONENT: &str = r#"
style = "All-rounder"
greets = "Let us see what you can do."
wins = "That one was mine. Again?"
loses = "Well played."
feats = [
    { says = "Win twice in a row", needs = "wins_in_a_row >= 2" },
    { says = "Win four times in a row", needs = "wins_in_a_row >= 4" },
]"#;

const PLAIN_TWIST: &str = r#"
name = "Against the clock"
says = "Win as quickly as you can."
needs = "won"
measure = { figure = "milliseconds", least = true }"#;
