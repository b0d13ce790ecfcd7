//! The fewest presses that each placement needs on an open field.

use std::collections::HashMap;
use std::sync::LazyLock;

use stacker::{Board, Location, Moves, Moveset, Piece, Placement, fewest_presses};

/// Whether a piece that was dropped at `location` took more presses than it needed.
pub(super) fn is_fault(location: Location, presses: u8) -> bool {
    static FEWEST: LazyLock<HashMap<Location, usize>> = LazyLock::new(|| {
        let (board, moveset) = (Board::default(), Moveset::default());
        let starts = Piece::ALL
            .into_iter()
            .filter_map(|piece| board.spawn(piece));
        let presses = |start: Placement| {
            let moves: Vec<_> = Moves::new(&board, start, moveset).iter().collect();
            moves.into_iter().filter_map(move |to| {
                Some((
                    column_of(to.location),
                    fewest_presses(&board, start, to, moveset)?,
                ))
            })
        };
        starts.flat_map(presses).collect()
    });
    FEWEST
        .get(&column_of(location))
        .is_some_and(|&fewest| usize::from(presses) > fewest)
}

/// The same for every height.
fn column_of(location: Location) -> Location {
    Location {
        y: 0,
        ..location.canonical()
    }
}
