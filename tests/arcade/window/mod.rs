//! All that needs the `view` feature.

mod coach;
mod daily;
mod editor;
mod fuzz;
mod guests;
mod harness;
mod keeping;
mod layouts;
mod levels;
mod losing_nothing;
mod menus;
mod minds;
mod online;
mod pads;
mod people;
mod playing;
mod pointing;
mod real_window;
mod released_game;
mod royale;
mod shows;
mod sound;
mod stored;
mod tour;
mod tournaments;
