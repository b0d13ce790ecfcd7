//! What a game says of itself, from which the menus, the flags and the help are made.

use bevy::prelude::*;

use crate::action::Action;
use crate::setting::Setting;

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
    /// What anyone can press during a match, for its view to act on.
    pub shortcuts: &'static [Action],
    /// The statistics that mean something only in some modes, each with those modes.
    pub mode_stats: &'static [(&'static str, &'static [&'static str])],
    /// Its flags and menu rows.
    pub settings: &'static [Setting],
    /// Each bot's name and profile text. The first five are the rungs, from the lowest.
    pub bots: &'static [(&'static str, &'static str)],
    /// The text of its [`Tour`](crate::Tour). Without one, its five rungs make a plain tour.
    pub tour: &'static str,
    /// What a result screen calls some statistics. With any named, it shows no others.
    pub stat_labels: &'static [(&'static str, &'static str)],
    /// Its own screens, such as an editor.
    pub screens: &'static [ScreenInfo],
    /// A sentence or two, shown before a person's first match.
    pub how_to_play: &'static str,
    /// Its "How it thinks" page.
    pub lesson: Lesson,
    /// What its pause screen explains.
    pub glossary: Option<Glossary>,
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
        mode_stats: &[],
        settings: &[],
        bots: &[],
        tour: "",
        stat_labels: &[],
        screens: &[],
        how_to_play: "",
        lesson: Lesson {
            bot: "",
            text: &[],
            knobs: &[],
        },
        glossary: None,
    };

    /// Whether a result of this mode shows that statistic. A report has them all, for scripts.
    pub fn shows(&self, mode: &str, stat: &str) -> bool {
        let mut limited = self.mode_stats.iter();
        limited.all(|(name, modes)| *name != stat || modes.contains(&mode))
    }
}

/// A screen that a game draws and works for itself.
#[derive(Clone, Copy, Debug)]
pub struct ScreenInfo {
    /// In commands and files. No game or other screen has the same.
    pub name: &'static str,
    /// On screen.
    pub title: &'static str,
    /// What can be pressed on it.
    pub actions: &'static [Action],
}

/// Things that a player meets in a game, such as its pick-ups.
#[derive(Clone, Copy, Debug)]
pub struct Glossary {
    /// What they all are: `Capsules`.
    pub title: &'static str,
    /// Lists them.
    pub terms: fn() -> Vec<Term>,
}

/// One thing of a [`Glossary`].
#[derive(Clone, Debug)]
pub struct Term {
    /// The name of its picture, in `assets/art`.
    pub picture: String,
    /// On screen.
    pub name: &'static str,
    /// One sentence.
    pub says: &'static str,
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

impl Mode {
    /// A mode that charts the score, and keeps the highest as its records.
    pub const fn new(name: &'static str, about: &'static str, seats: &'static [usize]) -> Self {
        Self {
            name,
            about,
            seats,
            chart: "score",
            best: Best::Score,
        }
    }

    /// The same, with a chart of a statistic.
    pub const fn charting(self, chart: &'static str) -> Self {
        Self { chart, ..self }
    }

    /// The same, with other records.
    pub const fn best_by(self, best: Best) -> Self {
        Self { best, ..self }
    }

    /// Whether it is for a field of players, whose size is open, and never for one or two.
    pub fn is_for_a_crowd(&self) -> bool {
        self.seats.len() > 2 && self.seats.iter().all(|&count| count > 2)
    }

    /// The seats that it takes, in words: "1 or 2 seats", "3 to 16 seats".
    pub fn seats_text(&self) -> String {
        let counts = self.seats.iter();
        match counts.clone().min().zip(counts.clone().max()) {
            Some((1, 1)) => "1 seat".into(),
            Some((low, high)) if self.seats.len() > 2 && high - low + 1 == self.seats.len() => {
                format!("{low} to {high} seats")
            }
            _ => {
                let counts: Vec<_> = counts.map(usize::to_string).collect();
                format!("{} seats", counts.join(" or "))
            }
        }
    }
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
