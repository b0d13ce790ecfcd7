//! Slower, faster and single step, for a match that nobody is playing.

use bevy::prelude::*;
use sim::{Clock, Inputs, Seats};

use crate::flow::{Moment, Screen, Step};
use crate::input::{Controls, Hotkey, IsMenu};
use crate::widgets::Tips;

pub(super) fn plugin(app: &mut App) {
    let is_watching = in_state(Moment::Running).or_else(in_state(Screen::Viewer));
    app.add_systems(
        Update,
        set_pace
            .run_if(is_watching)
            .run_if(not(any_with_component::<IsMenu>))
            .after(Step::Screens)
            .before(Step::Present),
    );
}

const SLOWEST: f32 = 0.125;
const FASTEST: f32 = 64.0;

/// The match that the screen is about.
#[derive(Component)]
pub(super) struct Featured;

fn set_pace(
    hotkeys: Res<ButtonInput<Hotkey>>,
    featured: Single<(&mut Clock, &Seats), With<Featured>>,
    people: Query<(), With<Inputs>>,
    controls: Controls,
    mut tips: ResMut<Tips>,
) {
    let (mut clock, seats) = featured.into_inner();
    if seats.iter().any(|&seat| people.contains(seat)) {
        return;
    }
    for hotkey in hotkeys.get_just_pressed() {
        match hotkey {
            Hotkey::Slower => {
                (clock.speed, clock.paused) = ((clock.speed / 2.0).max(SLOWEST), false)
            }
            Hotkey::Faster => {
                (clock.speed, clock.paused) = ((clock.speed * 2.0).min(FASTEST), false)
            }
            Hotkey::Freeze => clock.paused = !clock.paused,
            Hotkey::Step => clock.step(),
            _ => {}
        }
    }
    tips.button(controls.hotkey(Hotkey::Slower), "Slower");
    tips.button(
        controls.hotkey(Hotkey::Faster),
        &format!("Faster (×{})", clock.speed),
    );
    tips.button(
        controls.hotkey(Hotkey::Freeze),
        if clock.paused { "Go on" } else { "Freeze" },
    );
    tips.button(controls.hotkey(Hotkey::Step), "Step");
}
