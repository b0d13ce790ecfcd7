//! All that needs the `view` feature.

mod desk;
mod fuzz;
mod guests;
mod keeping;
mod menus;
mod playing;
mod real_window;
mod released_game;
mod sound;
mod stored;
