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
use super::learning::Learning;
use super::settings::Settings;
use super::standing::Standing;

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
    const VERSION: u32 = 3;

    /// Before format 3 there was no tour, so a bot that was ever beaten gives its first star.
    fn migrate(&mut self, older: u32, folder: &Path) {
        if older < 2 {
            self.share_progress(folder);
        }
        for standing in self
            .people
            .values_mut()
            .flat_map(|it| it.standings.values_mut())
        {
            let beaten = standing.against.iter().filter(|(_, it)| it.wins > 0);
            standing.stars = beaten
                .map(|(bot, _)| (bot.clone(), [true, false, false]))
                .collect();
            standing.note_rating();
        }
    }
}

impl People {
    /// Format 1 had one progress for the machine, in `GAME.json`. Nobody can tell whose it was, so
    /// everyone who has played here gets it.
    fn share_progress(&mut self, folder: &Path) {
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

    /// The known name that differs from this one at most in its case.
    pub(crate) fn spelling_of(&self, name: &str) -> Option<&String> {
        (self.people.keys()).find(|known| known.to_lowercase() == name.to_lowercase())
    }

    pub(crate) fn named(&self, name: &str) -> &Person {
        static NEWCOMER: LazyLock<Person> = LazyLock::new(Person::default);
        self.people.get(name).unwrap_or(&NEWCOMER)
    }
}

/// The maps and the set are by game, unless they say otherwise.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Person {
    pub bindings: Bindings,
    /// Their settings of [`sim::Scope::Person`].
    pub handling: BTreeMap<String, Options>,
    /// What they last started from the menu.
    pub setups: BTreeMap<String, Setup>,
    pub last_game: String,
    /// Whether that was on its tour.
    pub is_touring: bool,
    /// By their ids, the day on which each was won.
    pub trophies: BTreeMap<String, String>,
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

    pub(crate) fn standing(&self, game: &str) -> &Standing {
        static NONE_YET: LazyLock<Standing> = LazyLock::new(Standing::default);
        self.standings.get(game).unwrap_or(&NONE_YET)
    }

    pub(crate) fn learning_mut(&mut self, game: &str) -> &mut Learning {
        &mut self.standings.entry(game.into()).or_default().learning
    }

    pub(crate) fn rating(&self, game: &str) -> Rating {
        self.standing(game).rating
    }
}

/// The second of two people at the table or in the set-up, if they have a name.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Friend(pub Option<String>);

/// The person who is playing.
#[derive(SystemParam)]
pub(crate) struct Me<'w> {
    settings: Res<'w, Kept<Settings>>,
    people: Res<'w, Kept<People>>,
    friend: Res<'w, Friend>,
}

impl Me<'_> {
    /// Empty, for someone who plays without.
    pub(crate) fn name(&self) -> &str {
        &self.settings.player
    }

    /// Everyone else who has a name.
    pub(crate) fn others(&self) -> impl Iterator<Item = (&String, &Person)> {
        let all = self.people.people.iter();
        all.filter(|(name, _)| !name.is_empty() && *name != self.name())
    }

    pub(crate) fn friend(&self) -> Option<(&String, &Person)> {
        (self.others()).find(|(name, _)| Some(*name) == self.friend.0.as_ref())
    }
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
    friend: Res<'w, Friend>,
}

impl EditMe<'_> {
    /// As [`Kept::edit`].
    pub(crate) fn edit(&mut self, change: impl Fn(&mut Person) + Send + Sync + 'static) {
        self.edit_either(false, change);
    }

    /// The same, or if it `is_friends` and there is a friend, for them.
    pub(crate) fn edit_either(
        &mut self,
        is_friends: bool,
        change: impl Fn(&mut Person) + Send + Sync + 'static,
    ) {
        let is_known = |name: &&String| is_friends && self.people.people.contains_key(*name);
        let name = self.friend.0.as_ref().filter(is_known);
        self.people
            .edit_person(name.unwrap_or(&self.settings.player), change);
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
