//! Shows each bot's plan: as a drawing, and as a sentence.

mod drawing;
mod effort;
mod facts;
#[cfg(test)]
mod tests;
mod words;

use bevy::prelude::*;
use outside::Sketch;
use sim::{Inputs, Outcome, Planned, Player, PlayerKind, Seat, Seats};
use stage::{Canvas, Commentary, Speaking, View, Voice};

use super::feel::TetrisView;
use super::layout::{CELL, WELL, accent, on_side};
use crate::bots::{Aim, Plan};
use crate::rules::{Garbage, Matrix, PieceState, Queue, Totals};
use drawing::{LEGEND, draw_choice, draw_options, draw_sequel};
use effort::Efforts;
use facts::{Seen, facts};

pub(super) fn draw_minds(
    mut views: Query<(&View, &mut Canvas, &mut Commentary), With<TetrisView>>,
    matches: Query<(&Seats, Has<Outcome>)>,
    sides: Query<(
        &Seat,
        &Player,
        &Matrix,
        &PieceState,
        &Queue,
        &Garbage,
        &Totals,
    )>,
    minds: Query<(Planned<Aim>, Planned<Plan>, Planned<Sketch>, Has<Inputs>)>,
    mut efforts: Local<Efforts>,
) {
    efforts.begin_frame();
    for (view, mut canvas, mut commentary) in &mut views {
        let Ok((seats, is_over)) = matches.get(view.game) else {
            continue;
        };
        if view.mind {
            commentary.explain(&LEGEND);
        }
        for (side, mind) in sides
            .iter_many(seats.iter())
            .zip(minds.iter_many(seats.iter()))
        {
            let (&seat, player, matrix, piece_state, queue, garbage, totals) = side;
            let (aim, plan, sketch, has_inputs) = mind;
            let is_hint = has_inputs && plan.get().is_some();
            let (plan, board) = (plan.get().filter(|_| !is_over), matrix.board());
            let target = aim.get().and_then(|aim| aim.0).filter(|_| !is_over);
            // A target outlasts the locking of its piece by a tick.
            let chosen = (target.map(|it| it.placement)).filter(|it| board.fits(it.location));
            // A replay's bots are seen to steer only while their minds are on show.
            let is_shown = view.mind || is_hint;
            on_side(&mut canvas, seat, |canvas| {
                if let Some((plan, chosen)) = plan.zip(chosen).filter(|_| is_shown) {
                    draw_options(canvas, plan, chosen);
                    draw_sequel(canvas, *board, chosen, &plan.sequel);
                }
                if let Some(chosen) = chosen.filter(|_| is_shown || aim.is_live()) {
                    draw_choice(canvas, chosen);
                }
                if !(is_hint || (view.mind && player.kind != PlayerKind::Human)) {
                    return;
                }
                if let Some(sketch) = sketch.get().filter(|_| !is_over) {
                    canvas.within(WELL.min, 1.0, |canvas| sketch.draw(canvas, CELL));
                }
                if let Some(plan) = plan.filter(|_| !is_hint) {
                    efforts.write(canvas, plan);
                }
                let seen = piece_state.falling().map(|falling| Seen {
                    board,
                    garbage_rows: matrix.garbage_rows(),
                    falling: falling.placement.location.piece,
                    previews: &queue.previews,
                    held: queue.held,
                    streak: totals.streak,
                    coming: garbage.lines(),
                });
                let speaking = Speaking {
                    seat,
                    at: Vec2::ZERO,
                    colour: accent(seat),
                    voice: Voice {
                        is_hint,
                        rival: None,
                    },
                };
                let facts = plan
                    .zip(seen)
                    .map(|(plan, seen)| facts(plan, chosen, &seen));
                commentary.say(canvas, speaking, facts.into_iter().flatten());
            });
        }
    }
}
