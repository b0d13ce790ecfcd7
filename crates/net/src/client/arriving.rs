//! Makes a client, and has it call its server.

use bevy::prelude::*;
use sim::{DataFolder, Error, Games, Occupant};

use super::hosting::Hosting;
use super::line::Line;
use super::member::{Client, Ready};
use super::socket::Dial;
use super::system;
use super::visit::{Door, Venue, Visit};
use crate::address::{Link, Server};
use crate::limits::LONGEST_NAME;
use crate::protocol::{Hello, Stand, tidy};
#[cfg(not(target_family = "wasm"))]
use crate::server::Listening;

impl Client {
    /// Checks a visit, and sets out. Nothing but its own server is ever contacted.
    pub fn new(world: &World, games: &Games, visit: Visit) -> Result<Self, Error> {
        let hosting = visit
            .setup()
            .map(|it| Hosting::new(world, games, it, false))
            .transpose()?;
        let dial = |server: Server| -> Dial { Box::new(move || system::connect(&server)) };
        match visit.door.clone() {
            Door::Open {
                venue: Venue::At(server),
                ..
            }
            | Door::Join(Link { server, .. }) => Ok(Self::calling(
                world,
                games,
                (visit, hosting),
                (server.clone(), dial(server)),
            )),
            #[cfg(not(target_family = "wasm"))]
            Door::Open {
                venue: Venue::Here(address, port),
                ..
            } => {
                let serving = Listening::for_one_room(address, port)?;
                let way = (serving.for_others()?, dial(serving.for_itself()?));
                let client = Self::calling(world, games, (visit, hosting), way);
                Ok(Self {
                    serving: Some(serving),
                    ..client
                })
            }
            #[cfg(target_family = "wasm")]
            Door::Open { .. } => Err(Error::Usage("in a browser, a room needs a server".into())),
        }
    }

    /// The same, over other sockets than the system's.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn over(
        world: &World,
        games: &Games,
        visit: Visit,
        way: (Server, Dial),
    ) -> Result<Self, Error> {
        let hosting = visit
            .setup()
            .map(|it| Hosting::new(world, games, it, false))
            .transpose()?;
        Ok(Self::calling(world, games, (visit, hosting), way))
    }

    fn calling(
        world: &World,
        games: &Games,
        (visit, hosting): (Visit, Option<Hosting>),
        (server, dial): (Server, Dial),
    ) -> Self {
        let folder = world.resource::<DataFolder>().0.clone();
        let (room, seed) = match visit.door {
            Door::Open { seed, .. } => (None, seed),
            Door::Join(link) => (Some(link.code), None),
        };
        let is_person = match &hosting {
            Some(hosting) => hosting.own().is_some_and(|(it, _)| *it == Occupant::Human),
            None => visit
                .player
                .as_ref()
                .is_none_or(|it| it.eq_ignore_ascii_case("human")),
        };
        let wants_seat = hosting
            .as_ref()
            .map_or(visit.player.is_some(), |it| it.own().is_some());
        let hello = Hello {
            program: env!("CARGO_PKG_VERSION").into(),
            room,
            key: system::recall(&folder)
                .filter(|it| Some(it.code) == room)
                .map(|it| it.key),
            is_back: false,
            stand: Stand {
                name: tidy(&visit.name, LONGEST_NAME),
                wants_seat,
                ..default()
            },
        };
        Self {
            name: visit.name,
            wants_seat,
            handling: default(),
            games: games.clone(),
            folder,
            line: Line::open(dial, hello),
            server,
            place: None,
            room: default(),
            player: visit.player.unwrap_or_else(|| "human".into()),
            occupant: None,
            ready: if is_person {
                Ready::No
            } else {
                Ready::ForAnything
            },
            hosting,
            seed,
            told: default(),
            following: None,
            is_closed: false,
            #[cfg(not(target_family = "wasm"))]
            serving: None,
        }
    }
}
