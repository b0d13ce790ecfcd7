//! Writes down the keys that play a placement.

use sim::{Script, Ticks};
use stacker::{Board, Piece, Placement, Steering, finesse};

use crate::bots::{key_of, press};
use crate::rules::{Key, KeyPresses};

/// Long enough for a piece to get to the wall, with the usual handling.
const TO_THE_WALL: Ticks = Ticks(60);
const BEFORE_DROP: Ticks = Ticks(30);

/// A script that is being written.
pub(super) struct Typist {
    pub script: Script,
    next: Ticks,
    /// Between two steps. With none, they all come in one tick, before gravity can part them.
    gap: Ticks,
}

impl Typist {
    /// For the ticks after `now`.
    pub(super) fn new(now: Ticks, gap: Ticks) -> Self {
        Self {
            script: Script::default(),
            next: now + Ticks(1) + gap,
            gap,
        }
    }

    /// Takes a piece, or by hold the other one, to a placement, and drops it.
    pub(super) fn place(
        &mut self,
        board: &Board,
        mut piece: Placement,
        target: Placement,
        steering: Steering,
    ) -> Option<()> {
        let mut keys = KeyPresses::default();
        if piece.location.piece != target.location.piece {
            keys.tap(Key::Hold);
            piece = steering.spawn(board, target.location.piece)?;
        }
        for step in steering.route(board, piece, target)? {
            if self.gap > Ticks(0) {
                self.write(std::mem::take(&mut keys), self.gap);
            }
            piece = press(step, piece, board, steering, &mut keys)?;
        }
        self.write(keys, BEFORE_DROP);
        self.drop_piece();
        Some(())
    }

    /// The same with the fewest presses, for a place that is open to the sky.
    pub(super) fn place_finely(
        &mut self,
        board: &Board,
        piece: Piece,
        target: Placement,
    ) -> Option<()> {
        for (step, is_held) in finesse(board, board.spawn(piece)?, target, Default::default())? {
            let edge = |down| KeyPresses(vec![(key_of(step), down)], None, None);
            self.write(edge(true), if is_held { TO_THE_WALL } else { Ticks(2) });
            self.write(edge(false), self.gap);
        }
        self.drop_piece();
        Some(())
    }

    fn drop_piece(&mut self) {
        let mut keys = KeyPresses::default();
        keys.tap(Key::HardDrop);
        self.write(keys, self.gap + self.gap);
    }

    fn write(&mut self, keys: KeyPresses, then_wait: Ticks) {
        self.script.push(self.next, &keys);
        self.script
            .push(self.next + Ticks(1), &KeyPresses::default());
        self.next = self.next + then_wait.max(Ticks(2));
    }
}
