//! The bots. Each tick one looks, plans from what it saw a moment ago, and moves its hand.

mod attack;
mod forecast;
mod outside;
mod plan;
mod profile;

use bevy::prelude::*;
use physics::{Ball, Delay, Flight, Keys, Paddle, PaddleIntent, Position, Velocity};
use serde::{Deserialize, Serialize};
use sim::{AddGame, BotDice, Inputs, Members, Phase, Seat, Ticks};

pub(crate) use plan::{Plan, Stance};
pub(crate) use profile::Profile;

use crate::rules::{PickUps, Pong, Powers, Rally};
use plan::Scene;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(outside::plugin)
        .game::<Pong>()
        .memory::<Eyes>("pong.eyes")
        .memory::<Plan>("pong.plan")
        .memory::<Fingers>("pong.fingers")
        .systems(Phase::Decide, (make_plans, move_paddles).chain());
}

/// What a bot has seen, and has yet to react to.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Eyes(Delay<Sight>);

/// The match at one tick, as far as it takes a bot time to notice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Sight {
    /// The ball that matters most.
    flight: Flight,
    /// The other paddle's height.
    rival: f32,
    hits: u32,
}

/// The keys of a bot that plays with them.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fingers(Keys);

fn make_plans(
    matches: Query<(&Pong, &Members, &Rally, Option<&PickUps>)>,
    mut bots: Query<(&Profile, &mut Eyes, &mut Plan, &mut BotDice)>,
    paddles: Query<(&Paddle, &Position, &Powers)>,
    balls: Query<(&Ball, &Position, &Velocity)>,
    mut flights: Local<Vec<Flight>>,
) {
    for (rules, members, rally, pick_ups) in &matches {
        let (seats, in_play) = members.split_at(rules.paddles.len());
        let sides = [0, 1].map(|index| paddles.get(*seats.get(index)?).ok());
        // It only saves allocating: nothing is carried from one match to the next.
        flights.clear();
        for (ball, at, velocity) in in_play.iter().filter_map(|&ball| balls.get(ball).ok()) {
            flights.push(Flight::of(ball, at, velocity));
        }
        for (seat, &entity) in (0..).map(Seat).zip(seats) {
            if let Ok((profile, mut eyes, mut plan, mut dice)) = bots.get_mut(entity)
                && let Some((paddle, centre, powers)) = sides[seat.index()]
                && let Some(flight) = flights
                    .iter()
                    .copied()
                    .reduce(|a, b| more_urgent(a, b, paddle, centre.0))
            {
                let rival = sides[seat.rival().index()];
                let sight = Sight {
                    flight,
                    rival: rival.map_or(0.0, |(_, at, _)| at.y),
                    hits: rally.hits,
                };
                let reaction = Ticks::from_seconds(profile.reaction_ms / 1000.0);
                let Some(sight) = eyes.0.pass(sight, reaction.0 as usize) else {
                    continue;
                };
                let scene = Scene {
                    rules,
                    profile,
                    sight,
                    lag: reaction.seconds(),
                    paddle,
                    centre: centre.0,
                    powers,
                    rival: rival.map(|(paddle, at, _)| (paddle, at.with_y(sight.rival))),
                    pick_ups: pick_ups.map_or(&[], |pick_ups| &pick_ups.lying),
                };
                plan.update(&scene, &mut dice);
            }
        }
    }
}

/// The ball that will be at the paddle first, counting the way there and back for one that leaves.
fn more_urgent(a: Flight, b: Flight, paddle: &Paddle, centre: Vec2) -> Flight {
    let seconds = |flight: &Flight| {
        let ahead = (flight.position.x - centre.x) * paddle.facing.sign();
        let way = if flight.velocity.x * paddle.facing.sign() < 0.0 {
            ahead
        } else {
            4.0 * centre.x.abs() - ahead
        };
        if way < 0.0 {
            f32::INFINITY
        } else {
            way / flight.velocity.x.abs()
        }
    };
    if seconds(&b) < seconds(&a) { b } else { a }
}

fn move_paddles(
    mut bots: Query<
        (
            &Profile,
            &Plan,
            &mut Fingers,
            &Paddle,
            &Position,
            &mut PaddleIntent,
        ),
        Without<Inputs>,
    >,
) {
    for (profile, plan, mut fingers, paddle, centre, mut intent) in &mut bots {
        *intent = profile.hand().follow(centre.y, plan.goal);
        if profile.keys {
            let push = intent
                .target
                .map_or(0.0, |_| (plan.goal - centre.y).signum());
            *intent = fingers
                .0
                .press(push, paddle, centre.y)
                .map(PaddleIntent::toward)
                .unwrap_or_default();
        }
    }
}
