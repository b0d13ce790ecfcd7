//! What a game and the menus say to each other.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy::prelude::*;

use crate::Canvas;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Cleared>()
        .add_message::<Keystroke>()
        .add_message::<Notice>()
        .add_message::<Offer>()
        .add_message::<Opened>()
        .add_message::<Reached>();
}

/// One of a game's [own screens](sim::GameInfo::screens), while it is open.
///
/// Its canvas fills the window above its hints. The game draws on it, reads each [`Keystroke`], and
/// despawns it to go back to the menu. A match with a person in it that the game starts meanwhile
/// gets that person's keys, and its view can share this entity's [`FitTo`](crate::FitTo).
#[derive(Component, Clone, Debug)]
#[require(Canvas, Hints, KeyNames)]
pub struct OwnScreen {
    /// Which screen.
    pub name: &'static str,
    /// A file for it to open.
    pub file: Option<PathBuf>,
    /// Whether it holds work that would be lost. The window then ignores a request to close, and
    /// leaves it to the screen to ask.
    pub unsaved: bool,
}

/// Beside an [`OwnScreen`] that has been opened on a level.
#[derive(Component, Clone, Debug)]
pub struct OnLevel(pub sim::Place);

/// Beside an [`OwnScreen`]: a question that the menus put over it. The answer is a [`Keystroke`],
/// whose action is `back` if there is none.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Prompt {
    /// At its top.
    pub title: &'static str,
    /// What it asks for.
    pub asks: Asks,
}

/// The body of a [`Prompt`].
#[derive(Clone, Debug, PartialEq)]
pub enum Asks {
    /// One of some answers, under some words.
    Choice(String, Vec<Answer>),
    /// A line in place of this one, of at most so many letters. Its action is [`Prompt::TYPED`].
    Text(String, usize),
}

impl Prompt {
    /// The action of a line that has been typed.
    pub const TYPED: &str = "typed";
}

/// A row of a [`Prompt`].
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// That of its keystroke.
    pub action: &'static str,
    /// On screen.
    pub label: &'static str,
    /// For a slider: its number, its stops and its unit. The keystroke's text is the new number.
    pub slider: Option<(u8, Vec<u8>, &'static str)>,
}

/// The actions that a screen shows at the foot of the window: each one's name, and what it does now.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Hints(pub &'static [(&'static str, &'static str)]);

/// The key or button of each of a screen's actions that has one, on the device in use.
#[derive(Component, Clone, Debug, Default)]
pub struct KeyNames(pub BTreeMap<&'static str, String>);

/// A key or button that has gone down: any on a game's own screen, where a held key repeats, and
/// a game's [shortcuts](sim::GameInfo::shortcuts) in a match.
#[derive(Message, Clone, Debug)]
pub struct Keystroke {
    /// The name of the action that it is bound to.
    pub action: Option<&'static str>,
    /// The key, unless it is a button.
    pub key: Option<KeyCode>,
    /// What it types.
    pub text: String,
}

/// A line to show for a few seconds, on any screen.
#[derive(Message, Clone, Debug)]
pub struct Notice(pub String);

/// A file that is no replay has been dropped on the window, or chosen in the menu.
#[derive(Message, Clone, Debug)]
pub struct Opened(pub PathBuf);

/// The program may be about to end. An observer hands what would be lost to the `Writer`.
#[derive(Event, Clone, Copy, Debug)]
pub struct Closing;

/// Asks the menu to open a game's set-up with a setting changed, as when a file is dropped.
#[derive(Message, Clone, Debug)]
pub struct Offer {
    /// The game's name.
    pub game: &'static str,
    /// The setting's name.
    pub setting: &'static str,
    /// Its new value.
    pub value: String,
}

/// A seat has got to a level of its game. If a person is in it, the menus keep that as their
/// furthest, and give it back through [`Setup::reached`](sim::Setup::reached).
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Reached {
    /// The seat.
    pub seat: Entity,
    /// From 0.
    pub level: u32,
}

impl Reached {
    /// For a seat and a level.
    pub fn new(seat: Entity, level: u32) -> Self {
        Self { seat, level }
    }
}

/// A seat has cleared a level. If it is a person's, and they had no help, it may win medals.
#[derive(Message, Clone, Debug)]
pub struct Cleared {
    /// The seat.
    pub seat: Entity,
    /// The level's [key](sim::LevelCard::key).
    pub key: String,
    /// What it took.
    pub time: sim::Ticks,
    /// Whether nothing was lost on the way.
    pub is_flawless: bool,
    /// On the journey, the time to beat.
    pub to_beat: Option<sim::TimeToBeat>,
}
