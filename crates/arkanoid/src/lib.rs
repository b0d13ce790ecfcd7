//! Arkanoid: rules, levels, bots and view.
