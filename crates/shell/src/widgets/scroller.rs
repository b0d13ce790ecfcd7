//! A column that scrolls, with a bar beside it while it has to.

use bevy::prelude::*;
use bevy::ui_widgets::{ControlOrientation, ScrollArea, Scrollbar, ScrollbarThumb};
use stage::theme::LINE;

use super::focus::Navigate;
use super::style::down;
use crate::flow::Step;
use crate::input::Move;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_scrollbars.in_set(Step::Present));
}

const KEY_STEP: f32 = 90.0;

/// Gives the column, whose children must not shrink.
pub(crate) fn spawn_scroller(commands: &mut Commands, parent: Entity, gap: f32) -> Entity {
    let frame = Node {
        min_height: px(0),
        column_gap: px(3),
        ..default()
    };
    let frame = commands.spawn((frame, ChildOf(parent))).id();
    let area = Node {
        overflow: Overflow::scroll_y(),
        flex_basis: px(0),
        ..down(gap)
    };
    let area = commands.spawn((area, ScrollArea, ChildOf(frame))).id();
    let thumb = ScrollbarThumb {
        border_radius: BorderRadius::all(px(4)),
        ..default()
    };
    commands.spawn((
        Node {
            width: px(6),
            flex_shrink: 0.0,
            ..default()
        },
        Scrollbar::new(area, ControlOrientation::Vertical, 24.0),
        Visibility::Hidden,
        ChildOf(frame),
        children![(thumb, BackgroundColor(LINE))],
    ));
    area
}

/// The observer with which Up and Down scroll a column that has nothing to focus.
pub(crate) fn scroll_by_keys(
    area: Entity,
) -> impl FnMut(On<Navigate>, Query<(&ComputedNode, &mut ScrollPosition)>) {
    move |moved, mut areas| {
        if let (Ok((node, mut position)), Move::Up | Move::Down) = (areas.get_mut(area), moved.made)
        {
            let most = (node.content_size() - node.size()).y * node.inverse_scale_factor();
            let step = if moved.made == Move::Up {
                -KEY_STEP
            } else {
                KEY_STEP
            };
            position.y = (position.y + step).min(most).max(0.0);
        }
    }
}

fn show_scrollbars(bars: Query<(&Scrollbar, &mut Visibility)>, areas: Query<&ComputedNode>) {
    for (bar, mut visibility) in bars {
        let scrolls = |area: &ComputedNode| area.content_size().y > area.size().y + 6.0;
        visibility.set_if_neq(match areas.get(bar.target).is_ok_and(scrolls) {
            true => Visibility::Inherited,
            false => Visibility::Hidden,
        });
    }
}
