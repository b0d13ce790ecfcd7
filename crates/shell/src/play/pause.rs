//! The pause menu, and the countdown that follows it.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use stage::Speaker;
use stage::theme::{GOLD, GROUND};

use super::{Moment, Table, go_on, rematch};
use crate::Step;
use crate::input::{Hotkey, Interrupted};
use crate::screens::{Screen, go, quit, sound_rows};
use crate::ui::{Menu, MenuSounds, Page, Row, display, heading, panel, rewrite};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Moment::Paused), open_menu)
        .add_systems(OnEnter(Moment::Countdown), begin_countdown)
        .add_systems(
            Update,
            (
                count_down,
                toggle_pause.run_if(input_just_pressed(Hotkey::Pause)),
                pause_for_people.run_if(on_message::<Interrupted>),
            )
                .chain()
                .in_set(Step::Screens),
        );
}

const COUNT_FROM: f32 = 3.0;
const SECONDS_A_COUNT: f32 = 0.5;

fn is_under_way(world: &World) -> bool {
    matches!(
        world.resource::<State<Moment>>().get(),
        Moment::Running | Moment::Countdown
    )
}

fn toggle_pause(world: &mut World) {
    if is_under_way(world) {
        go_on(world, Moment::Paused);
    } else if *world.resource::<State<Moment>>() == Moment::Paused {
        unpause(world);
    }
}

fn pause_for_people(world: &mut World) {
    if is_under_way(world) && !world.resource::<Table>().is_watched(world) {
        go_on(world, Moment::Paused);
    }
}

fn unpause(world: &mut World) {
    if world.resource::<Table>().is_watched(world) {
        go_on(world, Moment::Running);
    } else {
        go_on(world, Moment::Countdown);
    }
}

fn rows(world: &World) -> Vec<Row> {
    let kept = match world.resource::<Table>().save {
        Some(_) => "The match is kept: choose Continue to go on.",
        None => "",
    };
    let mut rows = vec![
        Row::button("Resume", unpause),
        Row::button("Start again", rematch),
        Row::button("Menu", go(Screen::Home)).about(kept),
        Row::button("Quit", quit).about(kept),
    ];
    rows.extend(sound_rows(world));
    rows
}

fn open_menu(table: Res<Table>, mut commands: Commands) {
    let accent = table.known.accent;
    let parts = children![heading("Paused", accent), Menu::new(accent, rows, unpause)];
    commands.spawn((
        Page,
        DespawnOnExit(Moment::Paused),
        BackgroundColor(GROUND.with_alpha(0.7)),
        children![(panel(460.0), parts)],
    ));
}

/// The counts that are left.
#[derive(Component)]
struct Countdown(f32);

fn begin_countdown(mut commands: Commands) {
    let disc = Node {
        padding: px(24).all(),
        border_radius: BorderRadius::MAX,
        ..default()
    };
    let number = (Countdown(COUNT_FROM), display("", 56.0, GOLD));
    commands.spawn((
        Page,
        DespawnOnExit(Moment::Countdown),
        children![(
            disc,
            BackgroundColor(GROUND.with_alpha(0.85)),
            children![number]
        )],
    ));
}

fn count_down(
    time: Res<Time>,
    countdown: Single<(&mut Countdown, &mut Text)>,
    speaker: Res<Speaker>,
    mut next: ResMut<NextState<Moment>>,
) {
    let (mut countdown, mut text) = countdown.into_inner();
    countdown.0 -= time.delta_secs() / SECONDS_A_COUNT;
    let count = countdown.0.ceil().max(1.0).to_string();
    if text.0 != count {
        speaker.play(&MenuSounds::MOVE);
    }
    rewrite(&mut text, count);
    if countdown.0 <= 0.0 {
        next.set(Moment::Running);
    }
}
