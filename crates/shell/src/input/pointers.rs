//! The mouse and each finger. One that comes down on a button is that button's until it lifts.

use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::{PointerAction, PointerId, PointerInput};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::ui_widgets::Button;

use super::signals::{Reading, Signal, Source};
use crate::stored::Control;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fingers>()
        .init_resource::<HoverMap>()
        .add_message::<PointerInput>()
        .add_systems(PreUpdate, read_pointers.in_set(Reading::Devices));
}

/// A finger that goes no further than this, in the window's pixels, is tapping.
const TAP_PIXELS: f32 = 10.0;

/// A node that holds a control down for as long as a pointer that came down on it.
#[derive(Component)]
pub(crate) struct Presses(pub Control);

/// The fingers that came down on no button, oldest first. One stays for the frame that it lifts in.
#[derive(Resource, Default)]
pub(crate) struct Fingers(pub Vec<Finger>);

pub(crate) struct Finger {
    id: PointerId,
    /// In the window's pixels.
    pub from: Vec2,
    pub at: Vec2,
    pub is_dragging: bool,
    pub has_lifted: bool,
}

fn read_pointers(
    mut inputs: MessageReader<PointerInput>,
    hovered: Res<HoverMap>,
    parents: Query<&ChildOf>,
    buttons: Query<Option<&Presses>, Or<(With<Presses>, With<Button>)>>,
    mut held: Local<HashMap<(PointerId, PointerButton), Control>>,
    mut fingers: ResMut<Fingers>,
    mut signals: MessageWriter<Signal>,
) {
    fingers.0.retain(|finger| !finger.has_lifted);
    for input in inputs.read() {
        let (id, at) = (input.pointer_id, input.location.position);
        let mut signal =
            |control, down| signals.write(Signal::new(control, Source::Pointer(id), down));
        let mut own = fingers
            .0
            .iter_mut()
            .filter(|it| it.id == id && !it.has_lifted);
        if let Some(finger) = own.next() {
            finger.at = at;
            finger.is_dragging |= match input.action {
                PointerAction::Cancel => true,
                _ => at.distance(finger.from) > TAP_PIXELS,
            };
            finger.has_lifted = !matches!(input.action, PointerAction::Move { .. });
        }
        match input.action {
            PointerAction::Press(button) => {
                let under = hovered.get(&id).into_iter().flat_map(|hits| hits.keys());
                let mut nodes =
                    under.flat_map(|&it| [it].into_iter().chain(parents.iter_ancestors(it)));
                let control = match (button, nodes.find_map(|node| buttons.get(node).ok())) {
                    (PointerButton::Secondary, _) => Control::Mouse(MouseButton::Right),
                    (PointerButton::Middle, _) | (_, Some(None)) => continue,
                    (_, Some(Some(&Presses(control)))) => control,
                    (_, None) if id.is_mouse() => Control::Mouse(MouseButton::Left),
                    (_, None) => {
                        fingers.0.push(Finger {
                            id,
                            from: at,
                            at,
                            is_dragging: false,
                            has_lifted: false,
                        });
                        continue;
                    }
                };
                held.insert((id, button), control);
                signal(control, true);
            }
            PointerAction::Release(button) => {
                held.remove(&(id, button))
                    .map(|control| signal(control, false));
            }
            PointerAction::Cancel => {
                let control = held.remove(&(id, PointerButton::Primary));
                control.map(|control| signal(control, false));
            }
            PointerAction::Move { .. } | PointerAction::Scroll { .. } => {}
        }
    }
}
