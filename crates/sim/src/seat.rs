//! Seats, and who takes them.

use std::path::Path;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::profile::Profile;
use crate::registry::AddState;

pub(crate) fn plugin(app: &mut App) {
    app.add_state::<Seat>("seat")
        .add_state::<Score>("score")
        .add_memory::<Player>("player");
}

/// A place at a match, counted from 0. On an entity, it marks the member that holds that player's
/// intent, score and controller.
#[derive(
    Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[require(Score, Name::new("Seat"))]
pub struct Seat(pub u8);

impl Seat {
    /// The same number, for indexing.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The other seat of two.
    #[inline]
    pub fn rival(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// For a view to put on a match of many: this is the seat that it shows large, and so the one
    /// that a watcher would take. It is no part of the match's state.
    pub fn in_spotlight(self) -> impl Bundle {
        Spotlight(self)
    }

    /// The seat of a match that is [in the spotlight](Self::in_spotlight), if any.
    pub fn spotlit(world: &World, match_id: Entity) -> Option<Self> {
        world.get::<Spotlight>(match_id).map(|it| it.0)
    }
}

#[derive(Component)]
struct Spotlight(Seat);

/// A match's seats, in order.
#[derive(Component, Debug, Default, Deref)]
pub struct Seats(pub(crate) Vec<Entity>);

impl Seats {
    /// Those of a match, or none if it is no match.
    pub fn of(world: &World, match_id: Entity) -> &[Entity] {
        world.get::<Self>(match_id).map_or(&[], |seats| &seats.0)
    }

    /// The other seat, in a match of two.
    #[inline]
    pub fn rival_of(&self, seat: Seat) -> Option<Entity> {
        let rival = self.get(seat.rival().index());
        rival.copied().filter(|_| self.len() == 2)
    }
}

/// A seat's points.
#[derive(
    Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize,
)]
pub struct Score(pub u64);

/// Who is in a seat. The rules never read it.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// `human`, a bot's name, or an outside bot's command.
    pub name: String,
    /// What writes the seat's intent.
    pub kind: PlayerKind,
}

impl Player {
    /// Its name on screen, where a command does without its folders.
    pub fn title(&self) -> String {
        if self.kind != PlayerKind::Outside {
            return self.name.clone();
        }
        let words = self.name.split(' ');
        let files = words.filter_map(|word| word.rsplit(std::path::is_separator).next());
        files.collect::<Vec<_>>().join(" ")
    }
}

/// What writes a seat's intent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlayerKind {
    /// A person, through the seat's [`Inputs`](crate::Inputs).
    Human,
    /// The game's bot systems, which find their profile on the seat.
    Bot,
    /// Another program.
    Outside,
}

/// The program and arguments of a seat's outside bot. It is never saved, so no file can start one.
///
/// It also stands for a named bot, a model or a learner: [`Self::entrant`] tells which.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct OutsideCommand(pub Vec<String>);

/// The first words of those that are no command. No program's name can hold a NUL.
pub(crate) const CARD: &str = "\0card";
pub(crate) const MODEL: &str = "\0model";
pub(crate) const LEARNER: &str = "\0learner";

impl OutsideCommand {
    /// Stands for a [`Learner`](crate::Learner), whose actions come from whoever holds the world.
    pub fn learner() -> Self {
        Self(vec![LEARNER.into()])
    }

    /// Its player's name: a named bot's, a model's path, or else the command.
    pub fn name(&self) -> String {
        match &self.0[..] {
            [kind, path] if kind == CARD => (Path::new(path).file_stem().unwrap_or_default())
                .to_string_lossy()
                .into(),
            [kind, path] if kind == MODEL => path.clone(),
            [kind] if kind == LEARNER => "agent".into(),
            words => words.join(" "),
        }
    }
}

/// Someone who can take a seat.
#[derive(Clone, Debug, PartialEq)]
pub enum Occupant {
    /// A person.
    Human,
    /// One of the game's own bots.
    Bot(Profile),
    /// Another program, or a trained model.
    Outside(OutsideCommand),
}

impl Occupant {
    /// How it appears in a seat.
    pub fn player(&self) -> Player {
        let (name, kind) = match self {
            Self::Human => ("human".to_owned(), PlayerKind::Human),
            Self::Bot(profile) => (profile.name.clone(), PlayerKind::Bot),
            Self::Outside(command) => (command.name(), PlayerKind::Outside),
        };
        Player { name, kind }
    }
}
