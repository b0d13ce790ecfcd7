//! What a game says of itself, from which the menus, the flags and the help are made.

use std::ops::RangeInclusive;
use std::path::Path;

use bevy::prelude::*;

use crate::{DataFolder, Setup};

/// A game's entry in the catalogue. Fill in what it needs, and end with `..GameInfo::EMPTY`.
#[derive(Clone, Copy)]
pub struct GameInfo {
    /// In commands and files.
    pub name: &'static str,
    /// On screen.
    pub title: &'static str,
    /// Its colour.
    pub accent: Color,
    /// Its modes. The first for a number of seats is the default for that number.
    pub modes: &'static [Mode],
    /// What a person can press.
    pub actions: &'static [Action],
    /// Whether a person can play with the mouse.
    pub mouse: bool,
    /// Keys that its view reads for itself, each with a label.
    pub shortcuts: &'static [(KeyCode, &'static str)],
    /// Its flags and menu rows.
    pub settings: &'static [Setting],
    /// Each bot's name and profile text. The first five are the ladder, from its lowest rung.
    pub bots: &'static [(&'static str, &'static str)],
    /// The name and label of each screen of its own, such as an editor.
    pub screens: &'static [(&'static str, &'static str)],
    /// A sentence or two, shown before a person's first match.
    pub how_to_play: &'static str,
    /// Its "How it thinks" page.
    pub lesson: Lesson,
}

impl GameInfo {
    /// A game with nothing.
    pub const EMPTY: Self = Self {
        name: "",
        title: "",
        accent: Color::WHITE,
        modes: &[],
        actions: &[],
        mouse: false,
        shortcuts: &[],
        settings: &[],
        bots: &[],
        screens: &[],
        how_to_play: "",
        lesson: Lesson {
            bot: "",
            text: &[],
            knobs: &[],
        },
    };
}

impl Default for GameInfo {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Explains a bot beside a live match, and lets the reader change it.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    /// The bot. With none, there is no page.
    pub bot: &'static str,
    /// Paragraphs.
    pub text: &'static [&'static str],
    /// What the reader can change.
    pub knobs: &'static [Knob],
}

/// A number of a profile, as a slider.
#[derive(Clone, Copy, Debug)]
pub struct Knob {
    /// Its key in the profile, with dots for nested tables.
    pub key: &'static str,
    /// On screen.
    pub label: &'static str,
    /// One sentence.
    pub about: &'static str,
    /// The slider's stops. Two make a switch: off, then on.
    pub values: &'static [f64],
}

/// A way to play a game.
#[derive(Clone, Copy, Debug)]
pub struct Mode {
    /// In commands and files.
    pub name: &'static str,
    /// One sentence for the menu.
    pub about: &'static str,
    /// The numbers of seats that it takes, the usual one first.
    pub seats: &'static [usize],
    /// What the result screen charts over time: `score` or a statistic.
    pub chart: &'static str,
    /// What its table of records keeps.
    pub best: Best,
}

/// What makes one match of a mode better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Best {
    /// The higher score.
    Score,
    /// The quicker win: by the statistic `milliseconds` if there is one, or else by game time.
    Time,
    /// More of a statistic.
    Stat(&'static str),
    /// Nothing: it has no records.
    Nothing,
}

/// Something that a person can press.
#[derive(Clone, Copy, Debug)]
pub struct Action {
    /// Its name in [`Inputs`](crate::Inputs).
    pub name: &'static str,
    /// On screen. Neighbours with the same label are shown as one.
    pub label: &'static str,
    /// Its keys when one person plays.
    pub alone: &'static [KeyCode],
    /// Its keys for each of two people at one keyboard.
    pub shared: [&'static [KeyCode]; 2],
    /// Its gamepad buttons.
    pub buttons: &'static [GamepadButton],
}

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
