//! Left alone, the menu shows the best bots at each game in turn.

use bevy::prelude::*;
use sim::Catalogue;

use super::Screen;
use crate::Step;
use crate::input::{Nav, PointerMoves, Signal};
use crate::ui::{Exhibit, Page, Tips, rest};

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
    mut pointer_moves: PointerMoves,
    mut transitions: MessageReader<StateTransitionEvent<Screen>>,
    screen: Res<State<Screen>>,
    mut idle: ResMut<Idle>,
    mut next: ResMut<NextState<Screen>>,
    mut nav: ResMut<Nav>,
    mut tips: ResMut<Tips>,
) {
    let (has_pressed, has_moved) = (signals.read().count() > 0, pointer_moves.any());
    let is_stirred = has_pressed || has_moved;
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
        Screen::Attract => tips.worded("Any key", "Play"),
        _ => {}
    }
}

fn open(catalogue: Res<Catalogue>, mut idle: ResMut<Idle>, mut commands: Commands) {
    let Some(game) = catalogue.games().iter().cycle().nth(idle.turns) else {
        return;
    };
    idle.turns = (idle.turns + 1) % catalogue.games().len();
    commands.spawn((
        Page,
        DespawnOnExit(Screen::Attract),
        children![(
            rest(),
            Exhibit {
                mind: true,
                ..Exhibit::of_rungs(game, [0, 1])
            }
        )],
    ));
}
