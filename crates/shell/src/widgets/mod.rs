//! The parts that screens are made of, on Bevy's focus, widgets and observers.

mod buttons;
mod chances;
mod dial;
mod exhibit;
mod field;
mod focus;
mod frame;
mod list;
mod notices;
mod pages;
mod picture;
mod room;
mod row;
mod scroll;
mod scroller;
mod sight;
mod still;
mod style;
mod tile;
mod tips;

use bevy::prelude::*;

pub(crate) use buttons::{
    Ground, Leads, Menu, MenuSounds, button, button_bar, card, sized_button, wide_button,
};
pub(crate) use chances::{ChanceBar, seat_colour};
pub(crate) use exhibit::{Exhibit, Shown, ShownIn};
pub(crate) use field::{Entered, text_form, text_page};
pub(crate) use focus::{Accent, Back, FirstFocus, Navigate, Refocus, Trail};
pub(crate) use list::List;
pub(crate) use pages::{
    BackTo, Dialog, GALLERY_WIDTH, ask_to_discard, dialog, dialog_with, menu_page, page, side_menu,
    spawn_gallery, spawn_gallery_with_bar,
};
pub(crate) use picture::{Graph, Picture, Scene, star, stars};
pub(crate) use room::{Reflows, Shape, Split};
pub(crate) use row::{More, Row};
pub(crate) use scroller::{scroll_by_keys, spawn_scroller};
pub(crate) use sight::{InSight, Lazy};
pub(crate) use style::{
    ACCENT, TARGET, across, beside, breaks_anywhere, column, display, down, heading, layer, line,
    panel, rest, text,
};
pub(crate) use tile::{Tile, tiles};
pub(crate) use tips::{Tips, spawn_keys};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        style::plugin,
        (frame::plugin, room::plugin),
        tips::plugin,
        focus::plugin,
        buttons::plugin,
        dial::plugin,
        row::plugin,
        list::plugin,
        (scroll::plugin, scroller::plugin, sight::plugin),
        picture::plugin,
        field::plugin,
        pages::plugin,
        notices::plugin,
        (exhibit::plugin, chances::plugin),
        still::plugin,
    ));
}
