//! The practice room. Each change to the well is recorded as a change of seat, so its replay plays.

mod asking;
mod brush;
mod history;
mod work;

use bevy::prelude::*;
use sim::{AddGame, Phase};
use stage::Drawing;

use super::wells::draw_banners;
use crate::rules::Tetris;

pub(super) fn plugin(app: &mut App) {
    let in_a_room = (asking::read_keys, asking::read_pointers, work::run_rooms)
        .chain()
        .run_if(any_with_component::<work::Room>);
    app.register_required_components::<work::Room, brush::Brush>();
    app.add_observer(asking::take_pasted).add_systems(
        Update,
        (
            (work::open_rooms, in_a_room).chain().before(Drawing::Clear),
            brush::draw_brushes
                .after(draw_banners)
                .in_set(Drawing::Views),
        ),
    );
    app.game::<Tetris>()
        .systems(Phase::Decide, brush::move_brushes);
}
