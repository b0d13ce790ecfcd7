//! Shows each [`Notice`] for a few seconds, under the page, where it covers nothing.

use bevy::prelude::*;
use stage::Notice;
use stage::theme::{DIM, PANEL, TEXT};

use super::style::{breaks_anywhere, text};
use crate::flow::Step;
use crate::words::shorten;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (post_notices, expire_notices).in_set(Step::Present));
}

const MOST_SHOWN: usize = 3;
const LONGEST: usize = 400;
/// A notice stays long enough to be read.
const LEAST_SECONDS: f32 = 1.5;
const SECONDS_A_LETTER: f32 = 0.05;

#[derive(Component)]
#[require(Name::new("Notices"), Pickable::IGNORE, Node = Node {
    flex_direction: FlexDirection::Column,
    align_items: AlignItems::Center,
    flex_shrink: 0.0,
    ..default()
})]
pub(super) struct Board;

#[derive(Component)]
#[require(Pickable::IGNORE)]
pub(super) struct Posted(Timer);

fn post_notices(
    mut notices: MessageReader<Notice>,
    board: Single<Entity, With<Board>>,
    mut commands: Commands,
) {
    for Notice(words) in notices.read() {
        let words = shorten(words, LONGEST);
        let timer = Timer::from_seconds(
            LEAST_SECONDS + SECONDS_A_LETTER * words.chars().count() as f32,
            TimerMode::Once,
        );
        let node = Node {
            max_width: percent(96),
            min_height: px(34),
            margin: UiRect::vertical(px(3)),
            align_items: AlignItems::Center,
            padding: UiRect::axes(px(14), px(4)),
            border: px(1).all(),
            border_radius: BorderRadius::all(px(8)),
            ..default()
        };
        commands.spawn((
            Posted(timer),
            node,
            BackgroundColor(PANEL),
            BorderColor::all(DIM),
            ChildOf(*board),
            children![(text(words, 16.0, TEXT), breaks_anywhere())],
        ));
    }
}

fn expire_notices(
    time: Res<Time>,
    board: Single<&Children, With<Board>>,
    mut posted: Query<&mut Posted>,
    mut commands: Commands,
) {
    for (newer, notice) in board.iter().rev().enumerate() {
        if newer >= MOST_SHOWN
            || posted
                .get_mut(notice)
                .is_ok_and(|mut posted| posted.0.tick(time.delta()).is_finished())
        {
            commands.entity(notice).despawn();
        }
    }
}
