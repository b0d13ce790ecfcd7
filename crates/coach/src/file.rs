//! A judge's file, such as `assets/judges/pong.toml`.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;
use sim::{Game, Judge};

use crate::scales::Scales;

/// A judge's weights for each mode, and its game's shows.
#[derive(Debug)]
pub struct JudgeFile {
    modes: BTreeMap<String, Scales>,
    pub(crate) shows: Vec<Programme>,
}

/// A kind of show: who may meet in it, and on what terms.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Programme {
    /// Without it, the usual mode for two.
    pub mode: Option<String>,
    /// Opponents of the tour who make a close match of it.
    pub pairs: Vec<[String; 2]>,
    /// Settings that each take one of their values, by the seed.
    pub draw: BTreeMap<String, Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    mode: BTreeMap<String, WrittenMode>,
    show: Vec<Programme>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenMode {
    edge: Option<f32>,
    #[serde(default)]
    doubt: f32,
    terms: BTreeMap<String, f32>,
}

impl JudgeFile {
    /// Reads the text of one, for a game with these signs.
    pub fn parse(text: &str, signs: &[&str]) -> Result<Self, String> {
        let written: Written = toml::from_str(text).map_err(|error| error.to_string())?;
        let scales = |(name, WrittenMode { edge, doubt, terms })| {
            Ok((
                name,
                Scales::new((edge.unwrap_or(1.0), doubt), terms, signs)?,
            ))
        };
        Ok(Self {
            modes: (written.mode.into_iter().map(scales)).collect::<Result<_, String>>()?,
            shows: written.show,
        })
    }

    /// Its numbers for a mode, if it has any.
    pub fn scales(&self, mode: &str) -> Option<&Scales> {
        self.modes.get(mode)
    }

    /// That of a game's judge, which is parsed once.
    ///
    /// # Panics
    ///
    /// If the text that is built into the game is not a judge's file.
    pub(crate) fn of(game: &Game) -> Option<Arc<Self>> {
        static PARSED: Mutex<Vec<(Judge, Arc<JudgeFile>)>> = Mutex::new(Vec::new());
        let &judge = game.judge()?;
        let is_same = |other: &Judge| {
            std::ptr::eq(other.file, judge.file) && std::ptr::eq(other.signs, judge.signs)
        };
        let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, file)) = parsed.iter().find(|(other, _)| is_same(other)) {
            return Some(file.clone());
        }
        let file = Self::parse(judge.file, judge.signs)
            .unwrap_or_else(|cause| panic!("the judge of {}: {cause}", game.name));
        let file = Arc::new(file);
        parsed.push((judge, file.clone()));
        Some(file)
    }
}
