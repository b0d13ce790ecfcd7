//! What a game with levels tells the menus: its sets, its journey, and how to play and pass on a level.

use std::sync::Arc;

use bevy::prelude::*;
use storage::{DataFolder, Error};

use crate::setup::Setup;
use crate::ticks::Ticks;
use crate::tour::Facts;

/// A game's levels. With one, the game gets a map, a library, medals and codes to share.
pub trait LevelLibrary: Sync {
    /// Every set that there is. It opens no file.
    fn shelves(&self, folder: &DataFolder) -> Vec<Shelf>;

    /// The levels of a set, of which there is at least one.
    fn read(&self, set: &str) -> Result<Vec<LevelCard>, Error>;

    /// Its campaign, as a map.
    fn journey(&self) -> &Journey;

    /// The match that starts at a level.
    fn setup(&self, place: &Place, way: Way) -> Setup;

    /// The level that a match of this set-up began on, or by its first seat's facts has got to.
    fn place(&self, setup: &Setup, end: Option<&Facts>) -> Option<Place>;

    /// How hard a level is, from 0 to 4, by the facts of its [`Way::Test`].
    fn difficulty(&self, test: &Facts) -> f32;

    /// Keeps the level whose code or link is in `text`, if there is one, among the user's own.
    fn import(&self, text: &str, folder: &DataFolder) -> Option<Result<Place, Error>>;

    /// The name of the game's [screen](crate::GameInfo::screens) on which levels are drawn.
    fn editor(&self) -> &'static str;
}

/// The sets that come from one source.
pub struct Shelf {
    /// On screen.
    pub title: &'static str,
    /// Whether the editor saves to its files. From any other, it copies.
    pub is_own: bool,
    /// What [`LevelLibrary::read`] calls each, and its title.
    pub sets: Vec<(String, String)>,
    /// How to fill it, while it is empty.
    pub advice: &'static str,
}

/// One level of a set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// As [`LevelLibrary::read`] takes it.
    pub set: String,
    /// From 0.
    pub level: usize,
}

/// What to do at a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// Play on from it, alone.
    Play,
    /// The same, beside the ghost of the journey's opponent.
    ChaseGhost,
    /// Play it against a bot.
    Race,
    /// Watch a bot play on from it.
    Watch,
    /// Have a bot play it unseen, to find how hard it is.
    Test,
}

/// A level, for a menu.
#[derive(Clone)]
pub struct LevelCard {
    /// It may be empty.
    pub title: String,
    /// It may be empty.
    pub author: String,
    /// A fingerprint of how it plays, under which a player's best is stored.
    pub key: String,
    /// The name of the backdrop that it is played on.
    pub backdrop: &'static str,
    /// The rest.
    pub content: Arc<dyn LevelContent>,
}

/// What is made of a level only when it is asked for.
pub trait LevelContent: Send + Sync {
    /// The part of the backdrop that it takes up, and its shapes there.
    fn sketch(&self) -> (Rect, Vec<(Rect, Color)>);

    /// The code that holds all of it.
    fn code(&self) -> String;

    /// The parameters of a link that plays it.
    fn link(&self) -> Vec<(&'static str, String)>;
}

/// A set that is a map of worlds.
pub struct Journey {
    /// As [`LevelLibrary::read`] takes it.
    pub set: &'static str,
    /// Their levels are the set's, in order.
    pub worlds: Vec<JourneyWorld>,
}

/// Some levels with one look and one new idea.
pub struct JourneyWorld {
    /// On screen.
    pub name: String,
    /// One sentence.
    pub idea: String,
    /// The name of its backdrop.
    pub backdrop: String,
    /// Its colour.
    pub accent: Color,
    /// For each of its levels.
    pub times: Vec<TimeToBeat>,
}

/// What a bot took for a level.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct TimeToBeat {
    /// An opponent of the game's tour.
    pub bot: String,
    /// That of its match.
    pub seed: u64,
    /// Its time.
    pub ticks: Ticks,
}

impl Journey {
    /// The time to beat on each level.
    pub fn times(&self) -> impl Iterator<Item = &TimeToBeat> {
        self.worlds.iter().flat_map(|world| &world.times)
    }
}
