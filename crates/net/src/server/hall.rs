//! All the rooms and connections of one server.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use super::limits::{
    Allowance, MOST_BYTES_HELD, MOST_PEERS, MOST_SMALL_BYTES, MOST_STAND_BYTES,
    PEERS_FROM_ONE_ADDRESS, Quota, ROOMS_FROM_ONE_ADDRESS, TIME_TO_GREET,
};
pub(crate) use super::members::PeerId;
use super::refusal::Refusal;
use super::room::OpenRoom;
use crate::address::Code;
use crate::protocol::{Hello, Key, Say, VERSION, decode, encode};

/// Each `now` is the time since the server started.
pub(crate) struct Hall {
    peers: HashMap<PeerId, Peer>,
    /// Each with the address that opened it.
    rooms: HashMap<Code, (OpenRoom, IpAddr)>,
    next_peer: PeerId,
    peer_quota: Quota,
    room_quota: Quota,
}

struct Peer {
    address: IpAddr,
    /// Tells its connection to ask for its [next](Hall::next) message.
    wake: Box<dyn Fn() + Send>,
    since: Duration,
    allowance: Allowance,
    is_counted: bool,
    state: State,
}

#[derive(Clone, PartialEq)]
enum State {
    Greeting,
    In(Code),
    Refused(Refusal),
}

/// What a connection is to do next.
#[derive(Debug)]
pub(crate) enum Out {
    Send(Vec<u8>),
    Close(Refusal),
}

impl Hall {
    pub(crate) fn new(most_rooms: usize) -> Self {
        Self {
            peers: HashMap::new(),
            rooms: HashMap::new(),
            next_peer: 0,
            peer_quota: Quota::new(MOST_PEERS, PEERS_FROM_ONE_ADDRESS),
            room_quota: Quota::new(most_rooms, ROOMS_FROM_ONE_ADDRESS),
        }
    }

    pub(crate) fn connect(
        &mut self,
        address: IpAddr,
        wake: impl Fn() + Send + 'static,
        now: Duration,
    ) -> PeerId {
        let is_counted = self.peer_quota.take(address);
        let peer = Peer {
            address,
            wake: Box::new(wake),
            since: now,
            allowance: Allowance::new(now),
            is_counted,
            state: if is_counted {
                State::Greeting
            } else {
                State::Refused(Refusal::TooManyPeers)
            },
        };
        self.next_peer += 1;
        self.peers.insert(self.next_peer, peer);
        self.next_peer
    }

    pub(crate) fn hear(&mut self, id: PeerId, bytes: &[u8], now: Duration) {
        self.count(id, bytes.len(), now);
        let Some(peer) = self.peers.get(&id) else {
            return;
        };
        let heard = match peer.state {
            State::Refused(_) => return,
            State::Greeting => {
                let address = peer.address;
                read_hello(bytes).and_then(|hello| self.greet(id, address, hello, now))
            }
            State::In(code) => read(bytes).and_then(|message| {
                let (room, _) = self.rooms.get_mut(&code).ok_or(Refusal::NoRoom)?;
                room.hear(id, message, now)
            }),
        };
        match heard {
            Ok(()) => self.wake_company(id),
            Err(refusal) => self.refuse(id, refusal, now),
        }
    }

    /// Counts a message against its sender's rate.
    pub(super) fn count(&mut self, id: PeerId, bytes: usize, now: Duration) {
        if self
            .peers
            .get_mut(&id)
            .is_some_and(|it| !it.allowance.spend(bytes, now))
        {
            self.refuse(id, Refusal::TooFast, now);
        }
    }

    pub(crate) fn next(&mut self, id: PeerId, now: Duration) -> Option<Out> {
        match &self.peers.get(&id)?.state {
            State::Greeting => None,
            State::In(code) => Some(Out::Send(encode(
                &self.rooms.get_mut(code)?.0.next(id, now)?,
            ))),
            State::Refused(refusal) => Some(Out::Close(refusal.clone())),
        }
    }

    /// Ends a connection, and its member has no place to come back to.
    pub(super) fn refuse(&mut self, id: PeerId, refusal: Refusal, now: Duration) {
        self.wake_company(id);
        if let Some(room) = self.room_of(id) {
            room.dismiss(id, now);
        }
        self.turn_away(id, refusal);
    }

    /// A connection has ended.
    pub(crate) fn hang_up(&mut self, id: PeerId, now: Duration) {
        self.wake_company(id);
        if let Some(room) = self.room_of(id) {
            room.lose(id, now);
        }
        if let Some(peer) = self.peers.remove(&id).filter(|it| it.is_counted) {
            self.peer_quota.give_back(peer.address);
        }
    }

    /// Lets time pass. It is called a few times a second.
    pub(crate) fn tick(&mut self, now: Duration) {
        let is_mute =
            |peer: &Peer| peer.state == State::Greeting && now > peer.since + TIME_TO_GREET;
        let mute = self.peers.iter().filter(|(_, peer)| is_mute(peer));
        let mut ended: Vec<_> = mute.map(|(&id, _)| (id, Refusal::NoGreeting)).collect();
        let sizes = self
            .rooms
            .iter()
            .map(|(&code, (room, _))| (code, room.size()));
        let is_full = sizes.clone().map(|(_, size)| size).sum::<usize>() > MOST_BYTES_HELD;
        let largest = sizes
            .filter(|_| is_full)
            .max_by_key(|&(_, size)| size)
            .map(|(code, _)| code);
        self.rooms.retain(|&code, (room, opener)| {
            let (peers, edition) = (room.peers().collect::<Vec<_>>(), room.edition());
            let ticked = if largest == Some(code) {
                Err(Refusal::TooLong)
            } else {
                room.tick(now)
            };
            match &ticked {
                Ok(silent) => ended.extend(silent.iter().map(|&id| (id, Refusal::Silent))),
                Err(refusal) => {
                    ended.extend(peers.iter().map(|&id| (id, refusal.clone())));
                    self.room_quota.give_back(*opener);
                }
            }
            let stale = peers.iter().filter(|_| room.edition() != edition);
            stale
                .filter_map(|id| self.peers.get(id))
                .for_each(|peer| (peer.wake)());
            ticked.is_ok()
        });
        for (id, refusal) in ended {
            self.turn_away(id, refusal);
        }
    }

    /// Tells everyone why the server stops.
    pub(crate) fn close(&mut self, why: &Refusal) {
        for id in self.peers.keys().copied().collect::<Vec<_>>() {
            self.turn_away(id, why.clone());
        }
    }

    fn greet(
        &mut self,
        id: PeerId,
        address: IpAddr,
        hello: Hello,
        now: Duration,
    ) -> Result<(), Refusal> {
        let (mut key, mut bits) = (Key::default(), [0; 8]);
        let random = getrandom::fill(&mut key).and_then(|()| getrandom::fill(&mut bits));
        random.map_err(|_| Refusal::Stopping)?;
        let code = (hello.room).unwrap_or(Code::from_random(u64::from_le_bytes(bits)));
        if hello.room.is_none() {
            if self.rooms.contains_key(&code) || !self.room_quota.take(address) {
                return Err(Refusal::TooManyRooms);
            }
            self.rooms
                .insert(code, (OpenRoom::new(code, &hello.program, now), address));
        }
        let (room, _) = self.rooms.get_mut(&code).ok_or(Refusal::NoRoom)?;
        if let Some(replaced) = room.admit(id, hello, key, now)? {
            self.turn_away(replaced, Refusal::Replaced);
        }
        self.peers
            .entry(id)
            .and_modify(|peer| peer.state = State::In(code));
        Ok(())
    }

    fn room_of(&mut self, id: PeerId) -> Option<&mut OpenRoom> {
        let State::In(code) = &self.peers.get(&id)?.state else {
            return None;
        };
        Some(&mut self.rooms.get_mut(code)?.0)
    }

    fn turn_away(&mut self, id: PeerId, refusal: Refusal) {
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.state = State::Refused(refusal);
            (peer.wake)();
        }
    }

    /// Wakes the others in a connection's room.
    fn wake_company(&self, id: PeerId) {
        if let Some(State::In(code)) = self.peers.get(&id).map(|it| &it.state)
            && let Some((room, _)) = self.rooms.get(code)
        {
            let others = room.peers().filter(|&other| other != id);
            others
                .filter_map(|other| self.peers.get(&other))
                .for_each(|peer| (peer.wake)());
        }
    }
}

fn read_hello(bytes: &[u8]) -> Result<Hello, Refusal> {
    match postcard::take_from_bytes(bytes) {
        Ok((VERSION, _)) if bytes.len() > MOST_STAND_BYTES => Err(Refusal::TooLarge),
        Ok((VERSION, rest)) => decode(rest).ok_or(Refusal::Garbled),
        Ok((other, _)) => Err(Refusal::Protocol(other)),
        Err(_) => Err(Refusal::Garbled),
    }
}

fn read(bytes: &[u8]) -> Result<Say, Refusal> {
    let message = decode(bytes).ok_or(Refusal::Garbled)?;
    let most = match message {
        Say::Deal { .. } | Say::State(_) => crate::limits::MOST_MESSAGE_BYTES,
        Say::Moves(_) => MOST_SMALL_BYTES,
        _ => MOST_STAND_BYTES,
    };
    (bytes.len() <= most)
        .then_some(message)
        .ok_or(Refusal::TooLarge)
}
