//! Draws pick-ups, and what they have given each seat.

use bevy::prelude::*;
use sim::{Seat, Seats, Ticks};
use stage::theme::{BAD, GOLD, GOOD, PANEL, TEXT};
use stage::{Align, Canvas, Label, View};

use super::layout::{HEADER, PongView};
use crate::info::PONG;
use crate::rules::{Gift, HALF_FIELD, ORIGIN, PICK_UP_RADIUS, PickUps, Powers, facing};

impl Gift {
    /// Its name, the mark on its pick-up, and its colour.
    pub(super) fn look(self) -> (&'static str, &'static str, Color) {
        match self {
            Self::Multiball => ("multiball", "×2", TEXT),
            Self::Grow => ("grow", "+", GOOD),
            Self::Shrink => ("shrink", "−", BAD),
            Self::Shield => ("shield", "[]", PONG.accent),
            Self::FastShot => ("fast shot", ">>", GOLD),
        }
    }
}

pub(super) fn draw_powers(
    mut views: Query<(&View, &mut Canvas), With<PongView>>,
    matches: Query<(&Seats, &PickUps)>,
    seats: Query<(&Seat, &Powers)>,
) {
    for (view, mut canvas) in &mut views {
        let Ok((own, pick_ups)) = matches.get(view.game) else {
            continue;
        };
        canvas.within(ORIGIN, 1.0, |canvas| {
            for pick_up in &pick_ups.lying {
                let (name, mark, colour) = pick_up.gift.look();
                canvas.halo(pick_up.at, PICK_UP_RADIUS, 12.0, colour.with_alpha(0.6));
                canvas.circle(pick_up.at, PICK_UP_RADIUS, PANEL);
                canvas.ring(pick_up.at, PICK_UP_RADIUS, 2.5, colour);
                canvas.label(Label::text(mark, pick_up.at, 22.0).colour(colour));
                canvas.label(Label::text(name, pick_up.at - Vec2::Y * 34.0, 14.0).colour(colour));
            }
            for (&seat, powers) in seats.iter_many(own.iter()) {
                let x = -facing(seat).sign() * HALF_FIELD.x;
                if powers.shield {
                    let shield = Rect::new(x - 2.5, -HALF_FIELD.y, x + 2.5, HALF_FIELD.y);
                    canvas.glow(shield, 2.0, 14.0, PONG.accent);
                    canvas.rect(shield, 2.0, PONG.accent);
                }
                let align = if seat.0 == 0 {
                    Align::Left
                } else {
                    Align::Right
                };
                canvas.label(
                    Label::text(list(powers), Vec2::new(x, HEADER - 24.0), 15.0)
                        .colour(GOLD)
                        .align(align),
                );
            }
        });
    }
}

fn list(powers: &Powers) -> String {
    let timed =
        |name, left: Ticks| (left > Ticks(0)).then(|| format!("{name} {}", left.seconds().ceil()));
    let all = [
        timed("grown", powers.grown),
        timed("shrunk", powers.shrunk),
        powers.shield.then(|| "shield".into()),
        powers.fast_shot.then(|| "fast shot".into()),
    ];
    all.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
