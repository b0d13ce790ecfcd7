//! Pong: rules, bots and view.
