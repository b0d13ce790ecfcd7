//! One seat's intents, as they come from the server or go to it.

use sim::{Game, Seat, Ticks};
use tape::Track;

use crate::limits::{MOST_MOVES_BYTES, MOST_TICKS};
use crate::protocol::{MemberId, Moves, encode};

pub(super) struct Lane {
    /// Who sends its intents, and the tick after which they do.
    pub owner: Option<(MemberId, Ticks)>,
    /// The ticks whose intents are known.
    pub known: Ticks,
    track: Track,
    /// The intent that asks for nothing.
    idle: Vec<i32>,
    /// All of it as it travels, and how much of that is in the track.
    bytes: Vec<u8>,
    read: usize,
    last_change: Ticks,
    /// The bytes and the ticks that the server has.
    shared: (usize, Ticks),
}

impl Lane {
    pub(super) fn new(owner: Option<MemberId>, idle: Vec<i32>) -> Self {
        Self {
            owner: owner.map(|it| (it, Ticks(0))),
            known: Ticks(0),
            track: Track::default(),
            idle,
            bytes: Vec::new(),
            read: 0,
            last_change: Ticks(0),
            shared: (0, Ticks(0)),
        }
    }

    /// Whether this member is to write its next intent.
    pub(super) fn is_of(&self, member: MemberId) -> bool {
        self.owner
            .is_some_and(|(owner, after)| owner == member && self.known >= after)
    }

    pub(super) fn at(&self, tick: Ticks) -> Option<&[i32]> {
        (tick <= self.known).then(|| self.track.at(tick).unwrap_or(&self.idle))
    }

    pub(super) fn known_or_guessed(&self, tick: Ticks, game: &Game) -> Vec<i32> {
        self.at(tick).map(Vec::from).unwrap_or_else(|| {
            let latest = [2, 1, 0].map(|ago| self.at(self.known - Ticks(ago)).unwrap_or_default());
            game.guess_intent(latest, (tick - self.known).0)
        })
    }

    /// Adds the next tick's intent, which was made here.
    pub(super) fn push(&mut self, intent: &[i32]) {
        let is_change = self.at(self.known) != Some(intent);
        self.known = self.known + Ticks(1);
        if is_change {
            self.bytes
                .extend(encode(&((self.known - self.last_change).0, intent)));
            self.track.note(self.known, intent);
            (self.read, self.last_change) = (self.bytes.len(), self.known);
        }
    }

    /// Asks for nothing up to a tick.
    pub(super) fn rest_until(&mut self, tick: Ticks) {
        while self.known < tick {
            self.push(&self.idle.clone());
        }
    }

    /// Takes a piece from the server, of which it may have some already. Fails if it makes no sense.
    pub(super) fn receive(&mut self, moves: &Moves) -> Option<()> {
        let had = self.bytes.len().checked_sub(moves.offset as usize)?;
        self.bytes.extend(moves.bytes.iter().skip(had));
        let ticks = Ticks(moves.ticks);
        self.shared = (moves.offset as usize + moves.bytes.len(), ticks);
        (self.bytes.len() <= MOST_MOVES_BYTES && moves.ticks <= MOST_TICKS).then_some(())?;
        while ticks > self.known && self.read < self.bytes.len() {
            let ((wait, intent), rest): ((u32, Vec<i32>), _) =
                postcard::take_from_bytes(&self.bytes[self.read..]).ok()?;
            let tick = Ticks(self.last_change.0.checked_add(wait)?);
            (tick > self.known.max(self.last_change) && tick <= ticks).then_some(())?;
            self.track.note(tick, &intent);
            (self.read, self.last_change) = (self.bytes.len() - rest.len(), tick);
        }
        self.known = self.known.max(ticks);
        Some(())
    }

    /// On a new connection, the server says again what it has.
    pub(super) fn forget_shared(&mut self) {
        self.shared = (0, Ticks(0));
    }

    /// The ticks that the server lacks.
    pub(super) fn unshared(&self) -> Ticks {
        self.known - self.shared.1
    }

    pub(super) fn share(&mut self, seat: Seat) -> Option<Moves> {
        let (offset, ticks) = std::mem::replace(&mut self.shared, (self.bytes.len(), self.known));
        (ticks < self.known).then(|| Moves {
            seat,
            offset: offset as u32,
            bytes: self.bytes[offset..].to_vec(),
            ticks: self.known.0,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn lane() -> Lane {
        Lane::new(None, Vec::new())
    }

    proptest! {
        #[test]
        fn intents_arrive_whole_however_they_are_cut_or_repeated(
            intents in vec((vec(-2..300, 0..3), any::<bool>()), 1..60),
            cut: prop::sample::Index,
        ) {
            let (mut here, mut there, mut pieces) = (lane(), lane(), Vec::new());
            for (intent, sends) in &intents {
                here.push(intent);
                pieces.extend(sends.then(|| here.share(Seat(0))).flatten());
            }
            pieces.extend(here.share(Seat(0)));
            for piece in pieces[..cut.index(pieces.len())].iter().chain(&pieces) {
                let half = Moves { bytes: piece.bytes[..piece.bytes.len() / 2].to_vec(), ticks: 0, ..piece.clone() };
                prop_assert!(there.receive(&half).and(there.receive(piece)).is_some());
            }
            for (tick, (intent, _)) in (1..).zip(&intents) {
                prop_assert_eq!(there.at(Ticks(tick)), Some(&intent[..]));
            }
            prop_assert_eq!(there.at(Ticks(intents.len() as u32 + 1)), None);
        }

        #[test]
        fn no_piece_changes_an_intent_that_is_known(pieces in vec((0..9_u32, vec(0..4_u8, 0..9), 0..9_u32), 1..6)) {
            let mut lane = lane();
            let known = |lane: &Lane| (1..=lane.known.0).map(|it| lane.at(Ticks(it)).map(Vec::from)).collect::<Vec<_>>();
            for (offset, bytes, ticks) in pieces {
                let before = known(&lane);
                let taken = lane.receive(&Moves { seat: Seat(0), offset, bytes, ticks });
                prop_assert!(known(&lane).starts_with(&before));
                if taken.is_none() {
                    break;
                }
            }
        }
    }
}
