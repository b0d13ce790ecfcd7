//! All that a player can rebind, and which of it is read at the same time.

use bevy::prelude::*;
use sim::{Action, Catalogue, GameInfo, ScreenInfo};

use crate::stored::Control;
use crate::words::label_of;

/// The group of the hotkeys.
const EVERY_GAME: &str = "arcade";

/// One of an action's sets of controls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Layout {
    #[default]
    Alone,
    /// Of the first or second of two people at one keyboard.
    Shared(usize),
    Gamepad,
}

impl Layout {
    pub(crate) const ALL: [Self; 4] =
        [Self::Alone, Self::Shared(0), Self::Shared(1), Self::Gamepad];

    /// The keys of one of so many people.
    pub(crate) fn of(person: usize, people: usize) -> Self {
        if people > 1 {
            Self::Shared(person.min(1))
        } else {
            Self::Alone
        }
    }
}

/// When an action is read.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Scope {
    /// From a person in a seat.
    Seat,
    /// In any match.
    Match,
    /// In a match that nobody plays.
    Watching,
    /// On one of a game's own screens.
    Screen,
}

/// An action in one layout.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    /// The name of its game or screen, or [`EVERY_GAME`].
    pub group: &'static str,
    pub action: Action,
    pub layout: Layout,
    /// Whether it is the second person's, on any device.
    pub is_friends: bool,
    scope: Scope,
}

impl Slot {
    /// Only a seat's keys depend on how many share the keyboard.
    fn new(group: &'static str, scope: Scope, action: Action, layout: Layout) -> Self {
        let layout = match layout {
            Layout::Shared(_) if scope != Scope::Seat => Layout::Alone,
            _ => layout,
        };
        Self {
            group,
            action,
            layout,
            is_friends: layout == Layout::Shared(1),
            scope,
        }
    }

    pub(crate) fn of_seat(game: &GameInfo, layout: Layout) -> impl Iterator<Item = Self> + use<> {
        Self::each(game.name, Scope::Seat, game.actions, layout)
    }

    pub(crate) fn of_match(game: &GameInfo, layout: Layout) -> impl Iterator<Item = Self> + use<> {
        Self::each(game.name, Scope::Match, game.shortcuts, layout)
    }

    pub(crate) fn of_screen(screen: ScreenInfo, layout: Layout) -> impl Iterator<Item = Self> {
        Self::each(screen.name, Scope::Screen, screen.actions, layout)
    }

    fn each(
        group: &'static str,
        scope: Scope,
        actions: &'static [Action],
        layout: Layout,
    ) -> impl Iterator<Item = Self> {
        let slot = move |&action| Self::new(group, scope, action, layout);
        actions.iter().map(slot)
    }

    /// Every slot of a layout under a title: each game's, each screen's, and the hotkeys.
    pub(crate) fn groups(catalogue: &Catalogue, layout: Layout) -> Vec<(&'static str, Vec<Self>)> {
        let games = catalogue.games().iter().map(|game| {
            let slots = Self::of_seat(game, layout).chain(Self::of_match(game, layout));
            (game.title, slots.collect())
        });
        let screens = catalogue.games().iter().flat_map(|game| game.screens);
        let screens = screens.map(|&it| (it.title, Self::of_screen(it, layout).collect()));
        let hotkeys = Hotkey::ALL.map(|hotkey| hotkey.slot(layout)).into();
        games
            .chain([("Every game", hotkeys)])
            .chain(screens)
            .collect()
    }

    /// The one mode that its action is for, which is then named `MODE.ACTION`.
    pub(crate) fn mode(&self) -> Option<&'static str> {
        Some(self.action.name.split_once('.')?.0)
    }

    /// Whether it does anything in a mode of its game.
    pub(crate) fn applies_to(&self, mode: &str) -> bool {
        self.mode().is_none_or(|own| own == mode)
    }

    /// The same action on a gamepad.
    pub(crate) fn on_gamepad(self) -> Self {
        Self {
            layout: Layout::Gamepad,
            ..self
        }
    }

    /// Words that tell it from its neighbours, with which a seat's action may share its label.
    pub(crate) fn title(&self) -> String {
        match self.scope {
            Scope::Seat => label_of(&self.action.name.replace('.', ": ")),
            _ => self.action.label.into(),
        }
    }

    /// Its name in the players' file.
    pub(crate) fn key(&self) -> String {
        let layout = match self.layout {
            Layout::Alone => "alone",
            Layout::Shared(0) => "first",
            Layout::Shared(_) => "second",
            Layout::Gamepad => "gamepad",
        };
        format!("{}.{}.{layout}", self.group, self.action.name)
    }

    pub(super) fn usual(&self) -> Vec<Control> {
        let keys = match self.layout {
            Layout::Alone => self.action.alone,
            Layout::Shared(person) => self.action.shared[person],
            Layout::Gamepad => {
                let buttons = self.action.buttons.iter().copied();
                return buttons.map(Control::Button).collect();
            }
        };
        keys.iter().copied().map(Control::Key).collect()
    }

    /// Whether its usual letters stand for words, such as P for pause, and not for places. The key
    /// for the other seat is the one beside T.
    pub(super) fn is_by_letter(&self) -> bool {
        self.scope != Scope::Seat && self.action.name != "other_seat"
    }

    /// Whether it is read while someone may be playing.
    pub(super) fn is_in_match(&self) -> bool {
        self.scope == Scope::Match
    }

    pub(super) fn is_read_with(&self, other: &Self) -> bool {
        use Scope::*;
        let is_shared = |slot: &Self| matches!(slot.layout, Layout::Shared(_));
        let same_group = self.group == other.group;
        let are_apart = self
            .mode()
            .zip(other.mode())
            .is_some_and(|(one, other)| one != other);
        match (self.scope, other.scope) {
            _ if are_apart => false,
            (Screen, _) | (_, Screen) => same_group,
            (Seat, Watching) | (Watching, Seat) => false,
            (Seat, Seat) => same_group && is_shared(self) == is_shared(other),
            _ => same_group || [self.group, other.group].contains(&EVERY_GAME),
        }
    }
}

/// The arcade's own keys, the same in every game. Read them from `ButtonInput<Hotkey>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Hotkey {
    Pause,
    Retry,
    Rewind,
    Mind,
    Hint,
    OwnSeat,
    OtherSeat,
    Slower,
    Faster,
    Freeze,
    Step,
    Mute,
    FrameTime,
    FullScreen,
}

impl Hotkey {
    pub(crate) const ALL: [Self; 14] = {
        use Hotkey::*;
        [
            Pause, Retry, Rewind, Mind, Hint, OwnSeat, OtherSeat, Slower, Faster, Freeze, Step,
            Mute, FrameTime, FullScreen,
        ]
    };

    pub(crate) fn slot(self, layout: Layout) -> Slot {
        use {GamepadButton::*, KeyCode::*};
        let (name, label, keys, buttons): (_, _, &[_], &[_]) = match self {
            Self::Pause => ("pause", "Pause", &[Escape, KeyP], &[Start]),
            Self::Retry => ("retry", "Retry", &[KeyR], &[]),
            Self::Rewind => ("rewind", "Rewind", &[Backspace], &[LeftTrigger2]),
            Self::Mind => ("mind", "Mind", &[Tab], &[West]),
            Self::Hint => ("hint", "Hint", &[KeyH], &[RightTrigger2]),
            Self::OwnSeat => (
                "own_seat",
                "Take or hand over your seat",
                &[KeyT],
                &[GamepadButton::Select],
            ),
            Self::OtherSeat => (
                "other_seat",
                "Take or hand over the other seat",
                &[KeyY],
                &[RightThumb],
            ),
            Self::Slower => ("slower", "Slower", &[Minus], &[LeftTrigger]),
            Self::Faster => ("faster", "Faster", &[Equal], &[RightTrigger]),
            Self::Freeze => ("freeze", "Freeze", &[Space], &[LeftThumb]),
            Self::Step => ("step", "Step", &[Period], &[North]),
            Self::Mute => ("mute", "Mute", &[KeyM], &[]),
            Self::FrameTime => ("frame_time", "Frame time", &[F10], &[]),
            Self::FullScreen => ("full_screen", "Full screen", &[F11], &[]),
        };
        let scope = match self {
            Self::Slower | Self::Faster | Self::Freeze | Self::Step => Scope::Watching,
            _ => Scope::Match,
        };
        let action = Action::shortcut(name, label, keys, buttons);
        Slot::new(EVERY_GAME, scope, action, layout)
    }
}
