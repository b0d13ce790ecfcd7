//! Leaves the interface alone while it is still.
//!
//! Bevy lays out, stacks and hit-tests every node in every frame. In a match nothing changes, and
//! that would be a fifth of the frame's work.

use bevy::prelude::*;
use bevy::text::EditableText;
use bevy::ui::UiSystems;
use bevy::window::WindowEvent;

pub(super) fn plugin(app: &mut App) {
    use UiSystems::*;
    app.insert_resource(Stirred(FRAMES_TO_SETTLE))
        .add_systems(PostUpdate, notice_changes.before(Prepare).before(Stack))
        .configure_sets(
            PostUpdate,
            (Prepare, Propagate, Content, Layout, PostLayout, Stack).run_if(is_stirred),
        )
        .configure_sets(
            PreUpdate,
            Focus.run_if(is_stirred.or_eager(on_message::<WindowEvent>)),
        );
}

/// A click is let go in the frame after it, and a camera learns of a new size a frame late.
const FRAMES_TO_SETTLE: u8 = 3;

/// The frames for which the interface is still to be worked on.
#[derive(Resource)]
struct Stirred(u8);

fn is_stirred(stirred: Res<Stirred>) -> bool {
    stirred.0 > 0
}

/// Whatever can move a node has to be looked for here. A colour cannot.
fn notice_changes(
    changed: Query<
        (),
        (
            With<Node>,
            Or<(
                Changed<Node>,
                Changed<Text>,
                Changed<Children>,
                Changed<ScrollPosition>,
                With<EditableText>,
            )>,
        ),
    >,
    mut removed: RemovedComponents<Node>,
    mut events: MessageReader<WindowEvent>,
    scale: Res<UiScale>,
    mut stirred: ResMut<Stirred>,
) {
    let is_no_key = |event: &&WindowEvent| !matches!(event, WindowEvent::KeyboardInput(_));
    let news = removed.read().count() + events.read().filter(is_no_key).count();
    stirred.0 = if news > 0 || scale.is_changed() || !changed.is_empty() {
        FRAMES_TO_SETTLE
    } else {
        stirred.0.saturating_sub(1)
    };
}
