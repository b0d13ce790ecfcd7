//! The games again, for the worlds in which matches are played unseen.

use bevy::prelude::*;
use sim::Games;

#[derive(Resource)]
pub(crate) struct Rehearsals(pub Games);
