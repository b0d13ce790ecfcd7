//! Tells a tap from a swipe before Bevy's picking makes clicks, and scrolls by the swipe.

use bevy::picking::PickingSystems;
use bevy::picking::events::pointer_events;
use bevy::picking::hover::{HoverMap, PreviousHoverMap, generate_hovermap};
use bevy::picking::pointer::{PointerAction, PointerId, PointerInput};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::ui_widgets::{ScrollArea, Slider};

use super::dial::Abandoned;
use super::list::List;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PreviousHoverMap>().add_systems(
        PreUpdate,
        sort_gestures
            .in_set(PickingSystems::Hover)
            .after(generate_hovermap)
            .before(pointer_events),
    );
}

/// A pointer that goes this far, in the window's pixels, is no longer tapping.
const SWIPE_PIXELS: f32 = 10.0;

/// A pointer that came down in a list.
struct Gesture {
    area: Entity,
    from: Vec2,
    /// Where the list was scrolled to then.
    scrolled: f32,
    /// Once it has gone far enough: whether that was up or down.
    scrolls: Option<bool>,
}

fn sort_gestures(
    mut inputs: MessageReader<PointerInput>,
    (mut hovered, mut before): (ResMut<HoverMap>, ResMut<PreviousHoverMap>),
    mut gestures: Local<HashMap<PointerId, Gesture>>,
    scale: Res<UiScale>,
    parents: Query<&ChildOf>,
    mut areas: Query<(&ComputedNode, &mut ScrollPosition), With<ScrollArea>>,
    sliders: Query<Entity, With<Slider>>,
    mut lists: Query<&mut List>,
    mut commands: Commands,
) {
    for input in inputs.read() {
        let (id, at) = (input.pointer_id, input.location.position);
        match input.action {
            PointerAction::Press(PointerButton::Primary) => {
                // Bevy clicks on what was hovered a frame before the release, which misses a quick tap.
                let hits = hovered.get(&id).cloned().unwrap_or_default();
                let mut above = hits.keys().flat_map(|&hit| parents.iter_ancestors(hit));
                let gesture = above.find_map(|area| {
                    Some(Gesture {
                        area,
                        from: at,
                        scrolled: areas.get(area).ok()?.1.y,
                        scrolls: None,
                    })
                });
                gestures.extend(gesture.map(|gesture| (id, gesture)));
                before.insert(id, hits);
            }
            // Its buttons would take any of the mouse's.
            PointerAction::Press(_) => _ = hovered.remove(&id),
            PointerAction::Move { .. } if let Some(gesture) = gestures.get_mut(&id) => {
                let way = at - gesture.from;
                if way.length() > SWIPE_PIXELS {
                    gesture.scrolls.get_or_insert(way.y.abs() > way.x.abs());
                }
                if gesture.scrolls == Some(true)
                    && let Ok((node, mut position)) = areas.get_mut(gesture.area)
                {
                    let most = (node.content_size() - node.size()).y * node.inverse_scale_factor();
                    position.y = (gesture.scrolled - way.y / scale.0).min(most).max(0.0);
                }
            }
            PointerAction::Release(_) | PointerAction::Cancel => {
                let scrolls = gestures.remove(&id).and_then(|gesture| gesture.scrolls);
                if scrolls == Some(true) {
                    before.remove(&id);
                    sliders
                        .iter()
                        .for_each(|it| _ = commands.entity(it).insert(Abandoned));
                    lists.iter_mut().for_each(|mut list| list.refresh());
                }
            }
            _ => {}
        }
    }
}
