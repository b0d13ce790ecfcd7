//! Settings: each is a flag of the command line, and may be a row in the menu.

use std::ops::RangeInclusive;
use std::path::Path;

use bevy::prelude::*;
use storage::DataFolder;

use crate::setup::Setup;

/// A value that the game reads from [`Options`](crate::Options): a flag, and a row in the menu.
#[derive(Clone, Copy)]
pub struct Setting {
    /// The flag, without its dashes.
    pub name: &'static str,
    /// The flag's value in the help, such as `N` or `FILE`.
    pub value_name: &'static str,
    /// The row's label.
    pub label: &'static str,
    /// One sentence, for the help and the menu.
    pub about: &'static str,
    /// What it belongs to.
    pub scope: Scope,
    /// The modes that it applies to. None named means all.
    pub modes: &'static [&'static str],
    /// What the menu offers. The flag takes whatever the game accepts.
    pub values: Values,
}

/// What a [`Setting`] belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The match: it is in [`Setup::options`].
    Match,
    /// Each bot: it is in the options of its seat. The flag takes a value, or one for each seat.
    Bot,
    /// Each person: as for a bot, but the menu keeps it from match to match.
    Person,
    /// Each seat, whoever takes it. A match with one sets no record.
    Handicap,
}

/// What the menu offers for a [`Setting`]. Until the player chooses, the option is absent.
#[derive(Clone, Copy)]
pub enum Values {
    /// Nothing: it is a flag alone.
    Hidden,
    /// A list, and which of them the game uses if the option is absent.
    Fixed {
        /// Each value, and its label.
        choices: &'static [(&'static str, &'static str)],
        /// The value that stands for an absent option.
        usual: &'static str,
    },
    /// The whole numbers from `low` to `high`, in steps.
    Span {
        /// The least.
        low: u32,
        /// The most.
        high: u32,
        /// From one to the next.
        step: u32,
        /// The one that stands for an absent option.
        usual: u32,
    },
    /// A list that depends on the rest of the set-up or on the user's files. The first stands for
    /// an absent option. With fewer than two there is no row.
    Found(fn(&Setup, &DataFolder) -> Vec<Choice>),
}

/// One of the values that the menu offers.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// As the flag would give it.
    pub value: String,
    /// On screen.
    pub label: String,
}

impl Choice {
    /// A value with its label.
    pub fn new(value: impl ToString, label: impl ToString) -> Self {
        Self {
            value: value.to_string(),
            label: label.to_string(),
        }
    }

    /// A file, labelled with its name.
    pub fn file(path: &Path) -> Self {
        Self::new(
            path.display(),
            path.file_stem().unwrap_or_default().display(),
        )
    }
}

impl Setting {
    /// A flag of the whole match in every mode, with no row in the menu.
    pub const fn flag(name: &'static str, value_name: &'static str, about: &'static str) -> Self {
        Self {
            name,
            value_name,
            label: "",
            about,
            scope: Scope::Match,
            modes: &[],
            values: Values::Hidden,
        }
    }

    /// The same, of something else than the match.
    pub const fn of(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    /// The same, in some modes only.
    pub const fn only_in(self, modes: &'static [&'static str]) -> Self {
        Self { modes, ..self }
    }

    /// The same, with a row of [fixed values](Values::Fixed).
    pub const fn row(
        self,
        label: &'static str,
        usual: &'static str,
        choices: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self {
            label,
            values: Values::Fixed { choices, usual },
            ..self
        }
    }

    /// The same, with a row of [numbers](Values::Span).
    pub const fn span(
        self,
        label: &'static str,
        range: RangeInclusive<u32>,
        step: u32,
        usual: u32,
    ) -> Self {
        Self {
            label,
            values: Values::Span {
                low: *range.start(),
                high: *range.end(),
                step,
                usual,
            },
            ..self
        }
    }

    /// The same, with a row of [values that are found](Values::Found).
    pub const fn found(
        self,
        label: &'static str,
        find: fn(&Setup, &DataFolder) -> Vec<Choice>,
    ) -> Self {
        Self {
            label,
            values: Values::Found(find),
            ..self
        }
    }

    /// What the menu offers, and the value that stands for an absent option.
    pub fn choices(&self, setup: &Setup, folder: &DataFolder) -> (Vec<Choice>, String) {
        match self.values {
            Values::Hidden => default(),
            Values::Fixed { choices, usual } => (
                choices
                    .iter()
                    .map(|(value, label)| Choice::new(value, label))
                    .collect(),
                usual.into(),
            ),
            Values::Span {
                low,
                high,
                step,
                usual,
            } => (
                (low..=high)
                    .step_by(step as usize)
                    .map(|number| Choice::new(number, number))
                    .collect(),
                usual.to_string(),
            ),
            Values::Found(find) => {
                let choices = find(setup, folder);
                let usual = choices.first().map(|first| first.value.clone());
                (choices, usual.unwrap_or_default())
            }
        }
    }

    /// Whether it has any effect in `mode`.
    pub fn applies_to(&self, mode: &str) -> bool {
        self.modes.is_empty() || self.modes.contains(&mode)
    }
}
