//! The match that is being played or watched: starting it, seating it, keeping it and counting it.
//!
//! A match's state has types that only its game knows, so these are commands on the whole world.

mod keep;
mod laying;
mod levels;
mod progress;
mod purpose;
mod records;
mod rewind;
mod scoring;
mod seating;
mod seats;
mod setups;
mod start;
mod trophies;

use bevy::prelude::*;

pub(crate) use keep::put_away;
pub(crate) use laying::Laying;
pub(crate) use purpose::{Lent, Online, Show, is_offline};
pub(crate) use records::table_name;
pub(crate) use rewind::rewind_a_little;
pub(crate) use scoring::Filed;
pub(crate) use seating::{AtTable, Table};
pub(crate) use seats::{apply_handling, fill_seat, swap_other_seat, swap_own_seat, toggle_hints};
pub(crate) use setups::{bot_rating, is_offered, portable, tour_opponent, tour_setup};
pub(crate) use start::{
    deal_match, follow_link, play_on, reopen, resume, sit_online, start, start_again, start_daily,
    start_show, visit,
};
pub(crate) use trophies::general_trophies;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((laying::plugin, keep::plugin, levels::plugin, rewind::plugin));
}
