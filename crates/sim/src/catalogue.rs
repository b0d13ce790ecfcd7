//! The catalogue: all that the window and the lab know of a game.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use crate::profile::MOST_PROFILE_BYTES;
use crate::register::Hooks;
use crate::{CommandLine, DataFolder, Error, Occupant, OutsideCommand, Profile, Setup, files};

/// The games of this app, in the order of their plugins.
#[derive(Resource, Clone, Default)]
pub struct Catalogue {
    pub(crate) games: Vec<Arc<Game>>,
    pub(crate) commands: Vec<CommandLine>,
}

impl Catalogue {
    /// Every game.
    pub fn games(&self) -> &[Arc<Game>] {
        &self.games
    }

    /// The game of that name, in any letter case.
    pub fn game(&self, name: &str) -> Result<Arc<Game>, Error> {
        let mut games = self.games.iter();
        let found = games.find(|game| game.name.eq_ignore_ascii_case(name));
        let names = self.games.iter().map(|game| game.name);
        found
            .cloned()
            .ok_or_else(|| Error::unknown("game", name, names))
    }

    /// The commands that the games add to the program.
    pub fn commands(&self) -> &[CommandLine] {
        &self.commands
    }
}

/// What a game says of itself. Fill in what it needs, and end with `..default()`.
#[derive(Clone, Copy, Default)]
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
    /// Each bot's name and profile text. The ladder comes first, from its lowest rung.
    pub bots: &'static [(&'static str, &'static str)],
    /// The name and label of each screen of its own, such as an editor.
    pub screens: &'static [(&'static str, &'static str)],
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

impl Setting {
    /// Whether it has any effect in `mode`.
    pub fn applies_to(&self, mode: &str) -> bool {
        self.modes.is_empty() || self.modes.contains(&mode)
    }
}

/// A game in the catalogue.
#[derive(Deref)]
pub struct Game {
    #[deref]
    pub(crate) info: GameInfo,
    pub(crate) hooks: Hooks,
}

impl Game {
    /// The mode of that name, in any letter case.
    pub fn mode(&self, name: &str) -> Result<&'static Mode, Error> {
        let modes = self.modes.iter();
        let found = modes
            .clone()
            .find(|mode| mode.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::unknown("mode", name, modes.map(|mode| mode.name)))
    }

    /// The mode that is played with so many seats when none is named.
    pub fn usual_mode(&self, seats: usize) -> Result<&'static Mode, Error> {
        let modes = self.modes.iter();
        let found = modes
            .clone()
            .find(|mode| mode.seats.first() == Some(&seats));
        found
            .or_else(|| modes.clone().find(|mode| mode.seats.contains(&seats)))
            .ok_or_else(|| Error::Usage(format!("{} has no mode for {seats} seats", self.name)))
    }

    /// The names of its bots, and then of the profiles in the user's `bots/GAME` folder.
    pub fn bot_names(&self, folder: &DataFolder) -> Vec<String> {
        let mut names: Vec<String> = self.bots.iter().map(|&(name, _)| name.into()).collect();
        for (name, _) in self.user_bots(folder) {
            if !names.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
                names.push(name);
            }
        }
        names
    }

    /// Whom `seat` names: `human`, a bot, `file:PATH` or `exec:COMMAND`.
    pub fn occupant(&self, seat: &str, folder: &DataFolder) -> Result<Occupant, Error> {
        let named = |name: &str| name.eq_ignore_ascii_case(seat);
        if named("human") {
            Ok(Occupant::Human)
        } else if let Some(command) = seat.strip_prefix("exec:") {
            let words = shlex::split(command).filter(|words| !words.is_empty());
            let bad = || Error::Usage("exec: needs a command, with its quotes closed".into());
            Ok(Occupant::Outside(OutsideCommand(words.ok_or_else(bad)?)))
        } else if let Some(path) = seat.strip_prefix("file:") {
            self.read_profile(Path::new(path)).map(Occupant::Bot)
        } else if let Some((name, text)) = self.bots.iter().find(|(name, _)| named(name)) {
            self.parse_profile(Path::new(name), text).map(Occupant::Bot)
        } else if let Some((_, path)) = self.user_bots(folder).find(|(name, _)| named(name)) {
            self.read_profile(&path).map(Occupant::Bot)
        } else {
            let others = ["human", "file:PATH", "exec:COMMAND"].map(String::from);
            let valid = self.bot_names(folder).into_iter().chain(others);
            Err(Error::unknown("bot", seat, valid))
        }
    }

    /// Checks the `text` of a profile, whose name and errors come from `path`.
    pub fn parse_profile(&self, path: &Path, text: &str) -> Result<Profile, Error> {
        (self.hooks.check_profile)(path, text)?;
        Profile::parse(path, text)
    }

    /// Adds the numbers of a seat's intent to `numbers`.
    pub fn write_intent(&self, seat: EntityRef, numbers: &mut Vec<i32>) {
        (self.hooks.write_intent)(seat, numbers);
    }

    /// Sets a seat's intent from [its numbers](Self::write_intent), if they are an intent's.
    pub fn read_intent(&self, seat: &mut EntityWorldMut, numbers: &[i32]) -> bool {
        (self.hooks.read_intent)(seat, numbers)
    }

    fn read_profile(&self, path: &Path) -> Result<Profile, Error> {
        self.parse_profile(path, &files::read_text(path, MOST_PROFILE_BYTES)?)
    }

    fn user_bots(&self, folder: &DataFolder) -> impl Iterator<Item = (String, std::path::PathBuf)> {
        files::list(&folder.join("bots").join(self.name))
            .into_iter()
            .filter(|path| {
                path.extension()
                    .is_some_and(|end| end.eq_ignore_ascii_case("toml"))
            })
            .filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path)))
    }
}
