//! The four edges of a field.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::body::Facing;
use crate::sweep::{Hit, Sweep};

/// The edges of a field whose centre is the origin. The game says what each one does to a ball:
/// a side wall bounces it, and a goal stops it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walls {
    /// From the centre to the top right corner.
    pub half_size: Vec2,
}

impl Walls {
    /// The first edge that the ball touches, named by the way it faces: the floor is `Up`.
    #[inline]
    pub fn first_hit(&self, sweep: &Sweep) -> Option<Hit<Facing>> {
        // Most paths are one tick long, and well inside. The margin is far above rounding error.
        let reach = sweep.from.abs() + sweep.velocity.abs() * sweep.seconds + sweep.radius;
        if (reach + 0.01).cmplt(self.half_size).all() {
            return None;
        }
        let edge = |facing: Facing| {
            let normal = facing.normal();
            Some(sweep.wall(-normal * self.half_size, normal)?.on(facing))
        };
        Hit::earlier(
            edge(if sweep.velocity.x < 0.0 {
                Facing::Right
            } else {
                Facing::Left
            }),
            edge(if sweep.velocity.y < 0.0 {
                Facing::Up
            } else {
                Facing::Down
            }),
        )
    }
}
