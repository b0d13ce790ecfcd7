//! The parts that screens are made of.

mod exhibit;
mod frame;
mod menu;
mod notices;
mod still;
mod tips;
mod widgets;

use bevy::prelude::*;

pub(crate) use exhibit::{Exhibit, Shown, ShownIn};
pub(crate) use frame::{Page, Room, Split};
pub(crate) use menu::{Act, Menu, MenuSounds, Row};
pub(crate) use notices::OrTell;
pub(crate) use tips::{Keys, Tips};
pub(crate) use widgets::{
    ACCENT, column, display, heading, label_of, layer, panel, rest, rewrite, shorten, text,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        widgets::plugin,
        frame::plugin,
        menu::plugin,
        tips::plugin,
        notices::plugin,
        exhibit::plugin,
        still::plugin,
    ));
}
