//! Which room to go to, and as whom.

use std::net::IpAddr;

use sim::Setup;

use crate::address::{Link, Server};

/// All that a [`Client`](crate::Client) starts from.
#[derive(Clone, Debug)]
pub struct Visit {
    pub(crate) door: Door,
    /// What a person is called. With none, the room gives them a number.
    pub name: String,
    /// Who plays, as a seat names them. With nobody, it watches. A host's set-up says for itself.
    pub player: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Door {
    Open {
        venue: Venue,
        setup: Setup,
        seed: Option<u64>,
    },
    Join(Link),
}

/// Where a new room is.
#[derive(Clone, Debug)]
pub(crate) enum Venue {
    At(Server),
    /// In this program: with no address, on all of the machine's, and with no port, on any.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    Here(Option<IpAddr>, Option<u16>),
}

impl Visit {
    /// Opens a room, whose guests' seats are [`REMOTE`](crate::REMOTE). With no server, this
    /// program is the server for as long as the room is open.
    pub fn open(setup: Setup, server: Option<Server>) -> Self {
        let venue = server.map_or(Venue::Here(None, None), Venue::At);
        Self::through(Door::Open {
            venue,
            setup,
            seed: None,
        })
    }

    /// Joins a room, as a person.
    pub fn join(link: Link) -> Self {
        Self::through(Door::Join(link))
    }

    /// That of the room that it opens, if it opens one.
    pub fn setup(&self) -> Option<&Setup> {
        match &self.door {
            Door::Open { setup, .. } => Some(setup),
            Door::Join(_) => None,
        }
    }

    pub(crate) fn through(door: Door) -> Self {
        Self {
            door,
            name: String::new(),
            player: Some("human".into()),
        }
    }
}
