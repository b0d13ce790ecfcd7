//! Bot profiles: the numbers that make one bot differ from another.

use std::ops::RangeInclusive;
use std::path::Path;

use storage::{Error, files};

/// Far above any profile, which is a few dozen numbers.
pub(crate) const MOST_PROFILE_BYTES: u64 = 256 * 1024;

/// A bot, as a TOML file holds it. Each game gives the values a type: [`Rules::Profile`].
///
/// [`Rules::Profile`]: crate::Rules::Profile
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    /// The file's name without its ending.
    pub name: String,
    /// The comment on the file's first line.
    pub about: String,
    /// Everything else.
    pub values: toml::Table,
}

/// The [`bots`](crate::GameInfo::bots) of one of this workspace's games, from `assets/bots/GAME`.
#[macro_export]
#[doc(hidden)]
macro_rules! bots {
    ($game:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/bots/", $game, "/", $name, ".toml")))),+]
    };
}

/// Refuses the first of some named numbers that is outside its range.
pub fn check_ranges(
    numbers: impl IntoIterator<Item = (&'static str, f32, RangeInclusive<f32>)>,
) -> Result<(), String> {
    let outside = numbers
        .into_iter()
        .find(|(_, number, range)| !range.contains(number));
    outside.map_or(Ok(()), |(name, _, range)| {
        Err(format!(
            "`{name}` takes a number from {} to {}",
            range.start(),
            range.end()
        ))
    })
}

impl Profile {
    /// The bot that is `share` of the way from this one to `other`. A number that one of them
    /// lacks, and anything but a number, comes from the nearer of the two.
    pub(crate) fn blend(&self, other: &Self, share: f64) -> Self {
        Self {
            values: blend(&self.values, &other.values, share),
            ..self.clone()
        }
    }

    pub(crate) fn parse(path: &Path, text: &str) -> Result<Self, Error> {
        Ok(Self {
            name: path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            about: first_comment(text),
            values: files::parse_toml(path, text)?,
        })
    }
}

/// The comment on a file's first line.
pub(crate) fn first_comment(text: &str) -> String {
    let line = text.trim_start().lines().next().unwrap_or_default();
    line.strip_prefix('#').unwrap_or_default().trim().into()
}

fn blend(from: &toml::Table, to: &toml::Table, share: f64) -> toml::Table {
    use toml::Value::{Float, Integer, Table};
    let mut blended = if share < 0.5 { from } else { to }.clone();
    for (key, value) in &mut blended {
        match (from.get(key), to.get(key)) {
            (Some(Float(from)), Some(Float(to))) => *value = Float(from + (to - from) * share),
            (Some(&Integer(from)), Some(&Integer(to))) => {
                *value = Integer(from + ((to - from) as f64 * share).round() as i64)
            }
            (Some(Table(from)), Some(Table(to))) => *value = Table(blend(from, to, share)),
            _ => {}
        }
    }
    blended
}
