//! After a correction, a ball or a paddle glides to its true place, and does not jump.

use bevy::prelude::*;
use sim::{Correction, Members};

use crate::body::{Position, Previous};

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(hide_jumps)
        .add_systems(PostUpdate, glide.run_if(resource_exists::<Time<Real>>));
}

/// In this time, about two thirds of the way is made up.
const GLIDE_SECONDS: f32 = 0.06;
/// What moves by more units than this was put there, as for a serve.
const LONGEST_GLIDE: f32 = 300.0;

fn hide_jumps(
    correction: On<Correction>,
    matches: Query<&Members>,
    mut bodies: Query<(Entity, &Position, &mut Previous)>,
    mut drawn: Local<Vec<(Entity, Vec2)>>,
) {
    if !correction.is_done {
        let members = matches.get(correction.match_id).map_or(&[][..], |it| it);
        let bodies = bodies.iter_many(members);
        drawn.extend(bodies.map(|(body, position, previous)| (body, position.0 + previous.offset)));
        return;
    }
    for (body, drawn) in drawn.drain(..) {
        if let Ok((_, position, mut previous)) = bodies.get_mut(body) {
            let jump = drawn - position.0;
            previous.offset = if jump.length() <= LONGEST_GLIDE {
                jump
            } else {
                Vec2::ZERO
            };
        }
    }
}

fn glide(time: Res<Time<Real>>, bodies: Query<&mut Previous>) {
    let left = libm::expf(-time.delta_secs() / GLIDE_SECONDS);
    for mut previous in bodies {
        previous.offset *= left;
    }
}
