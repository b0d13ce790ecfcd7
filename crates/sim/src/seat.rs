//! Seats, and who takes them.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::snapshot::Registry;
use crate::{
    AddState, BotDice, Catalogue, Error, Game, InMatch, Inputs, Match, Options, Profile, printable,
};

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
#[require(Score)]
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
}

/// A match's seats, in order.
#[derive(Component, Debug, Default, Deref)]
pub struct Seats(pub(crate) Vec<Entity>);

impl Seats {
    /// Those of `game`, or none if it is no match.
    pub fn of(world: &World, game: Entity) -> &[Entity] {
        world.get::<Self>(game).map_or(&[], |seats| &seats.0)
    }

    /// The other seat, in a match of two.
    #[inline]
    pub fn rival_of(&self, seat: Seat) -> Option<Entity> {
        self.get(seat.rival().index()).copied()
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
    /// A person, through the seat's [`Inputs`].
    Human,
    /// The game's bot systems, which find their profile on the seat.
    Bot,
    /// Another program.
    Outside,
}

/// The program and arguments of a seat's outside bot. It is never saved, so no file can start one.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct OutsideCommand(pub Vec<String>);

/// Someone who can take a seat.
#[derive(Clone, Debug, PartialEq)]
pub enum Occupant {
    /// A person.
    Human,
    /// One of the game's own bots.
    Bot(Profile),
    /// Another program.
    Outside(OutsideCommand),
}

impl Occupant {
    /// Who is in `seat`. An outside bot from a file is nobody, since its command was not saved.
    pub fn of(world: &World, seat: Entity) -> Option<Self> {
        let Player { name, kind } = world.get(seat)?;
        match kind {
            PlayerKind::Human => Some(Self::Human),
            PlayerKind::Outside => world.get(seat).cloned().map(Self::Outside),
            PlayerKind::Bot => {
                let (game, _) = game_and_dice(world, seat).ok()?;
                Some(Self::Bot(Profile {
                    name: name.clone(),
                    about: String::new(),
                    values: (game.hooks.profile_values)(world.entity(seat))?,
                }))
            }
        }
    }

    /// How it appears in a seat.
    pub fn player(&self) -> Player {
        let (name, kind) = match self {
            Self::Human => ("human".to_owned(), PlayerKind::Human),
            Self::Bot(profile) => (profile.name.clone(), PlayerKind::Bot),
            Self::Outside(command) => (command.0.join(" "), PlayerKind::Outside),
        };
        Player { name, kind }
    }
}

/// Gives `seat` to `occupant`, with an empty memory. It may happen between any two ticks.
pub fn take_seat(
    world: &mut World,
    seat: Entity,
    occupant: &Occupant,
    options: &Options,
) -> Result<(), Error> {
    let (game, dice) = game_and_dice(world, seat)?;
    let mut seat = world.entity_mut(seat);
    remove_controller(&mut seat);
    seat.insert(occupant.player());
    match occupant {
        Occupant::Human => {
            seat.insert(Inputs::default());
        }
        Occupant::Bot(profile) => insert_profile(&game, seat.insert(dice), profile)?,
        Occupant::Outside(command) => {
            seat.insert(command.clone());
        }
    }
    (game.hooks.seated)(&mut seat, options)
}

/// Lets a bot plan beside the person in `seat`, until the seat is next taken. A game's systems plan
/// for any seat with a profile, and write a bot's intent only where there are no [`Inputs`].
pub fn advise(world: &mut World, seat: Entity, profile: &Profile) -> Result<(), Error> {
    let (game, dice) = game_and_dice(world, seat)?;
    insert_profile(&game, world.entity_mut(seat).insert(dice), profile)
}

fn game_and_dice(world: &World, seat: Entity) -> Result<(Arc<Game>, BotDice), Error> {
    let found = || {
        let (&InMatch(game), &index) = (world.get(seat)?, world.get::<Seat>(seat)?);
        Some((world.get::<Match>(game)?, index))
    };
    let (about, index) = found().ok_or_else(|| Error::Failed("that seat has gone".into()))?;
    let game = world.resource::<Catalogue>().game(&about.game)?;
    Ok((game, BotDice::new(about.seed, index)))
}

fn insert_profile(game: &Game, seat: &mut EntityWorldMut, profile: &Profile) -> Result<(), Error> {
    (game.hooks.insert_profile)(seat, profile)
        .map_err(|cause| Error::Failed(format!("{}: {cause}", printable(&profile.name))))
}

/// Takes the controllers from a match's seats and leaves their names, for a replay to drive them.
pub fn vacate_seats(world: &mut World, game: Entity) {
    let seats = Seats::of(world, game).to_vec();
    for seat in seats {
        let mut seat = world.entity_mut(seat);
        if let Some(player) = seat.take::<Player>() {
            remove_controller(&mut seat);
            seat.insert(player);
        }
    }
}

fn remove_controller(seat: &mut EntityWorldMut) {
    seat.resource::<Registry>().clone().forget(seat);
    seat.remove::<(Inputs, OutsideCommand)>();
}
