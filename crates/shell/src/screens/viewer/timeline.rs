//! The viewer's timeline: the highlights of each seat, the time, and seeking by a click or a drag.

use bevy::prelude::*;
use bevy::ui_widgets::{Slider, SliderValue, TrackClick, ValueChange, observe};
use sim::{Elapsed, Seat, Ticks};
use stage::theme::{self, DIM, LINE, TEXT, clock_text};
use stage::{Align, Canvas, Drawing, FitTo, Label};

use super::screening::{Screening, seek};
use crate::flow::Screen;
use crate::widgets::{ACCENT, rest};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        draw.run_if(resource_exists::<Screening>)
            .in_set(Drawing::Views),
    );
}

/// The room at each end for a time.
const MARGIN: f32 = 64.0;

#[derive(Component)]
#[require(Canvas)]
struct Timeline;

/// Half the length of the bar.
fn reach(canvas: &Canvas) -> f32 {
    (canvas.size.x / 2.0 - MARGIN).max(1.0)
}

pub(super) fn spawn_timeline(commands: &mut Commands, page: Entity) {
    let strip = Node {
        width: percent(100),
        height: px(44),
        padding: UiRect::horizontal(px(MARGIN)),
        ..default()
    };
    let slider = Slider {
        track_click: TrackClick::Snap,
        ..default()
    };
    let strip = commands
        .spawn((
            strip,
            ChildOf(page),
            children![(rest(), slider, observe(scrub))],
        ))
        .id();
    commands.spawn((Timeline, FitTo(strip), DespawnOnExit(Screen::Viewer)));
}

fn scrub(to: On<ValueChange<f32>>, screening: Res<Screening>, mut commands: Commands) {
    commands.entity(to.source).insert(SliderValue(to.value));
    commands.queue(seek(Ticks::from_seconds(
        screening.seekable.length().seconds() * to.value,
    )));
}

fn draw(
    screening: Res<Screening>,
    timeline: Single<(&mut Canvas, &FitTo), With<Timeline>>,
    strips: Query<&ComputedNode>,
    matches: Query<&Elapsed>,
) {
    let (mut canvas, &FitTo(strip)) = timeline.into_inner();
    let (Ok(strip), Ok(&Elapsed(now))) = (strips.get(strip), matches.get(screening.match_id))
    else {
        return;
    };
    canvas.size = (strip.size() * strip.inverse_scale_factor()).max(Vec2::ONE);
    let (reach, length) = (reach(&canvas), screening.seekable.length().max(Ticks(1)));
    let place = |at: Ticks| reach * (2.0 * at.seconds() / length.seconds() - 1.0);

    canvas.rect(Rect::new(-reach, -3.0, reach, 3.0), 3.0, LINE);
    canvas.rect(Rect::new(-reach, -3.0, place(now), 3.0), 0.0, DIM);
    for mark in screening.seekable.marks() {
        let (side, colour) = if mark.seat == Seat(0) {
            (1.0, ACCENT)
        } else {
            (-1.0, theme::RIVAL)
        };
        canvas.line(
            Vec2::new(place(mark.at), side * 6.0),
            Vec2::new(place(mark.at), side * 16.0),
            2.0,
            colour,
        );
    }
    canvas.circle(Vec2::X * place(now), 8.0, TEXT);
    canvas.label(
        Label::text(clock_text(now.seconds()), Vec2::X * -(reach + 16.0), 17.0).align(Align::Right),
    );
    canvas.label(
        Label::text(clock_text(length.seconds()), Vec2::X * (reach + 16.0), 17.0)
            .colour(DIM)
            .align(Align::Left),
    );
}
