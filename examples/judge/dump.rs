//! A file of played matches: a line of JSON for its heading, and one for each match.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use coach::learning::{JudgeFile, Scales, Side, Strength};
use serde::{Deserialize, Serialize};
use sim::{Game, Games};

use crate::Done;

#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Heading {
    pub game: String,
    pub mode: String,
    pub signs: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Played {
    pub seed: u64,
    pub bots: Vec<String>,
    /// Nobody, in a draw.
    pub winner: Option<usize>,
    /// Each seat's signs, at the start and after each second.
    pub seconds: Vec<Vec<Vec<f32>>>,
}

/// Matches of one mode.
pub(crate) struct Dump {
    pub game: Arc<Game>,
    pub heading: Heading,
    pub matches: Vec<Played>,
}

impl Dump {
    pub(crate) fn read(games: &Games, paths: &[PathBuf]) -> Done<Self> {
        let (mut heading, mut matches) = (None::<Heading>, Vec::new());
        for path in paths {
            let mut lines = BufReader::new(File::open(path)?).lines();
            let own = serde_json::from_str(&lines.next().ok_or("a dump is empty")??)?;
            if heading.as_ref().is_some_and(|first| *first != own) {
                return Err("the dumps differ in their game, mode or signs".into());
            }
            heading = Some(own);
            for line in lines {
                matches.push(serde_json::from_str(&line?)?);
            }
        }
        let heading = heading.ok_or("name a dump")?;
        Ok(Self {
            game: games.headless().catalogue().game(&heading.game)?,
            heading,
            matches,
        })
    }

    /// The part of a judge's file that is for its mode.
    pub(crate) fn scales(&self, path: &Path) -> Done<Scales> {
        let signs: Vec<_> = self.heading.signs.iter().map(String::as_str).collect();
        let file = JudgeFile::parse(&std::fs::read_to_string(path)?, &signs)?;
        let scales = file.scales(&self.heading.mode);
        Ok(scales.ok_or("the file has no terms for this mode")?.clone())
    }

    pub(crate) fn ratings(&self, played: &Played) -> Vec<f64> {
        let rating = |bot: &String| self.game.rating(bot).expect("it is on the tour");
        played.bots.iter().map(rating).collect()
    }

    /// The seats of a match at each second.
    pub(crate) fn positions<'a>(&self, played: &'a Played) -> Vec<Vec<Side<'a>>> {
        let ratings = self.ratings(played).into_iter();
        let strengths: Vec<_> = ratings.map(|it| Strength::rated(&self.game, it)).collect();
        let side = |(&strength, signs): (_, &'a Vec<f32>)| Side {
            strength,
            score: 0,
            signs,
        };
        let sides = |seats: &'a Vec<_>| strengths.iter().zip(seats).map(side).collect();
        played.seconds.iter().map(sides).collect()
    }
}
