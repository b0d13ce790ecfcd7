//! The members of one simulated room, each with an app of its own.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::{Rc, Weak};
use std::time::Duration;

use bevy::prelude::*;
use sim::{DataFolder, Error, Games, Headless};
use tape::Replay;

use super::network::{Network, Weather, Wire};
use crate::address::{Link, Server};
use crate::client::{Client, News, Socket, Visit};
use crate::commands::{Asked, host};
use crate::play::NetPlugin;

/// The network moves in steps of this share of a frame.
const STEPS_IN_A_FRAME: u32 = 4;

/// A room and its server.
pub struct Party {
    /// The host comes first.
    pub guests: Vec<Guest>,
    games: Games,
    folder: PathBuf,
    network: Rc<RefCell<Network>>,
}

/// One member's machine.
pub struct Guest {
    /// Its games.
    pub app: Headless,
    /// Its place in the room.
    pub client: Client,
    /// The match that it shows, or showed last.
    pub shown: Option<Entity>,
    /// Of each match that has ended or stopped.
    pub replays: Vec<Replay>,
    /// All that has gone wrong for it.
    pub troubles: Vec<String>,
    /// Whether it runs no frames, as in a hidden tab.
    pub is_hidden: bool,
    /// The time since its last frame.
    missed: Duration,
    is_offline: Rc<Cell<bool>>,
    wire: Rc<RefCell<Weak<RefCell<Wire>>>>,
}

impl Party {
    /// A sixtieth of a second.
    pub const FRAME: Duration = Duration::from_nanos(16_666_667);

    /// Opens a room with the flags of `arcade host`. Each member gets a data folder inside `folder`.
    pub fn open(
        games: &Games,
        flags: &str,
        (weather, seed): (Weather, u64),
        folder: PathBuf,
    ) -> Result<Self, Error> {
        let app = games.headless();
        let flags = host(app.catalogue())
            .no_binary_name(true)
            .try_get_matches_from(flags.split(' '));
        let asked = Asked::to_host(
            app.catalogue(),
            &flags.map_err(|it| Error::Usage(it.to_string()))?,
        )?;
        let network = Rc::new(RefCell::new(Network::new(weather, seed)));
        let mut party = Self {
            guests: Vec::new(),
            games: games.clone(),
            folder,
            network,
        };
        party.guests.push(party.guest(0, asked.visit)?);
        party.run_until(Duration::from_secs(5), |it| {
            it.guests[0].client.room().offer.is_some()
        });
        Ok(party)
    }

    /// Adds a member with this player, or else a watcher.
    pub fn join(&mut self, player: Option<&str>) -> Result<(), Error> {
        let guest = self.guest(self.guests.len(), self.visit(player)?)?;
        self.guests.push(guest);
        Ok(())
    }

    /// Ends a member's program with no word, and starts it again.
    pub fn restart(&mut self, index: usize, player: Option<&str>) -> Result<(), Error> {
        let visit = self.visit(player)?;
        self.guests.remove(index);
        self.run_for(Duration::from_secs(2));
        let guest = self.guest(index, visit)?;
        self.guests.insert(index, guest);
        Ok(())
    }

    /// Has the server tell everyone that it stops.
    pub fn stop_server(&mut self) {
        self.network.borrow_mut().stop_server();
    }

    /// The time so far.
    pub fn now(&self) -> Duration {
        self.network.borrow().now
    }

    /// Runs one frame everywhere. Its messages can be read until the next.
    pub fn frame(&mut self) {
        for _ in 0..STEPS_IN_A_FRAME {
            self.network
                .borrow_mut()
                .advance(Self::FRAME / STEPS_IN_A_FRAME);
        }
        self.guests.iter_mut().for_each(Guest::frame);
    }

    /// Runs frames for a time.
    pub fn run_for(&mut self, time: Duration) {
        self.run_until(time, |_| false);
    }

    /// Runs frames until something holds, and says whether that came `within` a time.
    pub fn run_until(
        &mut self,
        within: Duration,
        mut holds: impl FnMut(&mut Self) -> bool,
    ) -> bool {
        let until = self.now() + within;
        while self.now() < until {
            self.frame();
            if holds(self) {
                return true;
            }
        }
        false
    }

    fn visit(&self, player: Option<&str>) -> Result<Visit, Error> {
        let link: Option<&Link> = self.guests.iter().find_map(|it| it.client.link());
        let mut visit = Visit::join(
            link.cloned()
                .ok_or_else(|| Error::Failed("the room is not open".into()))?,
        );
        visit.player = player.map(Into::into);
        Ok(visit)
    }

    fn guest(&self, index: usize, visit: Visit) -> Result<Guest, Error> {
        let mut app = self.games.headless_with(NetPlugin);
        app.init_resource::<Time<Real>>()
            .insert_resource(DataFolder(self.folder.join(index.to_string())));
        let (is_offline, wire) = (
            Rc::new(Cell::new(false)),
            Rc::new(RefCell::new(Weak::new())),
        );
        let (network, is_cut, latest) = (self.network.clone(), is_offline.clone(), wire.clone());
        let dial = move || -> Box<dyn Socket> {
            let end = network.borrow_mut().connect();
            end.0.borrow_mut().is_cut = is_cut.get();
            latest.replace(Rc::downgrade(&end.0));
            Box::new(end)
        };
        let client = Client::over(
            app.world(),
            &self.games,
            visit,
            (Server::parse("example.org")?, Box::new(dial)),
        )?;
        Ok(Guest {
            app,
            client,
            shown: None,
            replays: Vec::new(),
            troubles: Vec::new(),
            is_hidden: false,
            missed: Duration::ZERO,
            is_offline,
            wire,
        })
    }
}

impl Guest {
    /// Cuts its link with whatever is on it, or lets it make a new one.
    pub fn set_offline(&mut self, is_offline: bool) {
        self.is_offline.set(is_offline);
        if let Some(wire) = self.wire.borrow().upgrade().filter(|_| is_offline) {
            wire.borrow_mut().is_cut = true;
        }
    }

    fn frame(&mut self) {
        self.missed += Party::FRAME;
        if self.is_hidden {
            return;
        }
        self.app
            .world_mut()
            .resource_mut::<Time<Real>>()
            .advance_by(self.missed);
        self.app.update();
        for news in self
            .client
            .update(self.app.world_mut(), std::mem::take(&mut self.missed))
        {
            match news {
                News::Dealt => {
                    let shown = self.client.show(self.app.world_mut());
                    if let Some(last) =
                        std::mem::replace(&mut self.shown, shown).filter(|&it| Some(it) != shown)
                    {
                        self.app.world_mut().despawn(last);
                    }
                }
                News::Ended(replay) => self.replays.push(*replay),
                News::Stopped(why, replay) => {
                    self.troubles.push(why);
                    self.replays.extend(replay.map(|it| *it));
                }
                News::Trouble(words) | News::Closed(words) => self.troubles.push(words),
                News::Entered(_) => {}
            }
        }
    }
}
