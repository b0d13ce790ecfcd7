//! Steers a piece to a chosen placement with a person's keys, at a bot's pace.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Elapsed, Inputs, Ticks};
use stacker::{Board, HEIGHT, Placement, Steering, Step, Turn, WIDTH};

use super::side::{Side, SideItem};
use crate::rules::{Key, KeyPresses, Tetris};

/// The longest that a slow bot leaves between two keys.
const SLOWEST_KEYS: Ticks = Ticks(20);
/// Rows above the stack that a piece needs to turn and shift freely.
const HEADROOM: u32 = 3;

/// Where a bot, ours or an outside one, is taking its piece.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Aim(pub Option<Target>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Target {
    pub placement: Placement,
    /// Whether hold has yet to be pressed.
    hold: bool,
    /// The pieces that had been locked when it was chosen.
    pieces: u32,
    lock_at: Ticks,
    next_key: Ticks,
    /// Whether all its keys but the drop go in one tick, as a learner's do.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    in_one_go: bool,
}

impl Target {
    pub(crate) fn new(placement: Placement, hold: bool, side: &SideItem, lock_at: Ticks) -> Self {
        Self {
            placement,
            hold,
            pieces: side.totals.pieces,
            lock_at,
            next_key: Ticks(0),
            in_one_go: false,
        }
    }

    /// The same, with all its keys but the drop in this tick, before gravity can come between them.
    pub(crate) fn in_one_go_at(self, next_key: Ticks) -> Self {
        Self {
            next_key,
            in_one_go: true,
            ..self
        }
    }

    /// Whether it was chosen when so many pieces had been locked.
    pub(crate) fn is_for(&self, pieces: u32) -> bool {
        self.pieces == pieces
    }
}

impl Aim {
    /// Drops a target whose piece has been locked, or put in hold by the person whom it advises.
    pub(crate) fn forget_if_stale(&mut self, side: &SideItem) {
        self.0.take_if(|target| {
            let piece = side
                .piece_state
                .falling()
                .map(|falling| falling.placement.location.piece);
            let is_on_offer = piece == Some(target.placement.location.piece)
                || (piece.is_some() && !side.queue.hold_spent);
            target.pieces != side.totals.pieces || !is_on_offer
        });
    }

    pub(super) fn is_sound(&self) -> bool {
        self.0
            .is_none_or(|target| is_near_the_field(&target.placement))
    }
}

pub(super) fn is_near_the_field(placement: &Placement) -> bool {
    (0..WIDTH as i8).contains(&placement.location.x)
        && (0..HEIGHT as i8).contains(&placement.location.y)
}

pub(super) fn steer_pieces(
    matches: Query<(&Tetris, &Elapsed)>,
    mut bots: Query<(Side, &mut Aim, &mut KeyPresses), Without<Inputs>>,
) {
    for (side, mut aim, mut keys) in &mut bots {
        if let Some(target) = &mut aim.0
            && let Ok((rules, &Elapsed(now))) = matches.get(side.owner.0)
            && now >= target.next_key
            && steer(target, rules, &side, now, &mut keys).is_none()
        {
            // Gravity has spoilt the route, so the bot chooses again from where the piece is.
            aim.0 = None;
        }
    }
}

/// Presses the keys that are due, along a route that is found anew from where the piece now is.
fn steer(
    target: &mut Target,
    rules: &Tetris,
    side: &SideItem,
    now: Ticks,
    keys: &mut KeyPresses,
) -> Option<()> {
    let board = side.matrix.board();
    let gravity = side.gravity(rules);
    let steering = side.steering(rules);
    let mut piece = side.piece_state.falling()?.placement;
    if std::mem::take(&mut target.hold) {
        keys.tap(Key::Hold);
        piece = steering.spawn(board, side.queue.reserve()?)?;
    }
    let is_there = piece.dropped(board).canonical() == target.placement.canonical();
    let steps = if is_there {
        Vec::new()
    } else if target.in_one_go {
        steering.any_route(board, piece, target.placement)?
    } else {
        steering.route(board, piece, target.placement)?
    };

    let left = target.lock_at - now;
    let room = (piece.location.y as u32).saturating_sub(board.height() + HEADROOM);
    // With little room or time, the keys go all at once, before gravity can come between them.
    let is_hurried =
        target.in_one_go || gravity.rows_in(left) > room || left.0 <= steps.len() as u32;
    let count = if is_hurried {
        steps.len()
    } else {
        steps.len().min(1)
    };
    for &step in &steps[..count] {
        piece = press(step, piece, board, steering, keys)?;
    }
    if count < steps.len() {
        target.next_key = now + Ticks(left.0 / (steps.len() as u32 + 1)).min(SLOWEST_KEYS);
    } else if left == Ticks(0) {
        keys.tap(Key::HardDrop);
    } else {
        target.next_key = target.lock_at;
    }
    Some(())
}

/// Taps the keys of one step, and gives the piece as they leave it.
pub(crate) fn press(
    step: Step,
    piece: Placement,
    board: &Board,
    steering: Steering,
    keys: &mut KeyPresses,
) -> Option<Placement> {
    let settle = |piece: Placement| {
        if steering.moveset.instant_gravity {
            piece.dropped(board)
        } else {
            piece
        }
    };
    let (before, key) = (settle(piece), key_of(step));
    let after = steering.pieces.step(before, step, board)?;
    let taps = if key == Key::SoftDrop {
        before.location.y - after.location.y
    } else {
        1
    };
    (0..taps).for_each(|_| keys.tap(key));
    Some(settle(after))
}

pub(crate) fn key_of(step: Step) -> Key {
    match step {
        Step::Left => Key::Left,
        Step::Right => Key::Right,
        Step::Turn(Turn::Clockwise) => Key::TurnRight,
        Step::Turn(Turn::Anticlockwise) => Key::TurnLeft,
        Step::Turn(Turn::Half) => Key::TurnHalf,
        Step::Down | Step::Drop => Key::SoftDrop,
    }
}
