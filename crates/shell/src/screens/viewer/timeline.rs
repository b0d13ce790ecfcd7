//! The viewer's timeline: the highlights of each seat, the time, and seeking with the mouse.

use bevy::prelude::*;
use sim::{Elapsed, Seat, Ticks};
use stage::theme::{self, DIM, LINE, TEXT, clock_text};
use stage::{Align, Canvas, Drawing, FitTo, Label};

use super::{Screening, seek};
use crate::ui::{ACCENT, Menu};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (scrub.run_if(not(any_with_component::<Menu>)), draw)
            .run_if(resource_exists::<Screening>)
            .in_set(Drawing::Views),
    );
}

/// The room at each end for a time.
const MARGIN: f32 = 64.0;

#[derive(Component)]
#[require(Canvas)]
pub(super) struct Timeline;

/// Half the length of the bar.
fn reach(canvas: &Canvas) -> f32 {
    (canvas.size.x / 2.0 - MARGIN).max(1.0)
}

fn scrub(
    screening: Res<Screening>,
    timeline: Single<(&Canvas, &FitTo), With<Timeline>>,
    strips: Query<&Interaction>,
    mut commands: Commands,
) {
    let (canvas, &FitTo(strip)) = *timeline;
    if let Some(pointer) = canvas
        .pointer()
        .filter(|_| strips.get(strip) == Ok(&Interaction::Pressed))
    {
        let to = Ticks::from_seconds(
            screening.reel.length().seconds() * (0.5 + 0.5 * pointer.x / reach(canvas)),
        );
        commands.queue(move |world: &mut World| seek(world, to));
    }
}

fn draw(
    screening: Res<Screening>,
    timeline: Single<(&mut Canvas, &FitTo), With<Timeline>>,
    strips: Query<&ComputedNode>,
    matches: Query<&Elapsed>,
) {
    let (mut canvas, &FitTo(strip)) = timeline.into_inner();
    let (Ok(strip), Ok(&Elapsed(now))) = (strips.get(strip), matches.get(screening.game)) else {
        return;
    };
    canvas.size = (strip.size() * strip.inverse_scale_factor()).max(Vec2::ONE);
    let (reach, length) = (reach(&canvas), screening.reel.length().max(Ticks(1)));
    let place = |at: Ticks| reach * (2.0 * at.seconds() / length.seconds() - 1.0);

    canvas.rect(Rect::new(-reach, -3.0, reach, 3.0), 3.0, LINE);
    canvas.rect(Rect::new(-reach, -3.0, place(now), 3.0), 0.0, DIM);
    for mark in screening.reel.marks() {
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
