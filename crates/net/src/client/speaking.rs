//! What a client says of itself, and as the host. It says again whatever a connection has not carried.

use bevy::prelude::*;
use sim::{Catalogue, Error, Occupant, fresh_seed};

use super::member::Client;
use crate::limits::LONGEST_NAME;
use crate::play::Hand;
use crate::protocol::{Offer, Say, Stand, tidy};

impl Client {
    /// Tells the room of whatever has changed here.
    pub(super) fn speak(&mut self, world: &World) -> Result<(), Error> {
        if !self.line.is_up() {
            return Ok(());
        }
        let stand = self.stand(world)?;
        if self.told.stand.as_ref() != Some(&stand) {
            (self.told.stand, self.line.hello.stand) = (Some(stand.clone()), stand.clone());
            self.line.say(&Say::Stand(stand));
        }
        let Some(hosting) = &self.hosting else {
            return Ok(());
        };
        if self.told.offer.as_ref() != Some(&hosting.offer) {
            self.told.offer = Some(hosting.offer.clone());
            self.line.say(&Say::Offer(hosting.offer.clone()));
        } else if self.room.is_set() && self.room.offer == self.told.offer && !self.told.has_dealt {
            self.told.has_dealt = true;
            self.line.say(&hosting.deal(
                &self.games,
                &self.room,
                self.seed.unwrap_or_else(fresh_seed),
            )?);
        }
        Ok(())
    }

    /// A bot goes by its own name. It is not ready until it knows the game.
    fn stand(&mut self, world: &World) -> Result<Stand, Error> {
        let (hand, mut handling) = (self.own_hand(world)?, self.handling.clone());
        let (name, handling) = match hand {
            Some((Occupant::Human, options)) => {
                options
                    .iter()
                    .for_each(|(name, value)| handling.set(name, value));
                (self.name.clone(), Some(handling))
            }
            Some((bot, _)) => (bot.player().title(), None),
            None => (self.name.clone(), None),
        };
        let ready = (self.is_ready() && self.room.offer.is_some()).then_some(self.room.round);
        Ok(Stand {
            name: tidy(&name, LONGEST_NAME),
            wants_seat: self.wants_seat,
            handling,
            ready,
        })
    }

    fn own_hand(&mut self, world: &World) -> Result<Option<Hand>, Error> {
        if let Some(hosting) = &self.hosting {
            return Ok(hosting.own().cloned());
        }
        if let Some(Offer { game, .. }) = &self.room.offer
            && self
                .occupant
                .as_ref()
                .is_none_or(|(known, _)| known != game)
        {
            let occupant = world
                .resource::<Catalogue>()
                .game(game)?
                .occupant(&self.player, world.resource())?;
            self.occupant = Some((game.clone(), occupant));
        }
        Ok(self.occupant.clone().map(|(_, it)| (it, default())))
    }
}
