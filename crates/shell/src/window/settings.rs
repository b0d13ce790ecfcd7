//! Applies the settings, and changes two of them by their hotkeys.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy::window::{PresentMode, PrimaryWindow, WindowMode};
use stage::{Comfort, Notice};

use crate::flow::Step;
use crate::input::Hotkey;
use crate::stored::{Kept, Settings};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            toggle_mute.run_if(input_just_pressed(Hotkey::Mute)),
            toggle_full_screen.run_if(input_just_pressed(Hotkey::FullScreen)),
            apply_settings.run_if(resource_changed::<Kept<Settings>>),
        )
            .chain()
            .in_set(Step::Screens),
    );
}

fn toggle_mute(mut settings: ResMut<Kept<Settings>>, mut notices: MessageWriter<Notice>) {
    let muted = !settings.comfort.muted;
    settings.edit(move |settings| settings.comfort.muted = muted);
    notices.write(Notice(if muted { "Sound off" } else { "Sound on" }.into()));
}

fn toggle_full_screen(mut settings: ResMut<Kept<Settings>>) {
    let full_screen = !settings.full_screen;
    settings.edit(move |settings| settings.full_screen = full_screen);
}

fn apply_settings(
    settings: Res<Kept<Settings>>,
    mut comfort: ResMut<Comfort>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    *comfort = settings.comfort;
    window.present_mode = if settings.vsync {
        PresentMode::AutoVsync
    } else {
        PresentMode::AutoNoVsync
    };
    window.mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
}
