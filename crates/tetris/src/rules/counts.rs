//! What shows how a seat plays. Only statistics read it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{TICKS_PER_SECOND, Ticks};
use stacker::{Board, Clear, Piece, Spin};

/// The start of a match, in which a T-spin is an early one.
const OPENING: Ticks = Ticks(20 * TICKS_PER_SECOND);

/// A seat's habits, over all rounds.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Counts {
    singles: u32,
    tetrises: u32,
    /// Those that cleared a line, minis included.
    t_spins: u32,
    early_t_spins: u32,
    perfect_clears: u32,
    /// As the screen counts them, from the second clear.
    longest_combo: u32,
    longest_back_to_back: u32,
    biggest_attack: u32,
    /// Lines of waiting garbage that an attack took away.
    pub(super) cancelled: u32,
    pub(super) holds: u32,
    /// Pieces that left more empty cells under blocks than there were.
    holes: u32,
    highest_stack: u32,
    /// The sum of the stack's heights after each piece, and how many those were.
    heights: u32,
    pieces: u32,
}

impl Counts {
    /// Counts a piece that locked at some `time` of play, given the stack before it and after.
    pub(super) fn lock(
        &mut self,
        piece: Piece,
        clear: Clear,
        attack: u32,
        time: Ticks,
        stacks: [&Board; 2],
    ) {
        let [before, after] = stacks;
        let is_t_spin = piece == Piece::T && clear.lines > 0 && clear.spin != Spin::None;
        for (count, more) in [
            (&mut self.singles, (clear.lines == 1 && !is_t_spin).into()),
            (&mut self.tetrises, (clear.lines == 4).into()),
            (&mut self.t_spins, is_t_spin.into()),
            (
                &mut self.early_t_spins,
                (is_t_spin && time <= OPENING).into(),
            ),
            (&mut self.perfect_clears, clear.perfect.into()),
            (&mut self.holes, (covered(after) > covered(before)).into()),
            (&mut self.heights, after.height()),
            (&mut self.pieces, 1),
        ] {
            *count = count.saturating_add(more);
        }
        for (most, now) in [
            (&mut self.longest_combo, clear.combo),
            (&mut self.longest_back_to_back, clear.back_to_back),
            (&mut self.biggest_attack, attack),
            (&mut self.highest_stack, before.height().max(after.height())),
        ] {
            *most = now.max(*most);
        }
    }

    /// Each by its name among the statistics.
    pub(crate) fn named(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
        let average_height = self.heights.saturating_add(self.pieces / 2) / self.pieces.max(1);
        [
            ("singles", self.singles),
            ("tetrises", self.tetrises),
            ("t_spins", self.t_spins),
            ("early_t_spins", self.early_t_spins),
            ("perfect_clears", self.perfect_clears),
            ("longest_combo", self.longest_combo),
            ("longest_back_to_back", self.longest_back_to_back),
            ("biggest_attack", self.biggest_attack),
            ("cancelled", self.cancelled),
            ("holds", self.holds),
            ("holes", self.holes),
            ("highest_stack", self.highest_stack),
            ("average_height", average_height),
        ]
        .into_iter()
        .map(|(name, count)| (name, count.into()))
    }
}

/// The empty cells that have a block above them.
pub(crate) fn covered(board: &Board) -> u32 {
    let columns = board.heights().into_iter().zip(board.columns());
    columns
        .map(|(height, cells)| height - cells.count_ones())
        .sum()
}
