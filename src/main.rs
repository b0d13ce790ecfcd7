//! Pong, Arkanoid and Tetris in one arcade.

fn main() {}
