//! The client: what it holds, and what can be asked of it.

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use sim::{Error, Games, Occupant, Options, Setup};
use tape::Replay;

use super::following::Following;
use super::hosting::Hosting;
use super::line::Line;
use super::system;
use crate::address::{Link, Server};
use crate::play::{Pause, Session};
use crate::protocol::{Member, MemberId, Offer, Room, Stand};
#[cfg(not(target_family = "wasm"))]
use crate::server::Listening;

/// A place in a room. It plays in the world that it is [updated](Self::update) with, whose app
/// needs the [`NetPlugin`](crate::NetPlugin).
pub struct Client {
    /// What a person is called.
    pub name: String,
    /// Whether it wants a seat in the next match.
    pub wants_seat: bool,
    /// A person's own settings, for the game that is on offer.
    pub handling: Options,
    pub(super) games: Games,
    pub(super) folder: PathBuf,
    pub(super) line: Line,
    pub(super) server: Server,
    /// Once it has been let in.
    pub(super) place: Option<(Link, MemberId)>,
    pub(super) room: Room,
    pub(super) player: String,
    /// Who a guest's player is, in the game of this name.
    pub(super) occupant: Option<(String, Occupant)>,
    pub(super) ready: Ready,
    pub(super) hosting: Option<Hosting>,
    pub(super) seed: Option<u64>,
    pub(super) told: Told,
    pub(super) following: Option<Following>,
    pub(super) is_closed: bool,
    /// The server of a room that is served from this program.
    #[cfg(not(target_family = "wasm"))]
    pub(super) serving: Option<Listening>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ready {
    No,
    /// For what is on offer in this round.
    For(u32),
    /// A bot does not mind what its first match is.
    ForAnything,
}

/// What this connection has carried.
#[derive(Default)]
pub(super) struct Told {
    pub stand: Option<Stand>,
    pub offer: Option<Offer>,
    /// A deal, since the room last changed.
    pub has_dealt: bool,
}

impl Client {
    /// The room's, once it is in it.
    pub fn link(&self) -> Option<&Link> {
        self.place.as_ref().map(|(link, _)| link)
    }

    /// The room, as it last heard of it.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// Itself, as the others see it.
    pub fn me(&self) -> Option<&Member> {
        let (_, me) = self.place.as_ref()?;
        self.room.members.iter().find(|it| it.id == *me)
    }

    /// The port that this program listens on, if it serves the room itself.
    pub fn port(&self) -> Option<u16> {
        #[cfg(not(target_family = "wasm"))]
        return self.serving.as_ref().map(|it| it.address.port());
        #[cfg(target_family = "wasm")]
        None
    }

    /// While its connection is lost, for how much longer it will try to come back.
    pub fn tries_for(&self) -> Option<Duration> {
        self.line.tries_for()
    }

    /// Whether it is ready for what is on offer. A new offer, or a match, ends that.
    pub fn is_ready(&self) -> bool {
        [Ready::ForAnything, Ready::For(self.room.round)].contains(&self.ready)
    }

    /// Changes [that](Self::is_ready).
    pub fn set_ready(&mut self, is_ready: bool) {
        self.ready = if is_ready {
            Ready::For(self.room.round)
        } else {
            Ready::No
        };
    }

    /// As the host, offers another match. In a mode for many, a bot gives way to each guest more.
    pub fn offer(&mut self, world: &World, setup: &Setup) -> Result<(), Error> {
        self.hosting = Some(Hosting::new(world, &self.games, setup, true)?);
        Ok(())
    }

    /// Whether there is a match that it can [show](Self::show).
    pub fn has_match(&self) -> bool {
        self.following.as_ref().is_some_and(Following::is_dealt)
    }

    /// Whether it has a seat in a match that is going on. That waits until it is [shown](Self::show).
    pub fn plays(&self) -> bool {
        self.live().is_some_and(Session::plays)
    }

    /// The match's entity, which is spawned if need be. It is the caller's to despawn.
    pub fn show(&mut self, world: &mut World) -> Option<Entity> {
        let session = &mut self.following.as_mut().filter(|it| it.is_dealt())?.session;
        let shown = session.shown().filter(|&it| world.get_entity(it).is_ok());
        Some(shown.unwrap_or_else(|| session.show(world, None)))
    }

    /// Why the match stands still, if it does.
    pub fn pause(&self) -> Option<Pause> {
        self.live()?.pause()
    }

    /// Gives up its seats in the match, and stays in the room.
    pub fn give_up(&mut self) {
        self.following.iter_mut().for_each(Following::give_up);
    }

    /// What there is so far of a match that is going on.
    pub fn unfinished(&self) -> Option<Replay> {
        self.following.as_ref()?.unfinished()
    }

    /// Leaves the room for good. If it is only dropped, its seat is held.
    pub fn leave(mut self) {
        self.line.leave();
        system::remember(&self.folder, None);
    }

    fn live(&self) -> Option<&Session> {
        self.following
            .as_ref()
            .filter(|it| it.is_live())
            .map(|it| &it.session)
    }
}
