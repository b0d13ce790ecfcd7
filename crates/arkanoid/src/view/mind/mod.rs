//! Shows each bot's plan: as a drawing, and as a sentence.

mod drawing;
mod facts;
#[cfg(test)]
mod tests;
mod words;

use bevy::prelude::*;
use outside::Sketch;
use physics::{Paddle, Position};
use sim::{Inputs, Outcome, Planned, Player, PlayerKind, Seat};
use stage::{Canvas, Commentary, Speaking, View, Voice};

use super::look::{ArkanoidView, accent};
use crate::bots::Plan;
use crate::rules::{
    Arkanoid, BallState, Boosts, Capsule, Court, Lineup, Mode, OnCourt, Stage, Wall,
};
use drawing::{LEGEND, draw_plan, mark_capsule};
use facts::{Seen, facts, is_fetching};

pub(super) fn draw_minds(
    mut views: Query<(&View, &mut Canvas, &mut Commentary), With<ArkanoidView>>,
    matches: Query<(&Arkanoid, Lineup, Has<Outcome>)>,
    seats: Query<(&Seat, &Player, &OnCourt, &Paddle, &Position, &Boosts)>,
    minds: Query<(Planned<Plan>, Planned<Sketch>, Has<Inputs>)>,
    courts: Query<(&Court, &Wall)>,
    balls: Query<(&OnCourt, &BallState)>,
    capsules: Query<(&Capsule, &Position)>,
) {
    for (view, mut canvas, mut commentary) in &mut views {
        let Ok((rules, lineup, is_over)) = matches.get(view.game) else {
            continue;
        };
        if view.mind {
            commentary.explain(&LEGEND);
        }
        let all = (seats.iter_many(lineup.seats())).zip(minds.iter_many(lineup.seats()));
        for ((&seat, player, &on, paddle, centre, boosts), (plan, sketch, has_inputs)) in all {
            let is_hint = has_inputs && plan.get().is_some();
            let court = courts.get(lineup.court(on));
            let Some((court, wall)) = court.ok().filter(|_| view.mind || is_hint) else {
                continue;
            };
            let plan = plan.get().filter(|_| !is_over);
            let fetched = || {
                (capsules.iter_many(lineup.capsules()))
                    .filter(|(capsule, _)| capsule.toward == seat)
                    .filter(|(_, at)| plan.is_some_and(|plan| is_fetching(plan, at.0)))
            };
            canvas.in_pane(on.index(), |canvas| {
                if let Some(sketch) = sketch.get().filter(|_| !is_over) {
                    sketch.draw(canvas, 1.0);
                }
                plan.inspect(|plan| draw_plan(canvas, plan, paddle, centre.0, wall, accent(seat)));
                fetched().for_each(|(_, at)| mark_capsule(canvas, at.0, centre.y));
            });
            if !(is_hint || player.kind == PlayerKind::Bot) {
                continue;
            }
            let is_duel = rules.mode == Mode::Duel;
            let rival = is_duel.then(|| lineup.seat(seat.rival()));
            let rival = rival.and_then(|rival| seats.get(rival).ok());
            let own_balls = || balls.iter_many(lineup.balls()).filter(|(it, _)| **it == on);
            let seen = Seen {
                paddle,
                boosts,
                rival: rival.map(|(.., centre, _)| centre.x),
                fetched: fetched().next().map(|(capsule, _)| capsule.bonus),
                flying: own_balls().filter(|(_, it)| it.hold.is_none()).count(),
                holds_ball: own_balls().any(|(_, it)| it.hold.is_some_and(|it| it.seat == seat)),
            };
            let speaking = Speaking {
                seat,
                at: canvas.pane(on.index()) + Vec2::Y * centre.y * f32::from(is_duel),
                colour: accent(seat),
                voice: Voice {
                    is_hint,
                    rival: rival.map(|(_, player, ..)| player),
                },
            };
            let plan = plan.filter(|_| court.stage == Stage::Playing);
            let facts = plan.into_iter().flat_map(|plan| facts(plan, &seen));
            commentary.say(&canvas, speaking, facts);
        }
    }
}
