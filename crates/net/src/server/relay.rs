//! One match, as the server holds it: each seat's intents, unread, and who may add to them.

use std::collections::BTreeMap;
use std::time::Duration;

use sim::{Hash, Seat};

use super::refusal::Refusal;
use crate::limits::{MOST_AHEAD, MOST_MOVES_BYTES, MOST_TICKS, SEAT_HELD};
use crate::protocol::{Hear, MemberId, Moves, Taker, Turn};

/// Before the first tick, and after someone comes back.
const COUNTDOWN: Duration = Duration::from_secs(2);
/// The most intents that one message carries.
const PIECE_BYTES: usize = 16 << 10;
/// The seconds whose hashes are remembered.
const MOST_CHECKS: usize = 16;

pub(super) struct Relay {
    round: u32,
    start: String,
    takers: Vec<Taker>,
    lanes: Vec<Lane>,
    turns: Vec<Turn>,
    /// For each of the latest seconds, the first to give its hash.
    checks: BTreeMap<u32, (MemberId, Hash)>,
    results: Vec<(MemberId, (Option<Seat>, Hash))>,
    /// When play begins, or goes on.
    goes_at: Duration,
}

struct Lane {
    owner: Option<MemberId>,
    bytes: Vec<u8>,
    ticks: u32,
    moved_at: Duration,
}

/// How much of a match one connection has been sent.
#[derive(Default)]
pub(super) struct Cursor {
    /// For each seat, the bytes and the ticks. It is empty before the match's start has gone.
    lanes: Vec<(usize, u32)>,
    turns: usize,
    goes_at: Option<Duration>,
}

impl Relay {
    pub(super) fn new(round: u32, start: String, takers: Vec<Taker>, now: Duration) -> Self {
        let lane = |taker: &Taker| Lane {
            owner: Some(taker.owner),
            bytes: Vec::new(),
            ticks: 0,
            moved_at: now,
        };
        Self {
            round,
            start,
            lanes: takers.iter().map(lane).collect(),
            takers,
            turns: Vec::new(),
            checks: BTreeMap::new(),
            results: Vec::new(),
            goes_at: now + COUNTDOWN,
        }
    }

    /// Whether somebody is still playing it.
    pub(super) fn is_live(&self) -> bool {
        self.parted().is_none() && self.owners().any(|owner| !self.has_reported(owner))
    }

    pub(super) fn is_playing(&self, member: MemberId) -> bool {
        self.is_live() && self.owners().any(|owner| owner == member)
    }

    pub(super) fn size(&self) -> usize {
        let state = |turn: &Turn| match turn {
            Turn::State { state, .. } => state.len(),
            _ => 0,
        };
        let moves = self.lanes.iter().map(|lane| lane.bytes.len());
        self.start.len() + moves.chain(self.turns.iter().map(state)).sum::<usize>()
    }

    /// The seat that won, if all who saw the end agree on it.
    pub(super) fn winner(&self) -> Option<Seat> {
        let &(_, first) = self.results.first()?;
        first
            .0
            .filter(|_| self.results.iter().all(|&(_, it)| it == first))
    }

    /// Adds to a seat's intents. The sender's `cursor` passes over them.
    pub(super) fn add(
        &mut self,
        from: MemberId,
        moves: Moves,
        cursor: &mut Cursor,
        now: Duration,
    ) -> Result<(), Refusal> {
        // What was on its way as the seat was lost, or as the match ended, is nobody's fault.
        if !self.is_live() || self.has_lost_seat(from) {
            return Ok(());
        }
        let size: usize = self.lanes.iter().map(|lane| lane.bytes.len()).sum();
        let slowest = self.lanes.iter().map(|lane| lane.ticks).min().unwrap_or(0);
        let lane = self.lanes.get_mut(moves.seat.index());
        let lane = lane
            .filter(|it| it.owner == Some(from))
            .ok_or(Refusal::NotYourSeat)?;
        let before = (lane.bytes.len(), lane.ticks);
        if moves.offset as usize != before.0 || moves.ticks <= before.1 {
            return Err(Refusal::Garbled);
        } else if moves.ticks > slowest + 4 * MOST_AHEAD.0 {
            return Err(Refusal::TooFast);
        } else if moves.ticks > MOST_TICKS || size + moves.bytes.len() > MOST_MOVES_BYTES {
            return Err(Refusal::TooLong);
        }
        lane.bytes.extend(moves.bytes);
        (lane.ticks, lane.moved_at) = (moves.ticks, now);
        if let Some(sent) = cursor
            .lanes
            .get_mut(moves.seat.index())
            .filter(|it| **it == before)
        {
            *sent = (lane.bytes.len(), lane.ticks);
        }
        Ok(())
    }

    pub(super) fn check(&mut self, from: MemberId, second: u32, hash: Hash) {
        if !self.is_playing(from) {
            return;
        }
        let &mut (first, theirs) = self.checks.entry(second).or_insert((from, hash));
        if theirs != hash {
            self.turns.push(Turn::Parted {
                second,
                between: [first, from],
            });
        } else if self.checks.len() > MOST_CHECKS {
            self.checks.pop_first();
        }
    }

    /// Passes on the state of each of the two who parted, once.
    pub(super) fn share_state(&mut self, from: MemberId, state: String) {
        let is_theirs = |turn: &Turn| matches!(turn, Turn::State { of, .. } if *of == from);
        if self.parted().is_some_and(|it| it.contains(&from)) && !self.turns.iter().any(is_theirs) {
            self.turns.push(Turn::State { of: from, state });
        }
    }

    pub(super) fn report(&mut self, from: MemberId, winner: Option<Seat>, hash: Hash) {
        if self.is_playing(from) && !self.has_reported(from) {
            self.results.push((from, (winner, hash)));
        }
    }

    /// Gives everyone time to get ready again.
    pub(super) fn count_down(&mut self, now: Duration) {
        self.goes_at = now + COUNTDOWN;
    }

    /// How much longer the match waits for a member who sends no intent.
    pub(super) fn patience(&self, member: MemberId, now: Duration) -> Option<Duration> {
        let own = self.lanes.iter().filter(|it| it.owner == Some(member));
        let since = own.map(|it| it.moved_at).min()?.max(self.goes_at);
        self.is_live()
            .then(|| (since + SEAT_HELD).saturating_sub(now).min(SEAT_HELD))
    }

    /// Those who have held the match up for too long: who are `away`, or else who is furthest behind.
    pub(super) fn overdue(&self, away: &[MemberId], now: Duration) -> Vec<MemberId> {
        let is_late = |member: &MemberId| self.patience(*member, now) == Some(Duration::ZERO);
        let absent: Vec<_> = away
            .iter()
            .copied()
            .filter(|&it| self.is_playing(it))
            .collect();
        if !absent.is_empty() {
            return absent.into_iter().filter(is_late).collect();
        }
        let held = self
            .lanes
            .iter()
            .filter_map(|it| Some((it.ticks, it.owner?)));
        held.min()
            .map(|(_, owner)| owner)
            .into_iter()
            .filter(is_late)
            .collect()
    }

    /// Takes a member's seats. Of two, that is a forfeit. Of more, someone who is not `away` runs a bot there.
    pub(super) fn unseat(&mut self, member: MemberId, away: &[MemberId]) {
        if !self.is_playing(member) {
            return;
        }
        let others = self.owners().filter(|&it| it != member);
        let heir = others.min_by_key(|it| (away.contains(it), *it));
        let is_crowd = self.lanes.len() > 2;
        for (index, lane) in self
            .lanes
            .iter_mut()
            .enumerate()
            .filter(|(_, it)| it.owner == Some(member))
        {
            let (seat, after) = (Seat(index as u8), lane.ticks);
            lane.owner = heir.filter(|_| is_crowd);
            self.turns.extend(heir.map(|to| match is_crowd {
                true => Turn::Handover { seat, after, to },
                false => Turn::Forfeit { seat, after },
            }));
        }
        if heir.is_none() && self.results.is_empty() {
            self.turns.push(Turn::Abandoned);
        }
    }

    /// What a connection should be sent next.
    pub(super) fn next(
        &self,
        member: MemberId,
        cursor: &mut Cursor,
        now: Duration,
    ) -> Option<Hear> {
        if cursor.lanes.is_empty() {
            cursor.lanes = vec![(0, 0); self.lanes.len()];
            return Some(Hear::Begin {
                round: self.round,
                start: self.start.clone(),
                takers: self.takers.clone(),
                has_lost_seat: self.has_lost_seat(member),
            });
        }
        if let Some(turn) = self.turns.get(cursor.turns) {
            cursor.turns += 1;
            return Some(Hear::Turn(turn.clone()));
        }
        let share = PIECE_BYTES / self.lanes.len();
        let lanes = self.lanes.iter().zip(&mut cursor.lanes).enumerate();
        let pieces: Vec<_> = lanes
            .filter_map(|(seat, (lane, sent))| lane.piece(Seat(seat as u8), sent, share))
            .collect();
        if !pieces.is_empty() {
            return Some(Hear::Moves(pieces));
        }
        let wait_ms = self.goes_at.saturating_sub(now).as_millis() as u16;
        (cursor.goes_at.replace(self.goes_at) != Some(self.goes_at)).then_some(Hear::Go { wait_ms })
    }

    fn owners(&self) -> impl Iterator<Item = MemberId> {
        self.lanes.iter().filter_map(|lane| lane.owner)
    }

    fn has_reported(&self, member: MemberId) -> bool {
        self.results.iter().any(|&(from, _)| from == member)
    }

    fn has_lost_seat(&self, member: MemberId) -> bool {
        self.takers.iter().any(|it| it.owner == member) && self.owners().all(|it| it != member)
    }

    fn parted(&self) -> Option<[MemberId; 2]> {
        self.turns.iter().find_map(|turn| match turn {
            Turn::Parted { between, .. } => Some(*between),
            _ => None,
        })
    }
}

impl Lane {
    /// Up to `most` bytes of what has not been `sent`.
    fn piece(&self, seat: Seat, sent: &mut (usize, u32), most: usize) -> Option<Moves> {
        let (from, to) = (sent.0, self.bytes.len().min(sent.0 + most));
        let ticks = if to == self.bytes.len() {
            self.ticks
        } else {
            sent.1
        };
        (std::mem::replace(sent, (to, ticks)) != (to, ticks)).then(|| Moves {
            seat,
            offset: from as u32,
            bytes: self.bytes[from..to].to_vec(),
            ticks,
        })
    }
}
