//! Balls, paddles and walls: swept collision and flight prediction.
