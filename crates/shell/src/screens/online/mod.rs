//! Playing friends over a network: the way into a room, the room, and what it adds to a match.

mod door;
mod hosting;
mod in_match;
mod invitation;
mod members;
mod room;
mod visiting;

use bevy::prelude::*;

pub(super) use members::score_of_evening;
pub(super) use room::ask_for_rematch;
pub use visiting::start_in_room;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        visiting::plugin,
        hosting::plugin,
        door::plugin,
        room::plugin,
        in_match::plugin,
    ));
}
