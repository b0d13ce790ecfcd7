//! Draws a match: the field, the paddles and their riders, the balls and the score.

mod feel;
mod field;
mod layout;
mod mind;
mod powers;
mod scores;

use bevy::prelude::*;
use stage::{AddView, Drawing};

use crate::rules::Pong;
use layout::PongView;

pub(crate) fn plugin(app: &mut App) {
    app.add_view::<Pong, PongView>().add_systems(
        Update,
        (
            feel::react,
            field::draw_fields,
            powers::draw_powers,
            mind::draw_minds,
            field::draw_paddles,
            field::draw_balls,
            field::draw_remarks,
            scores::draw_scores,
        )
            .chain()
            .in_set(Drawing::Views),
    );
}
