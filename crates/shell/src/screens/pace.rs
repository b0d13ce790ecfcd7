//! Slower, faster and single step, for a match that nobody is playing.

use bevy::prelude::*;
use sim::{Clock, Inputs, Seats};

use crate::flow::{Moment, Screen, Step};
use crate::input::{Controls, Hotkey, IsMenu};
use crate::table::is_offline;
use crate::widgets::Tips;

pub(super) fn plugin(app: &mut App) {
    let is_watching = in_state(Moment::Running).or_else(in_state(Screen::Viewer));
    app.add_systems(
        Update,
        set_pace
            .run_if(is_watching.and_then(is_offline))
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
    if let Some(speed) = change_speed(clock.speed, &hotkeys, &controls, &mut tips) {
        (clock.speed, clock.paused) = (speed, false);
    }
    clock.paused ^= hotkeys.just_pressed(Hotkey::Freeze);
    if hotkeys.just_pressed(Hotkey::Step) {
        clock.step();
    }
    tips.button(
        controls.hotkey(Hotkey::Freeze),
        if clock.paused { "Go on" } else { "Freeze" },
    );
    tips.button(controls.hotkey(Hotkey::Step), "Step");
}

/// Offers Slower and Faster, and gives the new speed if one was pressed.
pub(super) fn change_speed(
    speed: f32,
    hotkeys: &ButtonInput<Hotkey>,
    controls: &Controls,
    tips: &mut Tips,
) -> Option<f32> {
    let mut factors = [(Hotkey::Slower, 0.5), (Hotkey::Faster, 2.0)].into_iter();
    let pressed = factors.find(|&(hotkey, _)| hotkeys.just_pressed(hotkey));
    let changed = pressed.map(|(_, factor)| (speed * factor).clamp(SLOWEST, FASTEST));
    tips.button(controls.hotkey(Hotkey::Slower), "Slower");
    tips.button(
        controls.hotkey(Hotkey::Faster),
        &format!("Faster (×{})", changed.unwrap_or(speed)),
    );
    changed
}
