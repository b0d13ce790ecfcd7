//! A surface that is drawn on anew each frame.

mod colours;
mod label;
mod mesh;
mod panes;
mod pattern;
mod shapes;

use bevy::prelude::*;

pub use label::{Align, Label};
pub(crate) use shapes::LEAST_DETAIL;

use crate::{Comfort, Drawing};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((mesh::plugin, label::plugin))
        .add_systems(Update, wipe_canvases.in_set(Drawing::Clear));
}

/// Shapes and labels, in units of the drawer's choosing, with the origin in the middle and y up.
///
/// Shapes cover those drawn before them and become one mesh, so a thousand cost one draw call.
/// Labels lie above all shapes. Nothing is clipped.
#[derive(Component)]
#[require(Transform, Visibility, label::Pool)]
pub struct Canvas {
    /// The width and height that are fitted to the screen.
    pub size: Vec2,
    /// The pixels that there are for it.
    pub(crate) room: Vec2,
    /// Those of them that are kept free of it, above and below.
    pub(crate) margins: [f32; 2],
    pub(crate) pixels_per_unit: f32,
    to_second_pane: Vec2,
    featured: Option<[usize; 2]>,
    pub(crate) pointer: Option<Vec2>,
    pub(crate) has_finger: bool,
    /// Where its middle is, in the window's pixels.
    pub(crate) in_window: Vec2,
    pub(crate) comfort: Comfort,
    /// Where [`Self::within`] has put the origin, and its unit.
    origin: Vec2,
    unit: f32,
    colours: colours::Linears,
    /// The shape that is being drawn: each point, and the step that takes it one unit further out.
    outline: Vec<(Vec2, Vec2)>,
    triangles: mesh::Triangles,
    labels: Vec<Label>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            size: Vec2::new(1280.0, 720.0),
            room: Vec2::ZERO,
            margins: [0.0; 2],
            pixels_per_unit: 0.0,
            to_second_pane: Vec2::ZERO,
            featured: None,
            pointer: None,
            has_finger: false,
            in_window: Vec2::ZERO,
            comfort: default(),
            origin: Vec2::ZERO,
            unit: 1.0,
            colours: default(),
            outline: Vec::new(),
            triangles: default(),
            labels: Vec::new(),
        }
    }
}

impl Canvas {
    /// Where the pointer is, which may be beyond the canvas.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// The pixels that there are for it.
    pub fn room(&self) -> Vec2 {
        self.room
    }

    /// The length of one pixel of the window.
    pub(crate) fn pixel(&self) -> f32 {
        1.0 / (self.pixels_per_unit * self.unit).max(1e-3)
    }

    /// Draws with the origin moved to `origin`, and each unit `scale` times as long.
    pub fn within(&mut self, origin: Vec2, scale: f32, draw: impl FnOnce(&mut Self)) {
        let before = (self.origin, self.unit);
        (self.origin, self.unit) = (self.place(origin), self.unit * scale);
        draw(self);
        (self.origin, self.unit) = before;
    }

    /// Writes a line of text. One that would be too small to read is left out.
    pub fn label(&mut self, mut label: Label) {
        (label.at, label.size) = (self.place(label.at), label.size * self.unit);
        label.colour = self.paint(label.colour).into();
        self.labels.push(label);
    }

    pub(crate) fn linear(&mut self, colour: Color) -> LinearRgba {
        self.colours.of(colour)
    }

    fn paint(&mut self, colour: Color) -> LinearRgba {
        let linear = self.linear(colour);
        self.comfort.palette.apply(linear)
    }

    pub(crate) fn place(&self, point: Vec2) -> Vec2 {
        self.origin + point * self.unit
    }
}

fn wipe_canvases(comfort: Res<Comfort>, mut canvases: Query<&mut Canvas>) {
    for mut canvas in &mut canvases {
        canvas.comfort = *comfort;
        canvas.labels.clear();
        canvas.triangles.clear();
    }
}
