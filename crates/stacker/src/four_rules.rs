//! The textbook bot: it looks at every placement of one piece, and takes the best by four rules.
//!
//! 1. Leave no holes.
//! 2. Stay low.
//! 3. Use the held piece when that is better.
//! 4. Avoid deep wells that only an I fills.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::{
    Board, Moveset, Piece, Placement, Steering, WIDTH,
    lanes::{Column, bits},
};

/// Which rules the bot follows, and how much each matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FourRules {
    /// Rule 1.
    pub avoid_holes: bool,
    /// Rule 2.
    pub stay_low: bool,
    /// Rule 3.
    pub use_hold: bool,
    /// Rule 4.
    pub avoid_wells: bool,
    /// What each fault costs.
    pub weights: Weights,
}

/// The cost of each fault, in points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weights {
    /// Rule 1: each empty cell under a block.
    pub hole: i32,
    /// Rule 1: each block directly over an empty cell.
    pub roof: i32,
    /// Rule 2: each half row between the floor and the middle of the piece.
    pub landing_height: i32,
    /// Rule 2: each side of a block or wall that faces an empty cell; low, flat stacks have fewest.
    pub bare_side: i32,
    /// Rule 2: each line cleared, which is a gain.
    pub line: i32,
    /// Rule 4: each cell of a well, times its depth in the well.
    pub well: i32,
}

impl Default for FourRules {
    fn default() -> Self {
        Self {
            avoid_holes: true,
            stay_low: true,
            use_hold: true,
            avoid_wells: true,
            weights: Weights::default(),
        }
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            hole: 80,
            roof: 185,
            landing_height: 22,
            bare_side: 32,
            line: 34,
            well: 34,
        }
    }
}

/// What each rule makes of a placement, in points. Higher is better; a rule that is off gives 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// Rule 1.
    pub holes: i32,
    /// Rule 2.
    pub height: i32,
    /// Rule 4.
    pub wells: i32,
}

/// A placement, and what the bot thinks of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// Where the piece locks.
    pub placement: Placement,
    /// It is the other piece, so hold comes first.
    pub hold: bool,
    /// It ends the game, or leaves the next piece no room. Such choices rank last.
    pub fatal: bool,
    /// The sum of the terms.
    pub score: i32,
    /// The score, rule by rule.
    pub terms: Terms,
}

impl FourRules {
    /// Every placement, best first, of the falling piece and of the one that hold would bring:
    /// the held piece or else the next, and `None` once hold is spent.
    pub fn rank(
        &self,
        board: &Board,
        falling: Placement,
        other: Option<Piece>,
        moveset: Moveset,
    ) -> Vec<Choice> {
        self.rank_with(board, falling, other, moveset.into())
    }

    /// The same, under any rules for pieces.
    pub fn rank_with(
        &self,
        board: &Board,
        falling: Placement,
        other: Option<Piece>,
        steering: Steering,
    ) -> Vec<Choice> {
        let mut choices = Vec::with_capacity(96);
        let moves = steering.moves(board, falling);
        choices.extend(
            moves
                .iter()
                .map(|placement| self.judge(board, placement, false)),
        );
        if let Some(piece) = other.filter(|_| self.use_hold) {
            let moves = steering.moves_from_spawn(board, piece);
            choices.extend(
                moves
                    .iter()
                    .map(|placement| self.judge(board, placement, true)),
            );
        }
        choices.sort_by_key(|choice| (choice.fatal, Reverse(choice.score)));
        choices
    }

    fn judge(&self, board: &Board, placement: Placement, hold: bool) -> Choice {
        let mut after = *board;
        let lock = after.lock(placement);
        let columns = after.columns();
        let weights = &self.weights;
        let cost = |weight: i32, count: u32| weight.saturating_mul(-(count as i32));

        let mut terms = Terms::default();
        if self.avoid_holes {
            let roofs = columns
                .iter()
                .map(|column| (column >> 1 & !column).count_ones())
                .sum();
            terms.holes =
                cost(weights.hole, after.holes()).saturating_add(cost(weights.roof, roofs));
        }
        if self.stay_low {
            let rows = placement.location.cells().map(|(_, y)| y as u32);
            let half_rows = rows.iter().min().unwrap_or(&0) + rows.iter().max().unwrap_or(&0);
            terms.height = cost(weights.landing_height, half_rows)
                .saturating_add(cost(weights.bare_side, bare_sides(columns)))
                .saturating_sub(cost(weights.line, lock.lines()));
        }
        if self.avoid_wells {
            terms.wells = cost(weights.well, well_depths(columns));
        }
        let blocked = after.height() > crate::VISIBLE_HEIGHT as u32
            && Piece::ALL.iter().any(|&piece| after.spawn(piece).is_none());
        Choice {
            placement,
            hold,
            fatal: lock.locked_out || blocked,
            score: terms
                .holes
                .saturating_add(terms.height)
                .saturating_add(terms.wells),
            terms,
        }
    }
}

/// Beyond the two that every row has, even an empty one.
fn bare_sides(columns: &[u64; WIDTH]) -> u32 {
    let inner: u32 = columns
        .windows(2)
        .map(|pair| (pair[0] ^ pair[1]).count_ones())
        .sum();
    inner.saturating_sub(columns[0].count_ones() + columns[WIDTH - 1].count_ones())
}

/// A well is a run of empty cells between two filled ones; one of depth 3 counts 1 + 2 + 3.
fn well_depths(columns: &[u64; WIDTH]) -> u32 {
    let side = |x: usize| columns.get(x).copied().unwrap_or(u64::field());
    let column_total = |x: usize| -> u32 {
        let well = !columns[x] & side(x.wrapping_sub(1)) & side(x + 1);
        bits(well).map(|y| (well >> y).trailing_ones()).sum()
    };
    (0..WIDTH).map(column_total).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{bags, board};

    /// The lines cleared, up to a goal, and the highest that the stack stood.
    fn play(bot: FourRules, seed: u64, goal: u32) -> (u32, u32) {
        let (mut field, mut lines, mut highest) = (Board::default(), 0, 0);
        let mut pieces = bags(seed);
        let mut held = pieces.next().unwrap();
        for piece in pieces {
            let Some(falling) = field.spawn(piece).filter(|_| lines < goal) else {
                break;
            };
            let best = bot.rank(&field, falling, Some(held), Moveset::default())[0];
            if best.hold {
                held = piece;
            }
            lines += field.lock(best.placement).lines();
            highest = highest.max(field.height());
        }
        (lines, highest)
    }

    #[test]
    fn ten_thousand_lines_never_bring_the_stack_near_the_top() {
        for seed in 0..20 {
            let (lines, highest) = play(FourRules::default(), seed, 10_000);
            assert!(
                lines >= 10_000 && highest <= 12,
                "seed {seed}: {lines} lines, {highest} high"
            );
        }
    }

    #[test]
    fn without_the_first_two_rules_it_soon_tops_out() {
        let careless = FourRules {
            avoid_holes: false,
            stay_low: false,
            ..FourRules::default()
        };
        assert!(play(careless, 0, 10_000).0 < 100);
    }

    #[test]
    fn it_holds_for_the_piece_that_fits_only_under_rule_three() {
        let field = board(&"#########.\n".repeat(4));
        let best = |use_hold| {
            let bot = FourRules {
                use_hold,
                ..FourRules::default()
            };
            bot.rank(
                &field,
                field.spawn(Piece::S).unwrap(),
                Some(Piece::I),
                Moveset::default(),
            )[0]
        };
        assert!(best(true).hold && field.lines_with(best(true).placement.location) == 4);
        assert!(!best(false).hold);
    }
}
