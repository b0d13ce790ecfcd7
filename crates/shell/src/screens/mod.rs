//! The screens. Each is a file with a plugin, which spawns a page as its state is entered.

mod attract;
mod choosing;
mod coach;
mod daily;
mod draft;
#[cfg_attr(target_family = "wasm", path = "files_in_browser.rs")]
mod files;
mod handling;
mod home;
mod keys;
mod lesson;
mod levels;
mod naming;
mod offers;
mod online;
mod opening;
mod opponents;
mod own;
mod pace;
mod play;
mod players;
mod profile;
mod race;
mod records;
mod rehearsals;
mod replays;
mod saves;
mod seat_tips;
mod settings;
mod setup;
mod story;
mod tour;
mod tournaments;
mod unsaved;
mod viewer;

use bevy::prelude::*;

pub use daily::daily_opening;
pub use online::start_in_room;
pub(crate) use rehearsals::Rehearsals;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        (attract::plugin, home::plugin, opening::plugin, own::plugin),
        (tour::plugin, daily::plugin, levels::plugin, setup::plugin),
        (choosing::plugin, handling::plugin, lesson::plugin),
        (
            play::plugin,
            pace::plugin,
            viewer::plugin,
            tournaments::plugin,
        ),
        (
            saves::plugin,
            replays::plugin,
            records::plugin,
            files::plugin,
        ),
        (coach::plugin, race::plugin, online::plugin),
        (settings::plugin, keys::plugin, unsaved::plugin),
        (players::plugin, profile::plugin, naming::plugin),
    ));
}
