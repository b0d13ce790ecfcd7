//! The frame rate of a bare scene of 500 sprites, to set beside the games'.

use std::error::Error;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;

const WARM_UP_FRAMES: u32 = 50;
const FRAMES: u32 = 500;

pub(crate) fn measure() -> Result<(), Box<dyn Error>> {
    match App::new()
        .add_plugins(DefaultPlugins)
        .add_systems(Startup, spawn)
        .add_systems(Update, count)
        .run()
    {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err("the window closed after an error".into()),
    }
}

fn spawn(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
    for index in 0..500 {
        let at = Vec2::new((index % 25) as f32 - 12.0, (index / 25) as f32 - 9.5)
            * Vec2::new(50.0, 34.0);
        commands.spawn((
            Sprite::from_color(Color::hsl(index as f32, 0.7, 0.6), Vec2::splat(24.0)),
            Transform::from_translation(at.extend(0.0)),
        ));
    }
}

fn count(
    time: Res<Time<Real>>,
    frame: Res<FrameCount>,
    mut start: Local<f32>,
    mut exit: MessageWriter<AppExit>,
) {
    if frame.0 == WARM_UP_FRAMES {
        *start = time.elapsed_secs();
    } else if frame.0 == WARM_UP_FRAMES + FRAMES {
        println!(
            "{:.0} frames/s",
            FRAMES as f32 / (time.elapsed_secs() - *start)
        );
        exit.write(AppExit::Success);
    }
}
