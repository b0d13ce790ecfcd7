//! What belongs to each of the people who share a machine.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::path::Path;
use std::sync::LazyLock;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Options, Rating, Setup};
use storage::{Document, files};

use super::controls::Bindings;
use super::kept::Kept;
use super::settings::Settings;

/// No save that is older than so many finished matches is still open in another window.
const MOST_COUNTED: usize = 200;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct People {
    /// By name. The empty one is whoever plays without.
    pub people: BTreeMap<String, Person>,
}

impl Document for People {
    const FILE: &str = "players.json";
    const VERSION: u32 = 2;

    /// Format 1 had one progress for the machine, in `GAME.json`. Nobody can tell whose it was, so
    /// everyone who has played here gets it.
    fn migrate(&mut self, _: u32, folder: &Path) {
        #[derive(Deserialize)]
        struct Progress {
            reached: u32,
        }
        for path in files::list(folder) {
            if let Some(game) = path
                .file_name()
                .and_then(|name| name.to_str()?.strip_suffix(".json"))
                && let Ok(text) = files::read_text(&path, 1024)
                && let Ok(Progress { reached }) = serde_json::from_str(&text)
            {
                self.people.entry(String::new()).or_default();
                self.people
                    .values_mut()
                    .for_each(|person| person.reach(game, reached));
            }
        }
    }
}

impl People {
    fn named(&self, name: &str) -> &Person {
        static NEWCOMER: LazyLock<Person> = LazyLock::new(Person::default);
        self.people.get(name).unwrap_or(&NEWCOMER)
    }
}

/// The maps and the set are by game.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Person {
    pub bindings: Bindings,
    /// Their settings of [`sim::Scope::Person`].
    pub handling: BTreeMap<String, Options>,
    /// What they last started from the menu.
    pub setups: BTreeMap<String, Setup>,
    pub last_game: String,
    /// The games that they have been shown how to play.
    pub introduced: BTreeSet<String>,
    pub standings: BTreeMap<String, Standing>,
    /// The furthest level that they have got to, from 0.
    reached: BTreeMap<String, u32>,
    /// The set-up and seed of the link that they last opened.
    pub links: BTreeMap<String, (Setup, Option<u64>)>,
    /// When each of their latest finished matches began.
    counted: Vec<String>,
}

impl Person {
    /// Whether the match that began at `date` has had its result, in any copy of the program.
    pub(crate) fn has_counted(&self, date: &str) -> bool {
        self.counted.iter().any(|counted| counted == date)
    }

    /// Gives false if it had been counted before.
    pub(crate) fn count(&mut self, date: &str) -> bool {
        let is_new = !self.has_counted(date);
        self.counted.extend(is_new.then(|| date.into()));
        let too_many = self.counted.len().saturating_sub(MOST_COUNTED);
        self.counted.drain(..too_many);
        is_new
    }

    pub(crate) fn reached(&self, game: &str) -> u32 {
        self.reached.get(game).copied().unwrap_or(0)
    }

    pub(crate) fn reach(&mut self, game: &str, level: u32) {
        self.reached
            .insert(game.into(), level.max(self.reached(game)));
    }

    pub(crate) fn handling_of(&self, game: &str) -> Options {
        self.handling.get(game).cloned().unwrap_or_default()
    }

    /// How they have done against a bot, if they have played it.
    pub(crate) fn against(&self, game: &str, bot: &str) -> Option<WinsAndLosses> {
        self.standings.get(game)?.against.get(bot).copied()
    }

    pub(crate) fn rating(&self, game: &str) -> Rating {
        self.standings
            .get(game)
            .map(|standing| standing.rating)
            .unwrap_or_default()
    }
}

/// How someone has done against a game's ladder.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Standing {
    pub rating: Rating,
    /// By bot.
    pub against: BTreeMap<String, WinsAndLosses>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WinsAndLosses {
    pub wins: u32,
    pub losses: u32,
}

/// The person who is playing.
#[derive(SystemParam)]
pub(crate) struct Me<'w> {
    settings: Res<'w, Kept<Settings>>,
    people: Res<'w, Kept<People>>,
}

impl Deref for Me<'_> {
    type Target = Person;

    fn deref(&self) -> &Person {
        self.people.named(&self.settings.player)
    }
}

/// The person who is playing, to change.
#[derive(SystemParam)]
pub(crate) struct EditMe<'w> {
    settings: Res<'w, Kept<Settings>>,
    people: ResMut<'w, Kept<People>>,
}

impl EditMe<'_> {
    /// As [`Kept::edit`].
    pub(crate) fn edit(&mut self, change: impl Fn(&mut Person) + Send + Sync + 'static) {
        self.people.edit_person(&self.settings.player, change);
    }
}

impl Kept<People> {
    pub(crate) fn edit_person(
        &mut self,
        name: &str,
        change: impl Fn(&mut Person) + Send + Sync + 'static,
    ) {
        let name = name.to_owned();
        self.edit(move |all| change(all.people.entry(name.clone()).or_default()));
    }
}

/// [`Me`], for a command.
pub(crate) fn me(world: &World) -> &Person {
    let name = &world.resource::<Kept<Settings>>().player;
    world.resource::<Kept<People>>().named(name)
}

/// [`EditMe`], for a command.
pub(crate) fn edit_me(world: &mut World, change: impl Fn(&mut Person) + Send + Sync + 'static) {
    let name = world.resource::<Kept<Settings>>().player.clone();
    let mut people = world.resource_mut::<Kept<People>>();
    people.edit_person(&name, change);
}
