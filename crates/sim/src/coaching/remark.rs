//! What a coach draws on a field.

use bevy::prelude::*;

use crate::seat::Seat;

/// On a match: marks for its views to draw on one seat's field.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Remark {
    /// Whose field. Without one, nothing is drawn.
    pub seat: Option<Seat>,
    /// What went wrong.
    pub wrong: Vec<Mark>,
    /// What is right.
    pub right: Vec<Mark>,
    /// What else there is to see.
    pub aside: Vec<Mark>,
}

/// A shape, in its field's own units.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// A rectangle, such as a paddle's place.
    Area(Rect),
    /// Squares of one unit, by their lower left corners, with one edge round them all.
    Cells(Vec<IVec2>),
    /// A flight.
    Path(Vec<Vec2>),
    /// A word or two, centred on a point.
    Words(Vec2, String),
}
