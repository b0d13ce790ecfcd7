//! The practice room. Each change to the well is recorded as a change of seat, so its replay plays.

mod asking;
mod history;
mod work;

use bevy::prelude::*;
use stage::Drawing;

pub(super) fn plugin(app: &mut App) {
    let in_a_room = (asking::read_keys, asking::read_pointers, work::run_rooms)
        .chain()
        .run_if(any_with_component::<work::Room>);
    app.add_observer(asking::take_pasted).add_systems(
        Update,
        (work::open_rooms, in_a_room).chain().before(Drawing::Clear),
    );
}
