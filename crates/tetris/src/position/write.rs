//! Positions and solutions as fumen.

use fumen::{Fumen, PieceType, RotationState};
use stacker::{Location, Orientation, Piece, Placement, Row};

use super::fumen::{COLOURS, number_of};
use super::quiz::Quiz;

/// A stack, with its pieces in the comment as a quiz has them.
pub(crate) fn to_fumen(
    rows: &[Row],
    held: Option<Piece>,
    pieces: impl Iterator<Item = Piece>,
) -> String {
    let mut fumen = first_page(rows);
    let quiz = Quiz {
        held,
        queue: pieces.collect(),
        sequel: String::new(),
    };
    fumen.pages[0].comment = Some(quiz.to_string());
    fumen.encode()
}

/// A stack, and a page for each placement. They have to lie in a fumen's 23 rows.
pub(crate) fn placements_to_fumen(rows: &[Row], placements: &[Placement]) -> String {
    let mut fumen = first_page(rows);
    for (index, placement) in placements.iter().enumerate() {
        if index > 0 {
            fumen.add_page();
        }
        fumen.pages[index].piece = Some(spell(placement.location));
    }
    fumen.encode()
}

fn first_page(rows: &[Row]) -> Fumen {
    let mut fumen = Fumen::default();
    for (line, row) in fumen.add_page().field.iter_mut().zip(rows) {
        *line = row.map(|cell| COLOURS[number_of(cell)].0);
    }
    fumen
}

fn spell(location: Location) -> fumen::Piece {
    fumen::Piece {
        kind: match location.piece {
            Piece::I => PieceType::I,
            Piece::O => PieceType::O,
            Piece::T => PieceType::T,
            Piece::L => PieceType::L,
            Piece::J => PieceType::J,
            Piece::S => PieceType::S,
            Piece::Z => PieceType::Z,
        },
        rotation: match location.orientation {
            Orientation::North => RotationState::North,
            Orientation::East => RotationState::East,
            Orientation::South => RotationState::South,
            Orientation::West => RotationState::West,
        },
        x: location.x as u32,
        y: location.y as u32,
    }
}
