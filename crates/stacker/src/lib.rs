//! The Tetris engine: bitboard, rotation, move generation and search. It knows nothing of Bevy.
//!
//! Coordinates are the Tetris Bot Protocol's: `x` from 0 on the left, `y` from 0 at the bottom.
//!
//! ```
//! use stacker::{Attack, Board, Moves, Moveset, Piece, Spin, Streak, route};
//!
//! let mut board: Board = "
//!     XX........
//!     X...XXXXXX
//!     XX.XXXXXXX"
//!     .parse()?;
//! let start = board.spawn(Piece::T).expect("the stack is low");
//! let moves = Moves::new(&board, start, Moveset::default());
//! let spin = moves.iter().find(|m| m.spin == Spin::Full && board.lines_with(m.location) == 2);
//! let spin = spin.expect("the slot can be reached");
//!
//! let steps = route(&board, start, spin, Moveset::default()).expect("every move has a route");
//! let steered = steps.iter().try_fold(start, |piece, &step| piece.step(step, &board));
//! assert_eq!(steered.map(|piece| piece.dropped(&board)), Some(spin));
//!
//! let lock = board.lock(spin);
//! assert_eq!(Attack::default().lines(Streak::default().advance(lock)), 4);
//! # Ok::<(), stacker::BoardError>(())
//! ```

mod bag;
mod board;
mod bonuses;
mod clear;
mod field;
pub mod four_rules;
mod kicks;
mod lanes;
mod moves;
pub mod perfect;
mod perft;
mod piece;
mod piece_rules;
mod route;
pub mod search;
mod srs;
pub mod tbp;
#[cfg(test)]
mod testing;
mod text;

pub use bag::Bag;
pub use board::{Board, Lock};
pub use bonuses::{Bonuses, Strike};
pub use clear::{Attack, ChainBonus, Clear, ClearTable, Scoring, Streak};
pub use field::{HEIGHT, VISIBLE_HEIGHT, WIDTH};
pub use kicks::Kicks;
pub use moves::{Moves, Moveset, Steering};
pub use perft::perft;
pub use piece::{Location, Orientation, Piece, Placement, Spin};
pub use piece_rules::{PieceRules, Spins};
pub use route::{fewest_presses, finesse, route};
pub use srs::{Step, Turn};
pub use text::{BoardError, Cell, QueueError, Row, parse_queue, parse_rows};
