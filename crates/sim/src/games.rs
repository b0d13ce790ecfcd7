//! The games of a program, as plugins.

use std::sync::Arc;

use bevy::prelude::*;

/// The games' plugins, ready to be added to any number of apps.
#[derive(Clone)]
pub struct Games(pub(crate) Arc<dyn Fn(&mut App) + Send + Sync>);
