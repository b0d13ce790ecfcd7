//! Bot profiles: the numbers that make one bot differ from another.

use std::path::Path;

use crate::{Error, files};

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

impl Profile {
    pub(crate) fn parse(path: &Path, text: &str) -> Result<Self, Error> {
        let comment = text.trim_start().lines().next().unwrap_or_default();
        Ok(Self {
            name: path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            about: comment.strip_prefix('#').unwrap_or_default().trim().into(),
            values: files::parse_toml(path, text)?,
        })
    }
}
