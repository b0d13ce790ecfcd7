//! The viewer's timeline: the chances, the highlights, the time, and seeking by a click or a drag.

use bevy::prelude::*;
use bevy::ui_widgets::{Slider, SliderValue, TrackClick, ValueChange, observe};
use sim::{Elapsed, Seat, Ticks};
use stage::theme::{DIM, GOLD, LINE, PANEL, TEXT, clock_text};
use stage::{Align, Canvas, Drawing, FitTo, Label};

use super::screening::{Screening, seek};
use crate::flow::Screen;
use crate::widgets::{rest, seat_colour};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        draw.run_if(resource_exists::<Screening>)
            .in_set(Drawing::Views),
    );
}

/// The room at each end for a time.
const MARGIN: f32 = 56.0;
/// Half the height of the graph.
const SWING: f32 = 20.0;
const PIXELS_A_POINT: f32 = 4.0;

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
        height: px(56),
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

    let accent = screening.seekable.recording().game().accent;
    canvas.rect(Rect::new(-reach, -SWING, reach, SWING), 0.0, PANEL);
    draw_chances(&mut canvas, reach, &screening.chances);
    canvas.rect(Rect::new(-reach, -1.0, reach, 1.0), 0.0, LINE);
    canvas.rect(Rect::new(-reach, -1.0, place(now), 1.0), 0.0, DIM);
    let is_crowd = screening.chances.len() > 2;
    for mark in screening.seekable.marks().iter().filter(|_| !is_crowd) {
        let side = if mark.seat == Seat(0) { SWING } else { -SWING };
        let (x, colour) = (place(mark.at), seat_colour(mark.seat.index(), accent));
        canvas.gradient(
            Rect::new(x - 1.0, side, x + 1.0, side * 1.25),
            colour,
            colour,
        );
    }
    for highlight in &screening.highlights {
        canvas.circle(Vec2::X * place(highlight.at), 5.0, GOLD);
    }
    canvas.rect(
        Rect::new(
            place(now) - 2.0,
            -SWING - 6.0,
            place(now) + 2.0,
            SWING + 6.0,
        ),
        2.0,
        TEXT,
    );
    canvas.label(
        Label::text(clock_text(now.seconds()), Vec2::X * -(reach + 10.0), 17.0).align(Align::Right),
    );
    canvas.label(
        Label::text(clock_text(length.seconds()), Vec2::X * (reach + 10.0), 17.0)
            .colour(DIM)
            .align(Align::Left),
    );
}

/// Between two seats it is one line, filled with the colour of whoever is ahead: up for the first.
fn draw_chances(canvas: &mut Canvas, reach: f32, lines: &[(Vec<f32>, Color)]) {
    let points = |line: &[f32]| -> Vec<Vec2> {
        let count = line
            .len()
            .min((2.0 * reach / PIXELS_A_POINT) as usize)
            .max(2);
        let point = |index: usize| {
            let along = index as f32 / (count - 1) as f32;
            let chance = line[(along * (line.len() - 1) as f32).round() as usize];
            (Vec2::new(along, chance) * 2.0 - 1.0) * Vec2::new(reach, SWING)
        };
        (0..count).map(point).collect()
    };
    if let [(line, above), (_, below)] = lines {
        let [above, below] = [above, below].map(|it| Color::from(it.with_alpha(0.5).to_linear()));
        for pair in points(line).windows(2) {
            let colour = if pair[0].y > 0.0 { above } else { below };
            canvas.gradient(
                Rect::from_corners(pair[0], pair[1].with_y(0.0)),
                colour,
                colour,
            );
        }
    } else {
        for (line, colour) in lines.iter().rev() {
            canvas.path(points(line), 1.5, *colour);
        }
    }
}
