//! The frame-time display.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::Duration;

use bevy::input::common_conditions::input_just_pressed;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use stage::theme::{GOOD, GROUND};

use crate::Step;
use crate::input::Hotkey;
use crate::ui::{rewrite, text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(First, begin_frame)
        .add_systems(Last, end_frame)
        .add_systems(
            Update,
            (
                toggle_meter.run_if(input_just_pressed(Hotkey::FrameTime)),
                show_meter.run_if(on_real_timer(Duration::from_millis(500))),
            )
                .in_set(Step::Screens),
        );
}

const FRAMES_KEPT: usize = 1000;

#[derive(Component, Default)]
struct Meter {
    begun: Option<Instant>,
    /// Each recent frame's whole length, and the main world's part of it.
    frames: VecDeque<(Duration, Duration)>,
}

/// Its last reading goes to the terminal, to be copied from there.
fn toggle_meter(meter: Option<Single<(Entity, &Text), With<Meter>>>, mut commands: Commands) {
    if let Some(&(meter, reading)) = meter.as_deref() {
        writeln!(io::stdout(), "{}", reading.0).ok();
        commands.entity(meter).despawn();
    } else {
        let corner = Node {
            position_type: PositionType::Absolute,
            padding: px(4).all(),
            ..default()
        };
        commands.spawn((
            Meter::default(),
            text("", 15.0, GOOD),
            corner,
            BackgroundColor(GROUND),
            GlobalZIndex(3),
        ));
    }
}

fn begin_frame(mut meter: Single<&mut Meter>) {
    meter.begun = Some(Instant::now());
}

fn end_frame(time: Res<Time<Real>>, mut meter: Single<&mut Meter>) {
    if let Some(begun) = meter.begun {
        meter.frames.truncate(FRAMES_KEPT - 1);
        meter.frames.push_front((time.delta(), begun.elapsed()));
    }
}

fn show_meter(mut meter: Single<(&Meter, &mut Text)>, entities: Query<()>) {
    let (Meter { frames, .. }, text) = &mut *meter;
    let mut work: Vec<_> = frames
        .iter()
        .map(|(_, work)| work.as_secs_f32() * 1000.0)
        .collect();
    work.sort_by(f32::total_cmp);
    let percentile = |percent: usize| work.get(work.len() * percent / 100).copied().unwrap_or(0.0);
    let rate = frames.len() as f32
        / frames
            .iter()
            .map(|(whole, _)| whole.as_secs_f32())
            .sum::<f32>();
    let longest = frames.iter().map(|&(whole, _)| whole).max();
    let longest = longest.unwrap_or_default().as_secs_f32() * 1000.0;
    let (median, worst, count) = (percentile(50), percentile(99), entities.count());
    rewrite(
        text,
        format!(
            "{rate:.0} frames/s, the longest {longest:.0} ms · main world {median:.2} ms, 99% under {worst:.2} ms · {count} entities"
        ),
    );
}
