//! The colour of each kind of block.

use bevy::prelude::*;
use stacker::{Cell, Piece};

pub(crate) fn colour_of(cell: Cell) -> Color {
    match cell {
        Cell::Piece(Piece::I) => Color::srgb_u8(0x3c, 0xd3, 0xf0),
        Cell::Piece(Piece::O) => Color::srgb_u8(0xf5, 0xd0, 0x3b),
        Cell::Piece(Piece::T) => Color::srgb_u8(0xb4, 0x6c, 0xf5),
        Cell::Piece(Piece::L) => Color::srgb_u8(0xf7, 0x93, 0x36),
        Cell::Piece(Piece::J) => Color::srgb_u8(0x4a, 0x78, 0xf5),
        Cell::Piece(Piece::S) => Color::srgb_u8(0x55, 0xd6, 0x6b),
        Cell::Piece(Piece::Z) => Color::srgb_u8(0xf2, 0x4f, 0x62),
        Cell::Garbage => Color::srgb_u8(0x5a, 0x62, 0x7a),
    }
}
