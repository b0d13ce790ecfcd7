//! Tetris: rules, bots and view.
