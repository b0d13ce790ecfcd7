//! A set-up: what the menu or the command line asks for.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use storage::Error;

const REACHED: &str = "reached";

/// All that a match starts from, but its seed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// The game's name.
    pub game: String,
    /// The mode's name.
    pub mode: String,
    /// In order.
    pub seats: Vec<SeatSetup>,
    /// The settings of the whole match.
    pub options: Options,
}

impl Setup {
    /// Its mode as a game's own enum, whose variants serde spells as the modes' names.
    pub fn mode<M: DeserializeOwned>(&self) -> Result<M, Error> {
        serde_json::from_value(self.mode.to_ascii_lowercase().into())
            .map_err(|cause| Error::Usage(cause.to_string()))
    }

    /// In a set-up that a menu asks [choices](crate::Values::Found) for: the furthest level, from 0,
    /// that its player has reached in this game.
    pub fn reached(&self) -> u32 {
        let number = self.options.number(REACHED, 0..=u32::MAX);
        number.ok().flatten().unwrap_or(0)
    }

    /// The same set-up, for a player who has [reached](Self::reached) this level.
    pub fn having_reached(mut self, level: u32) -> Self {
        self.options.set(REACHED, level.to_string());
        self
    }
}

/// Who takes a seat, and how.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SeatSetup {
    /// `human`, a bot's name, `file:PATH`, `exec:COMMAND` or `model:PATH`.
    pub player: String,
    /// The settings of this seat alone.
    pub options: Options,
}

impl SeatSetup {
    /// A seat with no settings.
    pub fn new(player: impl Into<String>) -> Self {
        Self {
            player: player.into(),
            options: Options::default(),
        }
    }
}

/// The values of [settings](crate::Setting), by name, as they were typed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options(BTreeMap<String, String>);

impl Options {
    /// The value, if one was given.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// The value, if one was given, which has to be a number in `range`.
    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>, Error>
    where
        T: FromStr + PartialOrd + Display,
    {
        let parse = |text: &str| {
            let number = text.trim().parse().ok();
            number
                .filter(|number| range.contains(number))
                .ok_or_else(|| {
                    let (low, high) = (range.start(), range.end());
                    Error::Usage(format!(
                        "--{name} takes a number from {low} to {high}, not '{text}'"
                    ))
                })
        };
        self.text(name).map(parse).transpose()
    }

    /// The value, if one was given, which has to be `on` or `off`.
    pub fn switch(&self, name: &str) -> Result<Option<bool>, Error> {
        let parse = |text: &str| match text.trim().to_ascii_lowercase().as_str() {
            "on" => Ok(true),
            "off" => Ok(false),
            _ => Err(Error::Usage(format!(
                "--{name} takes on or off, not '{text}'"
            ))),
        };
        self.text(name).map(parse).transpose()
    }

    /// Gives a value.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.0.insert(name.into(), value.into());
    }

    /// Each name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Keeps the values whose names pass.
    pub fn retain(&mut self, keeps: impl Fn(&str) -> bool) {
        self.0.retain(|name, _| keeps(name));
    }

    /// Takes a value away.
    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }
}
