//! Where the pointer is on each canvas.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};

use crate::Canvas;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Pointer>()
        .add_message::<Pointed>()
        .add_systems(
            PreUpdate,
            (track_pointer, point_at_canvases)
                .chain()
                .in_set(PointerSystems),
        );
}

/// Where [`Canvas::pointer`] is brought up to date, in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PointerSystems;

/// The mouse or a finger has gone down, moved or lifted. Each comes in its order, so that a quick tap
/// or stroke within one frame counts.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pointed {
    /// The finger's number, unless it is the mouse.
    pub finger: Option<u64>,
    /// What it did. The mouse also moves with no button down.
    pub phase: TouchPhase,
    /// In the window. [`Canvas::point_at`] finds that on a canvas.
    pub at: Vec2,
    /// Whether it is the mouse's right button.
    pub is_secondary: bool,
}

/// The pointer in window coordinates, which outlasts its leaving the window.
#[derive(Resource, Default)]
struct Pointer {
    at: Option<Vec2>,
    last_step: Vec2,
    is_finger: bool,
    mouse: Vec2,
}

impl Pointer {
    fn move_to(&mut self, to: Vec2, is_finger: bool) {
        self.is_finger = is_finger;
        self.last_step = to - self.at.unwrap_or(to);
        self.at = Some(to);
    }

    /// A quick pointer is last reported well inside the window: take it on to the edge.
    fn leave(&mut self, window: Vec2) {
        let Some(at) = &mut self.at else { return };
        let edges = Vec2::select(self.last_step.cmpgt(Vec2::ZERO), window, Vec2::ZERO);
        let steps = ((edges - *at) / self.last_step).abs();
        let steps = steps.x.min(steps.y);
        if steps.is_finite() {
            *at += self.last_step * steps;
        }
    }
}

fn track_pointer(
    mut events: MessageReader<WindowEvent>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut pointer: ResMut<Pointer>,
    mut pointed: MessageWriter<Pointed>,
) {
    for event in events.read() {
        let (touch, phase, is_secondary) = match event {
            WindowEvent::CursorMoved(moved) => {
                pointer.move_to(moved.position, false);
                pointer.mouse = moved.position;
                (None, TouchPhase::Moved, false)
            }
            WindowEvent::MouseButtonInput(click) => match click.state.is_pressed() {
                true => (
                    None,
                    TouchPhase::Started,
                    click.button == MouseButton::Right,
                ),
                false => (None, TouchPhase::Ended, false),
            },
            WindowEvent::TouchInput(touch) => {
                pointer.move_to(touch.position, true);
                (Some(touch), touch.phase, false)
            }
            WindowEvent::CursorLeft(_) => {
                pointer.leave(window.size());
                continue;
            }
            _ => continue,
        };
        let (finger, at) = (
            touch.map(|it| it.id),
            touch.map_or(pointer.mouse, |it| it.position),
        );
        pointed.write(Pointed {
            finger,
            phase,
            at,
            is_secondary,
        });
    }
}

fn point_at_canvases(
    pointer: Res<Pointer>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut canvases: Query<(&mut Canvas, &Transform)>,
) {
    for (mut canvas, transform) in &mut canvases {
        canvas.in_window = transform.translation.xy() * FLIP + window.size() / 2.0;
        canvas.pointer = pointer
            .at
            .map(|at| canvas.point_at(at))
            .filter(|at| at.is_finite());
        canvas.has_finger = pointer.is_finger;
    }
}

/// A window's pixels count downward.
const FLIP: Vec2 = Vec2::new(1.0, -1.0);

impl Canvas {
    /// The [pointer](Self::pointer), unless it is a finger.
    pub fn mouse(&self) -> Option<Vec2> {
        self.pointer.filter(|_| !self.has_finger)
    }

    /// Whether the pointer that last moved was a finger.
    pub fn is_touched(&self) -> bool {
        self.has_finger
    }

    /// The point of the canvas at a place in the window.
    pub fn point_at(&self, place: Vec2) -> Vec2 {
        (place - self.in_window) * FLIP / self.pixels_per_unit
    }

    /// The place in the window of a point of the canvas.
    pub fn place_of(&self, point: Vec2) -> Vec2 {
        self.in_window + point * FLIP * self.pixels_per_unit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pointer_that_leaves_at_speed_ends_on_the_edge_that_it_left_by() {
        let leaving = |from: Vec2, to: Vec2| {
            let mut pointer = Pointer::default();
            pointer.move_to(from, false);
            pointer.move_to(to, false);
            pointer.leave(Vec2::new(800.0, 600.0));
            pointer.at
        };
        let middle = Vec2::new(400.0, 300.0);
        assert_eq!(
            leaving(middle, Vec2::new(600.0, 300.0)),
            Some(Vec2::new(800.0, 300.0))
        );
        assert_eq!(
            leaving(middle, Vec2::new(390.0, 200.0)),
            Some(Vec2::new(370.0, 0.0))
        );
        assert_eq!(leaving(middle, middle), Some(middle));
    }
}
