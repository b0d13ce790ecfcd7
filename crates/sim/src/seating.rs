//! Taking a seat, which swaps the controller components on it.

use std::sync::Arc;

use bevy::prelude::*;
use storage::{Error, printable};

use crate::catalogue::{Catalogue, Game};
use crate::dice::BotDice;
use crate::entrant::Look;
use crate::inputs::Inputs;
use crate::matches::Match;
use crate::members::InMatch;
use crate::profile::Profile;
use crate::registry::Registry;
use crate::seat::{Occupant, OutsideCommand, Player, PlayerKind, Seat, Seats};
use crate::setup::Options;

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
        let (&InMatch(match_id), &index) = (world.get(seat)?, world.get::<Seat>(seat)?);
        Some((world.get::<Match>(match_id)?, index))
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
pub fn vacate_seats(world: &mut World, match_id: Entity) {
    let seats = Seats::of(world, match_id).to_vec();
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
    seat.remove::<(Inputs, OutsideCommand, Look)>();
}
