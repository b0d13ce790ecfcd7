//! The whole program, as its users meet it. One binary, since each links Bevy anew.

mod commands;
mod desk;
mod files;
mod fuzz;
mod guests;
mod keeping;
mod menus;
mod playing;
mod program;
mod real_window;
mod sound;
