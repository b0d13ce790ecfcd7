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

use super::{Settings, edit};
use crate::input::Bindings;

#[derive(Resource, Default, Serialize, Deserialize)]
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
}

impl Person {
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
    pub(crate) fn tally(&self, game: &str, bot: &str) -> Option<Tally> {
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
    pub against: BTreeMap<String, Tally>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Tally {
    pub wins: u32,
    pub losses: u32,
}

/// The person who is playing.
#[derive(SystemParam)]
pub(crate) struct Me<'w> {
    settings: Res<'w, Settings>,
    people: Res<'w, People>,
}

impl Deref for Me<'_> {
    type Target = Person;

    fn deref(&self) -> &Person {
        self.people.named(&self.settings.player)
    }
}

/// [`Me`], from the whole world.
pub(crate) fn me(world: &World) -> &Person {
    world
        .resource::<People>()
        .named(&world.resource::<Settings>().player)
}

/// Changes the person who is playing, here and on disk.
pub(crate) fn edit_me(world: &mut World, change: impl Fn(&mut Person) + Send + 'static) {
    let name = world.resource::<Settings>().player.clone();
    edit(world, move |all: &mut People| {
        change(all.people.entry(name.clone()).or_default())
    });
}
