//! The window itself: applying the settings, closing, resting and timing frames.

mod meter;
mod power;

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy::window::{PresentMode, PrimaryWindow, WindowCloseRequested, WindowMode};
use stage::{Comfort, Notice, OwnScreen};

use crate::Step;
use crate::input::Hotkey;
use crate::stored::{Settings, edit};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((meter::plugin, power::plugin)).add_systems(
        Update,
        (
            toggle_mute.run_if(input_just_pressed(Hotkey::Mute)),
            toggle_full_screen.run_if(input_just_pressed(Hotkey::FullScreen)),
            apply_settings.run_if(resource_changed::<Settings>),
            close.run_if(on_message::<WindowCloseRequested>),
        )
            .chain()
            .in_set(Step::Screens),
    );
}

fn toggle_mute(world: &mut World) {
    let muted = !world.resource::<Settings>().comfort.muted;
    edit(world, move |settings: &mut Settings| {
        settings.comfort.muted = muted
    });
    world.write_message(Notice(if muted { "Sound off" } else { "Sound on" }.into()));
}

fn toggle_full_screen(world: &mut World) {
    let full_screen = !world.resource::<Settings>().full_screen;
    edit(world, move |settings: &mut Settings| {
        settings.full_screen = full_screen
    });
}

fn apply_settings(
    settings: Res<Settings>,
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

fn close(screens: Query<&OwnScreen>, mut exit: MessageWriter<AppExit>) {
    if !screens.iter().any(|screen| screen.unsaved) {
        exit.write(AppExit::Success);
    }
}
