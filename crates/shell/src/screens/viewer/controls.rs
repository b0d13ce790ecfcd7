//! The viewer's page, and what each move does on it.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use sim::{Clock, Elapsed, Ticks};
use stage::{Audible, FitTo, View};

use super::play_on::ask_who_plays;
use super::screening::{RUN_UP, Screening, seek};
use super::stepping::step;
use super::timeline::spawn_timeline;
use crate::flow::{Screen, Step};
use crate::input::{Controls, Hotkey, IsMenu, Layout, Move, Slot, WantsKeystrokes};
use crate::screens::pace::Featured;
use crate::widgets::{BackTo, ChanceBar, Navigate, ShownIn, Tips, layer, page, rest};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Viewer), open)
        .add_systems(OnExit(Screen::Viewer), close)
        .add_systems(
            Update,
            (
                give_tips,
                toggle_minds.run_if(input_just_pressed(Hotkey::Mind)),
            )
                .run_if(in_state(Screen::Viewer).and_then(not(any_with_component::<IsMenu>)))
                .in_set(Step::Screens),
        );
}

const SKIP: Ticks = Ticks(5 * sim::TICKS_PER_SECOND);

fn open(mut screening: ResMut<Screening>, mut commands: Commands) {
    let node = Node {
        flex_direction: FlexDirection::Column,
        padding: UiRect::axes(vw(2), px(4)),
        ..layer()
    };
    let play_on =
        |_: On<Activate>, mut commands: Commands| commands.run_system_cached(ask_who_plays);
    let page = (
        page(Screen::Viewer),
        node,
        BackTo(screening.back),
        WantsKeystrokes(
            Slot::of_match(screening.seekable.recording().game(), Layout::Alone).collect(),
        ),
        observe(steer),
        observe(play_on),
    );
    let page = commands.spawn(page).id();
    screening.match_id = commands.spawn(Featured).id();
    let accent = screening.seekable.recording().game().accent;
    commands.spawn((ChanceBar::node(screening.match_id, accent), ChildOf(page)));
    let field = commands.spawn((rest(), ChildOf(page))).id();
    commands.entity(screening.match_id).insert(ShownIn(field));
    spawn_timeline(&mut commands, page);
    commands.queue(seek(Ticks(0)));
    let view = View {
        game: screening.match_id,
        mind: true,
    };
    commands.spawn((view, FitTo(field), Audible));
}

/// A long replay has thousands of keyframes. One that has not been shown yet is the next.
fn close(screening: Res<Screening>, mut commands: Commands) {
    if screening.match_id != Entity::PLACEHOLDER {
        commands.remove_resource::<Screening>();
    }
}

fn steer(
    moved: On<Navigate>,
    screening: Res<Screening>,
    matches: Query<(&Elapsed, &Clock)>,
    mut commands: Commands,
) {
    let Ok((&Elapsed(now), clock)) = matches.get(screening.match_id) else {
        return;
    };
    if step_name(&screening, clock).is_some() && matches!(moved.made, Move::Left | Move::Right) {
        return commands.queue(step(moved.made == Move::Right));
    }
    let mut highlights = screening
        .seekable
        .marks()
        .iter()
        .map(|mark| mark.at - RUN_UP);
    commands.queue(seek(match moved.made {
        Move::Left => now - SKIP,
        Move::Right => now + SKIP,
        Move::Up => highlights
            .rfind(|&at| at + RUN_UP < now)
            .unwrap_or_default(),
        _ => highlights
            .find(|&at| at > now)
            .unwrap_or(screening.seekable.length()),
    }));
}

/// What Left and Right step by, while a game of turns is frozen.
fn step_name(screening: &Screening, clock: &Clock) -> Option<&'static str> {
    let coaching = screening.seekable.recording().game().coaching();
    coaching
        .filter(|it| clock.paused && it.hold_still.is_some())
        .map(|it| it.move_name)
}

fn toggle_minds(mut view: Single<&mut View>) {
    view.mind = !view.mind;
}

fn give_tips(
    screening: Res<Screening>,
    clocks: Query<&Clock>,
    controls: Controls,
    mut tips: ResMut<Tips>,
) {
    tips.button(controls.moves(&[Move::Back]), "Back");
    if let Some(name) = clocks
        .get(screening.match_id)
        .ok()
        .and_then(|it| step_name(&screening, it))
    {
        tips.button(controls.moves(&[Move::Left]), &format!("Last {name}"));
        tips.button(controls.moves(&[Move::Right]), &format!("Next {name}"));
    } else {
        tips.add(controls.moves(&[Move::Left, Move::Right]), "Seek");
    }
    tips.button(controls.moves(&[Move::Up]), "Last");
    tips.button(controls.moves(&[Move::Down]), "Next");
    let other = if screening.is_only_highlights {
        "Whole match"
    } else {
        "Highlights"
    };
    tips.button(controls.hotkey(Hotkey::Hint), other);
    tips.button(controls.hotkey(Hotkey::Mind), "Minds");
    tips.button(controls.moves(&[Move::Confirm]), "Play on from here");
}
