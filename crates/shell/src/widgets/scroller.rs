//! A column that scrolls, with a bar beside it while it has to.

use bevy::prelude::*;
use bevy::ui_widgets::{ControlOrientation, ScrollArea, Scrollbar, ScrollbarThumb};
use stage::theme::LINE;

use super::style::down;
use crate::flow::Step;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_scrollbars.in_set(Step::Present));
}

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

fn show_scrollbars(bars: Query<(&Scrollbar, &mut Visibility)>, areas: Query<&ComputedNode>) {
    for (bar, mut visibility) in bars {
        let scrolls = |area: &ComputedNode| area.content_size().y > area.size().y + 6.0;
        visibility.set_if_neq(match areas.get(bar.target).is_ok_and(scrolls) {
            true => Visibility::Inherited,
            false => Visibility::Hidden,
        });
    }
}
