//! All that a player can rebind, and which of it is read at the same time.

use sim::{Action, Catalogue, GameInfo, ScreenInfo};

use super::{Control, Hotkey};
use crate::ui::label_of;

/// The group of the hotkeys.
pub(super) const EVERY_GAME: &str = "arcade";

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
pub(super) enum Scope {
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
    scope: Scope,
}

impl Slot {
    /// Only a seat's keys depend on how many share the keyboard.
    pub(super) fn new(group: &'static str, scope: Scope, action: Action, layout: Layout) -> Self {
        let layout = match layout {
            Layout::Shared(_) if scope != Scope::Seat => Layout::Alone,
            _ => layout,
        };
        Self {
            group,
            action,
            layout,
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
            Scope::Seat => label_of(self.action.name),
            _ => self.action.label.into(),
        }
    }

    /// Its name in the players' file.
    pub(super) fn key(&self) -> String {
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

    pub(super) fn is_read_with(&self, other: &Self) -> bool {
        use Scope::*;
        let is_shared = |slot: &Self| matches!(slot.layout, Layout::Shared(_));
        let same_group = self.group == other.group;
        match (self.scope, other.scope) {
            (Screen, _) | (_, Screen) => same_group,
            (Seat, Watching) | (Watching, Seat) => false,
            (Seat, Seat) => same_group && is_shared(self) == is_shared(other),
            _ => same_group || [self.group, other.group].contains(&EVERY_GAME),
        }
    }
}
