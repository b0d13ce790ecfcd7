//! All that needs the `view` feature.

mod fuzz;
mod guests;
mod harness;
mod keeping;
mod layouts;
mod losing_nothing;
mod menus;
mod playing;
mod pointing;
mod real_window;
mod released_game;
mod sound;
mod stored;
