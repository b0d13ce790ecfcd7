//! Seats, and who takes them.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::snapshot::Registry;
use crate::{
    AddState, BotDice, Catalogue, Error, InMatch, Inputs, Match, Options, Profile, printable,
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

/// A seat's points.
#[derive(
    Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize,
)]
pub struct Score(pub u64);

/// Who is in a seat. The rules never read it.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// `human`, or the bot's name.
    pub name: String,
    /// What writes the seat's intent.
    pub kind: PlayerKind,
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
    let found = || {
        let (&InMatch(game), &index) = (world.get(seat)?, world.get::<Seat>(seat)?);
        let about = world.get::<Match>(game)?;
        Some((about.game.clone(), BotDice::new(about.seed, index)))
    };
    let (name, dice) = found().ok_or_else(|| Error::Failed("that seat has gone".into()))?;
    let game = world.resource::<Catalogue>().game(&name)?;

    let mut seat = world.entity_mut(seat);
    remove_controller(&mut seat);
    seat.insert(occupant.player());
    match occupant {
        Occupant::Human => {
            seat.insert(Inputs::default());
        }
        Occupant::Bot(profile) => {
            (game.hooks.insert_profile)(seat.insert(dice), profile)
                .map_err(|cause| Error::Failed(format!("{}: {cause}", printable(&profile.name))))?;
        }
        Occupant::Outside(command) => {
            seat.insert(command.clone());
        }
    }
    (game.hooks.seated)(&mut seat, options)
}

/// Takes the controllers from a match's seats and leaves their names, for a replay to drive them.
pub fn vacate_seats(world: &mut World, game: Entity) {
    let seats = world.get::<Seats>(game).map(|seats| seats.to_vec());
    for seat in seats.into_iter().flatten() {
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
