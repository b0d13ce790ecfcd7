//! The frame-time display. It is on a canvas, so that a new reading does not stir the interface.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::Duration;

use bevy::input::common_conditions::input_just_pressed;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use stage::theme::{GOOD, GROUND};
use stage::{Align, Canvas, Drawing, FitTo, Label};

use crate::flow::Step;
use crate::input::Hotkey;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(First, begin_frame)
        .add_systems(Last, end_frame)
        .add_systems(
            Update,
            (
                (
                    toggle_meter.run_if(input_just_pressed(Hotkey::FrameTime)),
                    read_meter.run_if(on_real_timer(Duration::from_millis(500))),
                )
                    .in_set(Step::Screens),
                draw_meter.in_set(Drawing::Views),
            ),
        );
}

const FRAMES_KEPT: usize = 1000;
const SIZE: Vec2 = Vec2::new(620.0, 22.0);

#[derive(Component, Default)]
#[require(Canvas, Transform::from_xyz(0.0, 0.0, 10.0))]
struct Meter {
    begun: Option<Instant>,
    /// Each recent frame's whole length, and the main world's part of it.
    frames: VecDeque<(Duration, Duration)>,
    reading: String,
}

/// Its last reading goes to the terminal, to be copied from there.
fn toggle_meter(meter: Option<Single<(Entity, &Meter, &FitTo)>>, mut commands: Commands) {
    if let Some(&(entity, meter, &FitTo(corner))) = meter.as_deref() {
        writeln!(io::stdout(), "{}", meter.reading).ok();
        commands.entity(entity).despawn();
        commands.entity(corner).despawn();
    } else {
        let corner = Node {
            position_type: PositionType::Absolute,
            width: px(SIZE.x),
            height: px(SIZE.y),
            ..default()
        };
        let corner = commands.spawn((corner, Pickable::IGNORE)).id();
        commands.spawn((Meter::default(), FitTo(corner)));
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

fn read_meter(mut meter: Single<&mut Meter>, entities: Query<()>) {
    let milliseconds = |time: Duration| time.as_secs_f32() * 1000.0;
    let (whole, mut work): (Vec<_>, Vec<_>) = meter.frames.iter().copied().unzip();
    work.sort_unstable();
    let [median, worst] = [50, 99]
        .map(|percent| work.get(work.len() * percent / 100).copied())
        .map(|time| time.map_or(0.0, milliseconds));
    let rate = whole.len() as f32 / whole.iter().sum::<Duration>().as_secs_f32().max(1e-3);
    let longest = whole.into_iter().max().map_or(0.0, milliseconds);
    let count = entities.count();
    meter.reading = format!(
        "{rate:.0} frames/s, the longest {longest:.0} ms · main world {median:.2} ms, 99% under {worst:.2} ms · {count} entities"
    );
}

fn draw_meter(mut meter: Single<(&Meter, &mut Canvas)>) {
    let (meter, canvas) = &mut *meter;
    canvas.size = SIZE;
    canvas.rect(Rect::from_center_size(Vec2::ZERO, SIZE), 0.0, GROUND);
    let label = Label::text(&meter.reading, Vec2::X * (4.0 - SIZE.x / 2.0), 14.0);
    canvas.label(label.colour(GOOD).align(Align::Left));
}
