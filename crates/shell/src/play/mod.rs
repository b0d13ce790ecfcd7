//! The match that is being played or watched, from its start to its result.

mod chart;
mod keep;
mod pace;
mod pause;
mod result;
mod rewind;
mod scoring;
mod seats;
mod setups;
mod start;
mod table;
mod tips;
mod vacancy;

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use sim::Clock;
use stage::theme::TEXT;
use stage::{Audible, FitTo, View};
use tape::Recording;

pub(crate) use pace::Featured;
pub(crate) use setups::{HUMAN, is_offered, portable};
pub(crate) use start::{play_on, resume, start};
use table::Table;

use crate::Step;
use crate::input::Hotkey;
use crate::screens::{Screen, is_leaving};
use crate::stored::{Settings, edit_me, me};
use crate::ui::{Page, Split, layer, rest, text};

pub(crate) fn plugin(app: &mut App) {
    app.init_state::<Moment>()
        .add_plugins((
            chart::plugin,
            keep::plugin,
            pace::plugin,
            pause::plugin,
            result::plugin,
            rewind::plugin,
            seats::plugin,
            tips::plugin,
            vacancy::plugin,
        ))
        .add_systems(PreUpdate, go_away.run_if(is_leaving))
        .add_systems(OnEnter(Screen::Play), lay_table)
        .add_systems(OnExit(Screen::Play), (keep::put_away, clear_table).chain())
        .add_systems(OnEnter(Moment::Running), run_clock)
        .add_systems(OnExit(Moment::Running), stop_clock)
        .add_systems(
            Update,
            (
                note_progress,
                toggle_mind.run_if(input_just_pressed(Hotkey::Mind)),
                retry.run_if(input_just_pressed(Hotkey::Retry)),
            )
                .run_if(resource_exists::<Table>)
                .in_set(Step::Screens),
        );
}

/// What is happening on [`Screen::Play`].
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Moment {
    /// Another screen is open.
    #[default]
    Away,
    /// A saved match needs someone for the seat of an outside bot.
    Vacant,
    Countdown,
    Running,
    Rewinding,
    Paused,
    /// The match has ended, and its last moment is on show.
    Ending,
    Result,
}

/// The table that the next visit to [`Screen::Play`] is for, and how it begins.
#[derive(Resource)]
struct NextTable(Table, Moment);

/// The node that holds the match, and beside it the result.
#[derive(Component)]
struct Stand;

fn go_on(world: &mut World, moment: Moment) {
    world.resource_mut::<NextState<Moment>>().set(moment);
}

/// A rematch leaves the screen for itself, so each change of screen passes through this moment.
fn go_away(mut next: ResMut<NextState<Moment>>) {
    next.set(Moment::Away);
}

fn lay_table(world: &mut World) {
    let Some(NextTable(table, moment)) = world.remove_resource() else {
        return;
    };
    let (game, known) = (table.game, table.known.clone());
    let is_watched = table.is_watched(world);
    world.insert_resource(table);
    go_on(world, moment);

    let node = Node {
        flex_direction: FlexDirection::Column,
        padding: px(4).all(),
        ..layer()
    };
    let page = world.spawn((Page, node, DespawnOnExit(Screen::Play))).id();
    if !is_watched && !me(world).introduced.contains(known.name) {
        let room = Node {
            max_width: px(900),
            margin: UiRect::vertical(px(6)),
            ..default()
        };
        world.spawn((
            text(known.how_to_play, 20.0, TEXT),
            TextLayout::justify(Justify::Center),
            room,
            ChildOf(page),
        ));
        edit_me(world, move |me| {
            me.introduced.insert(known.name.into());
        });
    }
    let stand = world.spawn((Stand, Split, rest(), ChildOf(page))).id();
    let field = world.spawn((rest(), ChildOf(stand))).id();
    world.entity_mut(game).insert(Featured);
    world.spawn((
        View {
            game,
            mind: is_watched,
        },
        FitTo(field),
        Audible,
    ));
}

fn clear_table(world: &mut World) {
    if let Some(table) = world.remove_resource::<Table>() {
        world.despawn(table.game);
    }
}

fn run_clock(world: &mut World) {
    let Some(table) = world.get_resource::<Table>() else {
        return;
    };
    let (game, is_watched) = (table.game, table.is_watched(world));
    let speed = f32::from(world.resource::<Settings>().game_speed.clamp(25, 200)) / 100.0;
    let Ok((mut clock, mut recording)) = world
        .query::<(&mut Clock, &mut Recording)>()
        .get_mut(world, game)
    else {
        return;
    };
    clock.paused = false;
    if !is_watched {
        clock.speed = speed;
        recording.notes.custom |= speed != 1.0;
    }
}

fn stop_clock(table: If<Res<Table>>, mut clocks: Query<&mut Clock>) {
    if let Ok(mut clock) = clocks.get_mut(table.game) {
        clock.paused = true;
    }
}

fn note_progress(
    mut reached: MessageReader<stage::Reached>,
    table: Res<Table>,
    people: Query<&sim::InMatch, With<sim::Inputs>>,
    mut commands: Commands,
) {
    for &stage::Reached { seat, level, .. } in reached.read() {
        if people.get(seat).is_ok_and(|game| game.0 == table.game) {
            let game = table.known.name;
            commands
                .queue(move |world: &mut World| edit_me(world, move |me| me.reach(game, level)));
        }
    }
}

fn toggle_mind(table: Res<Table>, mut views: Query<&mut View>) {
    for mut view in views.iter_mut().filter(|view| view.game == table.game) {
        view.mind = !view.mind;
    }
}

/// Two people's keys lie too near it for one slip to end their match.
fn retry(world: &mut World) {
    if world.resource::<Table>().people(world).len() < 2
        || *world.resource::<State<Moment>>() == Moment::Result
    {
        rematch(world);
    }
}

fn rematch(world: &mut World) {
    let setup = world.resource::<Table>().setup.clone();
    start(world, setup, None);
}
