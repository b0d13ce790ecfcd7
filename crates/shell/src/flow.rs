//! Which screen is open, and the order of a frame.

use std::fmt::Display;
use std::path::PathBuf;

use bevy::prelude::*;
use sim::Setup;
use stage::{Drawing, Notice};

pub(crate) fn plugin(app: &mut App) {
    use Step::*;
    app.init_state::<Screen>()
        .init_state::<Moment>()
        .configure_sets(
            Update,
            (Menus, Screens, Present).chain().before(Drawing::Clear),
        );
}

/// What the window opens on.
#[derive(Resource, Clone, Debug)]
pub enum Opening {
    /// The cabinets.
    Menu,
    /// A match.
    Match {
        /// What to play.
        setup: Setup,
        /// With none, each match has a fresh one.
        seed: Option<u64>,
    },
    /// The replay viewer, a screen of one of the games, or by a game's name its shows.
    Screen {
        /// Its name.
        name: &'static str,
        /// A file for it to open.
        file: Option<PathBuf>,
    },
}

/// The shell's part of `Update`, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// What has the focus gets the frame's move.
    Menus,
    /// The screen does its own work, and says what its keys are.
    Screens,
    /// The interface is brought up to date.
    Present,
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    /// Bevy enters the first state before `Startup`, when there is nowhere yet to put a page.
    #[default]
    Starting,
    Home,
    Attract,
    Tour,
    Daily,
    /// The map of a game's campaign.
    Journey,
    /// Its sets of levels.
    Library,
    /// The levels of one of them.
    LevelSet,
    Setup,
    /// The cards of the modes, or of who can take a seat.
    Choosing,
    Handling,
    Lesson,
    /// The tournaments that have been begun.
    Tournaments,
    /// Who is to play in a new one.
    Entries,
    /// The one that is open.
    Tournament,
    /// Its matches, to see again.
    Fixtures,
    /// Opening a room, or joining one.
    Online,
    /// The room that this program is in.
    Room,
    Play,
    Saves,
    Replays,
    Viewer,
    Review,
    /// A drill, or a move that is tried again.
    Exercise,
    /// The player's habits, and what to practise.
    Coach,
    Records,
    Settings,
    Keys,
    Players,
    /// The page of the person who is playing.
    Profile,
    Naming,
    /// The machine's folders, to open or export a file.
    #[cfg(not(target_family = "wasm"))]
    Files,
    /// What quitting now would lose.
    Unsaved,
    /// One of a game's own.
    Own,
}

/// What is happening on [`Screen::Play`].
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Moment {
    /// Another screen is open.
    #[default]
    Away,
    /// A saved match needs someone for the seat of an outside bot.
    Vacant,
    /// It waits for a first key.
    Ready,
    Countdown,
    Running,
    Rewinding,
    Paused,
    /// The match has ended, and its last moment is on show.
    Ending,
    Result,
}

/// Asks to end the program.
#[derive(Event)]
pub(crate) struct Quit;

/// A browser has its own way to close a page, and no folders to show.
pub(crate) const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// Opens a screen, or goes on to a moment.
pub(crate) fn go<S: bevy::state::state::FreelyMutableState>(world: &mut World, to: S) {
    world.resource_mut::<NextState<S>>().set(to);
}

/// Whether the screen is about to change.
pub(crate) fn is_leaving(next: Res<NextState<Screen>>) -> bool {
    !matches!(*next, NextState::Unchanged)
}

/// For errors that the player should hear of, and that stop nothing else.
pub(crate) trait OrTell<T> {
    fn or_tell(self, world: &mut World) -> Option<T>;
}

impl<T, E: Display> OrTell<T> for Result<T, E> {
    fn or_tell(self, world: &mut World) -> Option<T> {
        self.map_err(|error| world.write_message(Notice(error.to_string())))
            .ok()
    }
}
