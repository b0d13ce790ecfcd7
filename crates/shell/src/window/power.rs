//! Draws few frames while there is nothing to see: when paused, or minimised. Others wait for an online match.

use std::time::Duration;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};
use bevy::winit::{UpdateMode, WINIT_WINDOWS, WinitSettings};

use crate::flow::Moment;
use crate::input::Signal;
use crate::table::Online;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, set_frame_rate);
}

/// After any input, frames come at full rate for this long, to show what it did.
const AWAKE: Duration = Duration::from_millis(600);
const RESTING_FRAME: Duration = Duration::from_secs(1);
/// A gamepad does not wake the window, so it is looked at this often.
const GAMEPAD_FRAME: Duration = Duration::from_millis(150);

fn set_frame_rate(
    time: Res<Time<Real>>,
    (mut events, mut signals): (MessageReader<WindowEvent>, MessageReader<Signal>),
    moment: Option<Res<State<Moment>>>,
    pads: Query<(), With<Gamepad>>,
    online: Query<(), With<Online>>,
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    mut awake_until: Local<Duration>,
    mut is_covered: Local<bool>,
    mut commands: Commands,
    _on_main_thread: NonSendMarker,
) {
    let mut is_stirred = signals.read().count() > 0 || moment.as_ref().is_some_and(Res::is_changed);
    for event in events.read() {
        is_stirred = true;
        if let WindowEvent::WindowOccluded(change) = event {
            *is_covered = change.occluded;
        }
    }
    if is_stirred {
        *awake_until = time.elapsed() + AWAKE;
    }
    let (entity, window) = *window;
    let is_minimised = || {
        WINIT_WINDOWS.with_borrow(|all| {
            all.get_window(entity)
                .and_then(|window| window.is_minimized())
        }) == Some(true)
    };
    let is_hidden = *is_covered || (!window.focused && is_minimised());
    let is_paused = moment.is_some_and(|moment| *moment == Moment::Paused);

    let mode = if time.elapsed() < *awake_until || !(is_hidden || is_paused) || !online.is_empty() {
        UpdateMode::Continuous
    } else {
        UpdateMode::reactive_low_power(if is_hidden || pads.is_empty() {
            RESTING_FRAME
        } else {
            GAMEPAD_FRAME
        })
    };
    commands.insert_resource(WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    });
}
