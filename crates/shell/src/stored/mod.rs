//! What lasts from one run to the next. See `docs/files.md`.

mod controls;
mod disk;
mod kept;
mod learning;
mod medals;
mod people;
mod records;
pub(crate) mod replays;
mod roster;
mod saves;
mod settings;
mod settle;
mod standing;
mod tournaments;

use bevy::prelude::*;

pub(crate) use controls::Control;
pub(crate) use disk::Disk;
pub(crate) use kept::Kept;
pub(crate) use learning::{Blunder, Learning, Reviewed, Trend};
pub(crate) use medals::LevelBest;
pub(crate) use people::{EditMe, Friend, Me, People, Person, edit_me, me};
pub(crate) use records::{Record, Records};
pub(crate) use roster::Roster;
pub(crate) use saves::{AUTOSAVE, Save, SaveSlot, Saves, is_untouched};
pub(crate) use settings::Settings;
pub(crate) use settle::{catch_up, settle};
pub(crate) use standing::{DailyBest, Standing};
pub(crate) use tournaments::{Begun, Tournaments, match_file};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Friend>()
        .add_plugins((disk::plugin, replays::plugin));
    kept::keep::<Settings>(app, "the settings");
    kept::keep::<People>(app, "the players' keys, ratings and progress");
    kept::keep::<Records>(app, "the records");
    kept::keep::<Tournaments>(app, "the tournaments");
}
