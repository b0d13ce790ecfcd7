//! Shows each bot's plan: as a drawing, and as a sentence.

mod drawing;
mod facts;
#[cfg(test)]
mod tests;
mod words;

use bevy::prelude::*;
use outside::Sketch;
use physics::{Paddle, Position};
use sim::{Inputs, Outcome, Planned, Player, PlayerKind, Seat, Seats};
use stage::{Canvas, Commentary, Speaking, View, Voice};

use super::layout::{PongView, colour_of};
use crate::bots::Plan;
use crate::rules::{ORIGIN, PickUps, Pong, Rally};
use drawing::{LEGEND, draw_plan};
use facts::{Seen, facts};

pub(super) fn draw_minds(
    mut views: Query<(&View, &mut Canvas, &mut Commentary), With<PongView>>,
    matches: Query<(&Pong, &Seats, &Rally, Option<&PickUps>, Has<Outcome>)>,
    seats: Query<(&Seat, &Player, &Paddle, &Position)>,
    minds: Query<(Planned<Plan>, Planned<Sketch>, Has<Inputs>)>,
) {
    for (view, mut canvas, mut commentary) in &mut views {
        let Ok((rules, own, rally, pick_ups, is_over)) = matches.get(view.game) else {
            continue;
        };
        if view.mind {
            commentary.explain(&LEGEND);
        }
        let all = seats.iter_many(own.iter()).zip(minds.iter_many(own.iter()));
        for ((&seat, player, paddle, centre), (plan, sketch, has_inputs)) in all {
            let is_hint = has_inputs && plan.get().is_some();
            if !(view.mind || is_hint) {
                continue;
            }
            let (plan, colour) = (plan.get().filter(|_| !is_over), colour_of(rules, seat));
            canvas.within(ORIGIN, 1.0, |canvas| {
                if let Some(sketch) = sketch.get().filter(|_| !is_over) {
                    sketch.draw(canvas, 1.0);
                }
                plan.inspect(|plan| draw_plan(canvas, plan, paddle, centre.0, colour));
            });
            if !(is_hint || player.kind == PlayerKind::Bot) {
                continue;
            }
            let rival = own.rival_of(seat).and_then(|rival| seats.get(rival).ok());
            let seen = Seen {
                paddle,
                height: centre.y,
                rival: rival.map(|(_, _, paddle, centre)| (paddle, centre.y)),
                pick_ups: pick_ups.map_or(&[], |pick_ups| &pick_ups.lying),
                ball_radius: rules.tuning.ball_radius,
                is_serving: rally.serve.is_some(),
            };
            let speaking = Speaking {
                seat,
                at: rival.map_or(Vec2::ZERO, |_| centre.0),
                colour,
                voice: Voice {
                    is_hint,
                    rival: rival.map(|(_, player, ..)| player),
                },
            };
            let facts = plan.into_iter().flat_map(|plan| facts(plan, &seen));
            commentary.say(&canvas, speaking, facts);
        }
    }
}
