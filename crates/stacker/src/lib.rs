//! The Tetris engine: bitboard, rotation, move generation and search.
