//! One room: who is in it, what the host has offered, and the match that is going on.

use std::time::Duration;

use super::limits::{LONGEST_IDLE, MOST_MEMBERS};
use super::members::{Attendee, Owed, PeerId};
use super::refusal::Refusal;
use super::relay::{Cursor, Relay};
use crate::address::Code;
use crate::limits::{LONGEST_NAME, MOST_SEATS};
use crate::protocol::{
    HOST, Hear, Hello, Key, Member, MemberId, Offer, Place, Room, Say, Taker, tidy,
};

/// After its last match, a room without its host stays for this long, for watchers to see the end.
const LAST_CALL: Duration = Duration::from_secs(3);
/// A smaller change of ping is not worth a message.
const PING_STEP_MS: u16 = 5;

pub(super) struct OpenRoom {
    code: Code,
    /// The host's version.
    program: String,
    members: Vec<Attendee>,
    next_id: MemberId,
    offer: Option<Offer>,
    round: u32,
    relay: Option<Relay>,
    /// While a match is not counted: for each seat, whose win its win is.
    stakes: Option<Vec<Option<MemberId>>>,
    played_at: Duration,
    /// The room as members see it, and a number that goes up when that changes.
    seen: (u64, Room),
}

impl OpenRoom {
    pub(super) fn new(code: Code, program: &str, now: Duration) -> Self {
        Self {
            code,
            program: program.into(),
            members: Vec::new(),
            next_id: HOST,
            offer: None,
            round: 0,
            relay: None,
            stakes: None,
            played_at: now,
            seen: Default::default(),
        }
    }

    pub(super) fn peers(&self) -> impl Iterator<Item = PeerId> {
        self.members.iter().filter_map(|it| it.peer)
    }

    /// It goes up with each change that members have to hear of.
    pub(super) fn edition(&self) -> u64 {
        self.seen.0
    }

    /// The bytes that its match takes.
    pub(super) fn size(&self) -> usize {
        self.relay.as_ref().map_or(0, Relay::size)
    }

    /// Lets a connection in, with a `new_key` unless it is back. Gives the one that it replaces, if any.
    pub(super) fn admit(
        &mut self,
        peer: PeerId,
        hello: Hello,
        new_key: Key,
        now: Duration,
    ) -> Result<Option<PeerId>, Refusal> {
        if hello.program != self.program {
            return Err(Refusal::Program(tidy(&self.program, 10)));
        }
        let is_theirs = |it: &Attendee| {
            hello.key.is_some_and(|key| it.has_key(&key)) && (hello.is_back || it.is_away)
        };
        let index = match self.members.iter().position(is_theirs) {
            Some(index) => index,
            None if hello.is_back => return Err(Refusal::PlaceGone),
            None if self.members.len() >= MOST_MEMBERS => return Err(Refusal::RoomFull),
            None => {
                let id = self.next_id;
                self.next_id = id.checked_add(1).ok_or(Refusal::RoomFull)?;
                self.members.push(Attendee::new(id, new_key, now));
                self.members.len() - 1
            }
        };
        let is_live = self.stakes.is_some();
        let member = &mut self.members[index];
        let follows = is_live || (hello.is_back && member.owed.cursor.is_some());
        member.owed = Owed {
            welcome: true,
            cursor: follows.then(Cursor::default),
            ..Owed::default()
        };
        member.stand = hello.stand;
        let replaced = member.peer.replace(peer);
        self.notice(index, now);
        self.settle(now);
        Ok(replaced)
    }

    /// Acts on a message. After an error the connection is to end, and [`Self::dismiss`]ed.
    pub(super) fn hear(
        &mut self,
        peer: PeerId,
        message: Say,
        now: Duration,
    ) -> Result<(), Refusal> {
        let index = self.index_of(peer).ok_or(Refusal::PlaceGone)?;
        let was_away = self.notice(index, now);
        let (member, relay) = (&mut self.members[index], self.relay.as_mut());
        let from = member.id;
        let is_routine = matches!(message, Say::Moves(_) | Say::Ping { .. });
        match (message, relay) {
            (Say::Ping { sent_ms, ping_ms }, _) => {
                member.owed.pong = Some(sent_ms);
                if member.ping_ms.abs_diff(ping_ms) >= PING_STEP_MS || member.ping_ms == 0 {
                    member.ping_ms = ping_ms;
                }
            }
            (Say::Stand(stand), _) => member.stand = stand,
            (Say::Offer(_) | Say::Deal { .. }, _) if from != HOST => return Err(Refusal::NotHost),
            (Say::Offer(offer), _) => {
                let offer = offer.tidied();
                self.round += u32::from(self.offer.replace(offer.clone()) != Some(offer));
            }
            (
                Say::Deal {
                    round,
                    start,
                    places,
                },
                _,
            ) => self.deal(round, start, &places, now)?,
            (Say::Leave, _) => return Err(Refusal::Left),
            (Say::Moves(all), Some(relay)) => {
                let cursor = member.owed.cursor.as_mut().ok_or(Refusal::NotYourSeat)?;
                all.into_iter()
                    .try_for_each(|moves| relay.add(from, moves, cursor, now))?;
            }
            (Say::Check { second, hash }, Some(relay)) => relay.check(from, second, hash),
            (Say::Result { winner, hash }, Some(relay)) => relay.report(from, winner, hash),
            (Say::State(state), Some(relay)) => relay.share_state(from, state),
            (Say::GiveUp, Some(_)) => self.unseat(from),
            (_, None) => return Err(Refusal::Garbled),
        }
        if was_away || !is_routine {
            self.settle(now);
        }
        Ok(())
    }

    /// The connection has ended, and its member's place is held.
    pub(super) fn lose(&mut self, peer: PeerId, now: Duration) {
        if let Some(index) = self.index_of(peer) {
            (self.members[index].peer, self.members[index].is_away) = (None, true);
            self.settle(now);
        }
    }

    /// The connection's member has gone for good.
    pub(super) fn dismiss(&mut self, peer: PeerId, now: Duration) {
        if let Some(index) = self.index_of(peer) {
            let gone = self.members.remove(index);
            self.unseat(gone.id);
            self.settle(now);
        }
    }

    /// Lets time pass. Gives the connections that were silent for too long, or why the room closes.
    pub(super) fn tick(&mut self, now: Duration) -> Result<Vec<PeerId>, Refusal> {
        for member in &mut self.members {
            member.is_away = member.is_quiet(now);
        }
        let late = self.relay.as_ref().map(|it| it.overdue(&self.away(), now));
        for member in late.unwrap_or_default() {
            self.unseat(member);
        }
        let is_playing = |id| self.relay.as_ref().is_some_and(|it| it.is_playing(id));
        let gone = self
            .members
            .extract_if(.., |it| it.has_gone(now) && !is_playing(it.id));
        let silent = gone.filter_map(|it| it.peer).collect();
        self.settle(now);

        let has_host = self.members.iter().any(|it| it.id == HOST);
        let is_past = |wait| self.stakes.is_none() && now > self.played_at + wait;
        if !has_host && (self.relay.is_none() || is_past(LAST_CALL)) {
            Err(Refusal::HostLeft)
        } else if is_past(LONGEST_IDLE) {
            Err(Refusal::Idle)
        } else {
            Ok(silent)
        }
    }

    /// What a connection should be sent next.
    pub(super) fn next(&mut self, peer: PeerId, now: Duration) -> Option<Hear> {
        let index = self.index_of(peer)?;
        let Attendee { id, key, owed, .. } = &mut self.members[index];
        let (edition, room) = &self.seen;
        if std::mem::take(&mut owed.welcome) {
            Some(Hear::Welcome {
                code: self.code,
                key: *key,
                me: *id,
            })
        } else if let Some(sent_ms) = owed.pong.take() {
            Some(Hear::Pong { sent_ms })
        } else if owed.edition.replace(*edition) != Some(*edition) {
            Some(Hear::Room(room.clone()))
        } else {
            self.relay.as_ref()?.next(*id, owed.cursor.as_mut()?, now)
        }
    }

    fn index_of(&self, peer: PeerId) -> Option<usize> {
        self.members.iter().position(|it| it.peer == Some(peer))
    }

    fn away(&self) -> Vec<MemberId> {
        self.members
            .iter()
            .filter(|it| it.is_away)
            .map(|it| it.id)
            .collect()
    }

    /// Notes that a member is there, and says whether they had been away.
    fn notice(&mut self, index: usize, now: Duration) -> bool {
        let member = &mut self.members[index];
        let was_away = std::mem::take(&mut member.is_away);
        member.heard_at = now;
        if let Some(relay) = self
            .relay
            .as_mut()
            .filter(|it| was_away && it.is_playing(member.id))
        {
            relay.count_down(now);
        }
        was_away
    }

    fn unseat(&mut self, member: MemberId) {
        let away = self.away();
        let Some(relay) = self.relay.as_mut().filter(|it| it.is_playing(member)) else {
            return;
        };
        relay.unseat(member, &away);
        self.seen.0 += 1;
        // They may have made moves that never came, so they get the match anew.
        for theirs in self.members.iter_mut().filter(|it| it.id == member) {
            theirs.owed.cursor = Some(Cursor::default());
        }
    }

    fn deal(
        &mut self,
        round: u32,
        start: String,
        places: &[Place],
        now: Duration,
    ) -> Result<(), Refusal> {
        if !(2..=MOST_SEATS).contains(&places.len()) {
            return Err(Refusal::Garbled);
        }
        let room = &self.seen.1;
        let seated = room
            .members
            .iter()
            .filter(|it| it.is_seated)
            .map(|it| it.id);
        let whose = |place: &Place| match place {
            Place::Member(id) => Some(*id),
            Place::Bot(_) => None,
        };
        let mut placed: Vec<_> = places.iter().filter_map(whose).collect();
        placed.sort();
        // Someone may have come, gone or changed their mind while this was on its way.
        if round != self.round || !room.is_set() || !seated.eq(placed) {
            return Ok(());
        }
        let taker = |place: &Place| match place {
            Place::Member(id) => self.members.iter().find(|it| it.id == *id).map(|it| Taker {
                owner: *id,
                name: it.name(),
                handling: it.stand.handling.clone(),
            }),
            Place::Bot(name) => Some(Taker {
                owner: HOST,
                name: tidy(name, LONGEST_NAME),
                handling: None,
            }),
        };
        let takers = places
            .iter()
            .map(taker)
            .collect::<Option<_>>()
            .ok_or(Refusal::Garbled)?;
        self.relay = Some(Relay::new(round, start, takers, now));
        self.stakes = Some(places.iter().map(whose).collect());
        self.round += 1;
        for member in &mut self.members {
            member.owed.cursor = Some(Cursor::default());
        }
        Ok(())
    }

    /// Counts a match that has ended, and brings what members see up to date.
    fn settle(&mut self, now: Duration) {
        if let Some(relay) = &self.relay
            && let Some(stakes) = self.stakes.take_if(|_| !relay.is_live())
        {
            let winner = relay.winner().and_then(|seat| *stakes.get(seat.index())?);
            for member in self.members.iter_mut().filter(|it| Some(it.id) == winner) {
                member.wins = member.wins.saturating_add(1);
            }
            self.played_at = now;
        }
        let mut seats = 0..self.offer.as_ref().map_or(0, |it| it.most);
        let member = |it: &Attendee| Member {
            id: it.id,
            name: it.name(),
            is_seated: it.stand.wants_seat && (it.id == HOST || seats.next().is_some()),
            is_ready: it.stand.ready == Some(self.round),
            is_away: it.is_away,
            held_seconds: (self.relay.as_ref().filter(|_| it.is_away))
                .and_then(|relay| relay.patience(it.id, now))
                .map(|left| left.as_secs() as u8),
            ping_ms: it.ping_ms,
            wins: it.wins,
        };
        let room = Room {
            round: self.round,
            offer: self.offer.clone(),
            members: self.members.iter().map(member).collect(),
            is_playing: self.stakes.is_some(),
        };
        if room != self.seen.1 {
            self.seen = (self.seen.0 + 1, room);
        }
    }
}
