//! Takes a board's options one by one, and names those that cannot be played or are not known.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use sim::files;

use super::file::shortened;

#[derive(Deserialize)]
struct Known {
    ignored: Vec<String>,
    fixed: Map<String, Value>,
}

/// The options that have not been read yet.
pub(super) struct Unread(pub Map<String, Value>);

impl Unread {
    pub(super) fn take_if<T: DeserializeOwned>(
        &mut self,
        name: &str,
        usual: T,
        is_played: impl Fn(&T) -> bool,
    ) -> Result<T, String> {
        let given = self.0.remove(name).filter(|value| !value.is_null());
        let value = given
            .as_ref()
            .map_or(Some(usual), |it| T::deserialize(it).ok());
        value.filter(is_played).ok_or_else(|| {
            let given = given.map_or("left out".into(), |it| shortened(&it.to_string()));
            format!("its option {name} is {given}, which cannot be played here")
        })
    }

    pub(super) fn switch(&mut self, name: &str, usual: bool) -> Result<bool, String> {
        self.take_if(name, usual, |_| true)
    }

    pub(super) fn number<T: DeserializeOwned + PartialOrd>(
        &mut self,
        name: &str,
        usual: T,
        range: RangeInclusive<T>,
    ) -> Result<T, String> {
        self.take_if(name, usual, |it| range.contains(it))
    }

    /// The names of the rest that are not known, unless a known one has a value that is not played.
    pub(super) fn unknown(mut self) -> Result<Vec<String>, String> {
        static KNOWN: LazyLock<Known> = LazyLock::new(|| {
            files::parse_toml("options".as_ref(), include_str!("options.toml")).expect("it is ours")
        });
        for (name, usual) in &KNOWN.fixed {
            let is_usual =
                |it: &Value| it == usual || it.is_number() && it.as_f64() == usual.as_f64();
            self.take_if(name, usual.clone(), is_usual)?;
        }
        let unknown = self.0.keys().filter(|name| !KNOWN.ignored.contains(name));
        Ok(unknown.map(|name| shortened(name)).collect())
    }
}
