//! All that needs the `view` feature.

mod desk;
mod fuzz;
mod guests;
mod keeping;
mod menus;
mod playing;
mod real_window;
mod sound;
mod stored;
