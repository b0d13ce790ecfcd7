//! The falling piece, whose height has fractions of a row, and its lock delay.

use stacker::{Board, Location, Orientation, Piece, Placement, Step, Turn};

use crate::rules::Ruleset;

/// A piece enters this far above the bottom of its row, and a kick leaves it this far.
const ON_ENTRY: f64 = 0.04;
const AFTER_KICK: f64 = 0.9;
/// Heights are rounded to so many parts of a row.
const PARTS: f64 = 1e6;
/// Turns beyond the resets after which a piece is pulled down.
const SPARE_TURNS: u32 = 15;

pub(super) struct Falling {
    pub placement: Placement,
    /// Of the box that it turns in.
    height: f64,
    lowest_row: f64,
    /// Frames that it has rested.
    pub resting: f64,
    /// Moves and turns since it reached a new row, turns alone, and turns in all.
    resets: u32,
    turns: u32,
    all_turns: u32,
    pub has_met_wall: bool,
}

/// The row of a piece's box. An I and an O turn about a corner, so their centre cell moves in it.
fn box_row(at: Location) -> f64 {
    use Orientation::{East, South, West};
    f64::from(match (at.piece, at.orientation) {
        (Piece::I, South | West) => at.y + 1,
        (Piece::O, East | South) => at.y - 1,
        _ => at.y,
    })
}

impl Falling {
    pub(super) fn new(entry: Location) -> Self {
        Self {
            placement: entry.into(),
            height: box_row(entry) + ON_ENTRY,
            lowest_row: box_row(entry),
            resting: 0.0,
            resets: 0,
            turns: 0,
            all_turns: 0,
            has_met_wall: false,
        }
    }

    pub(super) fn has_spent_resets(&self, rules: &Ruleset) -> bool {
        self.resets >= rules.lock_resets.into()
    }

    /// The rows a frame by which too many turns pull it down.
    pub(super) fn pull(&self, rules: &Ruleset) -> f64 {
        0.5 * f64::from(
            self.turns
                .saturating_sub(u32::from(rules.lock_resets) + SPARE_TURNS),
        )
    }

    /// Falls by a row or less, unless it rests.
    pub(super) fn fall(&mut self, rows: f64, board: &Board) -> bool {
        let Some(lower) = self.placement.step(Step::Down, board) else {
            return false;
        };
        let row = self.height.floor();
        self.height = ((self.height - rows) * PARTS).round() / PARTS;
        if self.height.fract() == 0.0 {
            self.height -= 1.0 / PARTS;
        }
        if self.height < row {
            self.placement = lower;
        }
        if self.height < self.lowest_row {
            (self.lowest_row, self.resets, self.turns) = (self.height.floor(), 0, 0);
        }
        true
    }

    pub(super) fn land(&mut self, board: &Board) {
        while self.fall(1.0, board) {}
    }

    /// With `lands`, it then drops to rest.
    pub(super) fn shift(&mut self, step: Step, lands: bool, board: &Board, rules: &Ruleset) {
        let shifted = self.placement.step(step, board);
        self.has_met_wall = shifted.is_none();
        if let Some(shifted) = shifted {
            (self.placement, self.resets) = (shifted, self.resets + 1);
            if lands {
                self.land(board);
            }
            self.restart_delay(rules);
        }
    }

    pub(super) fn turn(&mut self, turn: Turn, board: &Board, rules: &Ruleset) -> bool {
        let Some((turned, is_kicked)) = rules.pieces.turn(self.placement.location, turn, board)
        else {
            return false;
        };
        let is_lifted = is_kicked && self.all_turns <= u32::from(rules.lock_resets) + SPARE_TURNS;
        let fraction = if is_lifted {
            AFTER_KICK
        } else {
            self.height - self.height.floor()
        };
        (self.placement, self.height) = (turned, box_row(turned.location) + fraction);
        for count in [&mut self.resets, &mut self.turns, &mut self.all_turns] {
            *count += 1;
        }
        self.restart_delay(rules);
        true
    }

    fn restart_delay(&mut self, rules: &Ruleset) {
        if !self.has_spent_resets(rules) {
            self.resting = 0.0;
        }
    }
}
