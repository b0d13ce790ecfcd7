//! Left alone, the menu shows the best bots at each game in turn.

use bevy::prelude::*;
use bevy::window::WindowEvent;
use sim::Catalogue;

use crate::flow::{Screen, Step};
use crate::input::{Nav, Signal};
use crate::widgets::{Exhibit, Tips, page, rest};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Idle>()
        .add_systems(OnEnter(Screen::Attract), open)
        .add_systems(Update, watch_the_clock.in_set(Step::Screens));
}

const IDLE_SECONDS: f32 = 45.0;
const SECONDS_A_GAME: f32 = 30.0;

#[derive(Resource, Default)]
struct Idle {
    seconds: f32,
    /// How many games have been shown.
    turns: usize,
}

fn watch_the_clock(
    time: Res<Time>,
    mut signals: MessageReader<Signal>,
    mut events: MessageReader<WindowEvent>,
    mut transitions: MessageReader<StateTransitionEvent<Screen>>,
    screen: Res<State<Screen>>,
    mut idle: ResMut<Idle>,
    mut next: ResMut<NextState<Screen>>,
    mut nav: ResMut<Nav>,
    mut tips: ResMut<Tips>,
) {
    let stirs = |event: &&WindowEvent| match event {
        WindowEvent::CursorMoved(moved) => moved.delta.is_some_and(|step| step != Vec2::ZERO),
        event => matches!(event, WindowEvent::TouchInput(_)),
    };
    let is_stirred = signals.read().count() + events.read().filter(stirs).count() > 0;
    // Entering the same screen again, for the next game, does not count as a change of `State`.
    let has_entered = transitions.read().count() > 0;
    idle.seconds = if is_stirred || has_entered {
        0.0
    } else {
        idle.seconds + time.delta_secs()
    };
    match screen.get() {
        Screen::Home if idle.seconds > IDLE_SECONDS => next.set(Screen::Attract),
        Screen::Attract if is_stirred => {
            // The key that ends the show chooses nothing in the menu.
            *nav = default();
            next.set(Screen::Home);
        }
        Screen::Attract if idle.seconds > SECONDS_A_GAME => next.set(Screen::Attract),
        Screen::Attract => tips.remark("Any key or tap to play"),
        _ => {}
    }
}

fn open(catalogue: Res<Catalogue>, mut idle: ResMut<Idle>, mut commands: Commands) {
    let Some(game) = catalogue.games().iter().cycle().nth(idle.turns) else {
        return;
    };
    idle.turns = (idle.turns + 1) % catalogue.games().len();
    commands.spawn((
        page(Screen::Attract),
        children![(
            rest(),
            Exhibit {
                mind: true,
                ..Exhibit::of_rungs(game, [0, 1])
            }
        )],
    ));
}
