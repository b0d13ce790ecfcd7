//! What a placement does, in the facts that a sentence may use.

use stacker::search::{Request, Variant};
use stacker::{Board, Clear, Piece, Placement, Spin};

use crate::judge::Stack;
use crate::rules::covered;

/// A position, as its player could see it.
#[derive(Clone)]
pub(super) struct Turn {
    pub request: Request,
    pub variant: Variant,
    pub is_fight: bool,
}

pub(super) struct Effect {
    pub placement: Placement,
    pub clear: Clear,
    /// Before any cancelling.
    pub attack: u32,
    /// The empty cells that it leaves under blocks, beyond those that there were.
    pub new_holes: u32,
    /// Whether some of those are in a well that was ready for two lines or more.
    pub covers_well: bool,
    /// Whether the game ends, even if no garbage rises.
    pub is_fatal: bool,
    pub stack: Stack,
}

impl Turn {
    pub(super) fn waiting(&self) -> u32 {
        self.request.incoming.iter().map(|it| it.lines).sum()
    }

    pub(super) fn effect(&self, placement: Placement) -> Effect {
        let Self {
            request, variant, ..
        } = self;
        let (before, mut after, mut streak) = (&request.board, request.board, request.streak);
        let lock = after.lock(placement);
        let dug = lock.rows & ((1 << variant.garbage_rows) - 1) != 0;
        let strike = (variant.bonuses).strike(
            &request.rules.attack,
            &mut streak,
            lock,
            dug,
            1.0 + variant.growth,
        );
        let heights = before.heights();
        let well = (0..heights.len()).min_by_key(|&x| heights[x]).unwrap_or(0);
        let holes_in_well =
            |board: &Board| board.heights()[well] - board.columns()[well].count_ones();
        let takes_next =
            request.held.is_none() && placement.location.piece != request.falling.location.piece;
        let is_blocked = |&next: &Piece| {
            variant
                .pieces
                .entry(&after, next, lock.lines() > 0)
                .is_none()
        };
        Effect {
            placement,
            clear: strike.clear,
            attack: strike.lines(),
            new_holes: covered(&after).saturating_sub(covered(before)),
            covers_well: Stack::of(before).ready >= 2
                && holes_in_well(&after) >= holes_in_well(before) + 2,
            is_fatal: (lock.locked_out && variant.pieces.lock_out)
                || request
                    .queue
                    .get(usize::from(takes_next))
                    .is_some_and(is_blocked),
            stack: Stack::of(&after),
        }
    }
}

impl Effect {
    pub(super) fn piece(&self) -> Piece {
        self.placement.location.piece
    }

    pub(super) fn is_t_spin(&self) -> bool {
        self.piece() == Piece::T && self.clear.spin != Spin::None && self.clear.lines > 0
    }

    /// Its clear, as players name it.
    pub(super) fn name(&self) -> String {
        let size = ["", "single", "double", "triple", "tetris"][self.clear.lines.min(4) as usize];
        match self.clear.spin {
            _ if self.clear.perfect => "perfect clear".into(),
            Spin::None => size.into(),
            Spin::Mini => format!("mini spin {size}"),
            Spin::Full => format!("{}-spin {size}", self.piece().letter()),
        }
    }
}
