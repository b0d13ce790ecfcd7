//! The parts that screens are made of, on Bevy's focus, widgets and observers.

mod buttons;
mod dial;
mod exhibit;
mod field;
mod focus;
mod frame;
mod list;
mod notices;
mod pages;
mod row;
mod scroll;
mod still;
mod style;
mod tips;

use bevy::prelude::*;

pub(crate) use buttons::{Leads, MenuSounds, button, button_bar, card, sized_button};
pub(crate) use exhibit::{Exhibit, Shown, ShownIn};
pub(crate) use field::{Entered, text_field};
pub(crate) use focus::{Accent, Back, FirstFocus, Navigate, Trail};
pub(crate) use frame::{Room, Split};
pub(crate) use list::List;
pub(crate) use pages::{BackTo, Dialog, dialog, menu_page, page, side_menu};
pub(crate) use row::{More, Row};
pub(crate) use style::{ACCENT, beside, column, display, heading, layer, rest, text};
pub(crate) use tips::Tips;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        style::plugin,
        frame::plugin,
        tips::plugin,
        focus::plugin,
        buttons::plugin,
        dial::plugin,
        row::plugin,
        list::plugin,
        scroll::plugin,
        field::plugin,
        pages::plugin,
        notices::plugin,
        exhibit::plugin,
        still::plugin,
    ));
}
