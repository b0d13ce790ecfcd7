//! The parts that screens are made of.

mod exhibit;
mod frame;
mod menu;
mod notices;
mod row;
mod tips;
mod widgets;

use bevy::prelude::*;

pub(crate) use exhibit::{Exhibit, Shown, ShownIn};
pub(crate) use frame::{Page, Room, Split};
pub(crate) use menu::{Menu, MenuSounds};
pub(crate) use notices::OrTell;
pub(crate) use row::{Act, Row};
pub(crate) use tips::{Keys, Tips};
pub(crate) use widgets::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        widgets::plugin,
        frame::plugin,
        menu::plugin,
        tips::plugin,
        notices::plugin,
        exhibit::plugin,
    ));
}
