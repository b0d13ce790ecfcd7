//! The systems with which a bot looks, plans and moves.

use bevy::prelude::*;
use physics::{Ball, Flight, KeyRamp, Paddle, PaddleIntent, Position, Velocity};
use serde::{Deserialize, Serialize};
use sim::{
    AddGame, BotDice, BotKind, ByEntity, Delay, Inputs, MembersWith, Phase, Plans, Seat, Seats,
};

use super::plan::Plan;
use super::profile::Profile;
use super::scene::{Scene, Sight};
use crate::rules::{PickUps, Pong, Powers, Rally};

pub(super) fn plugin(app: &mut App) {
    // Only our own bots have one, so no file has any to show.
    Plans::register::<Plan>(app, "pong.plan", |_| false);
    app.register_required_components::<Profile, Eyes>()
        .register_required_components::<Profile, Plan>()
        .register_required_components::<Profile, Fingers>()
        .game::<Pong>()
        .memory::<Eyes>("pong.eyes")
        .memory::<Plan>("pong.plan")
        .memory::<Fingers>("pong.fingers")
        .systems(Phase::Decide, (make_plans, move_paddles).chain());
}

/// What a bot has seen, and has yet to react to.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
struct Eyes(Delay<Sight>);

/// The keys of a bot that plays with them.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
struct Fingers(KeyRamp);

fn make_plans(
    matches: Query<(&Pong, &Seats, &MembersWith<Ball>, &Rally, Option<&PickUps>)>,
    mut bots: Query<(&Profile, &BotKind, &mut Eyes, &mut Plan, &mut BotDice)>,
    paddles: Query<(Entity, &Paddle, &Position, &Powers)>,
    balls: Query<(Entity, &Ball, &Position, &Velocity)>,
    mut stances: Local<ByEntity<Option<(Paddle, Position, Powers)>>>,
    mut flights: Local<ByEntity<Option<Flight>>>,
) {
    (paddles.iter())
        .for_each(|(entity, &paddle, &at, &powers)| stances[entity] = Some((paddle, at, powers)));
    (balls.iter()).for_each(|(entity, ball, at, velocity)| {
        flights[entity] = Some(Flight::of(ball, at, velocity))
    });
    for (rules, seats, in_play, rally, pick_ups) in &matches {
        let sides = [0, 1].map(|index| stances[*seats.get(index)?].as_ref());
        for (seat, &entity) in (0..).map(Seat).zip(seats.iter()) {
            if let Ok((profile, &kind, mut eyes, mut plan, mut dice)) = bots.get_mut(entity)
                && let Some((paddle, centre, powers)) = sides[seat.index()]
                && let Some(flight) = in_play
                    .iter()
                    .filter_map(|&ball| flights[ball])
                    .reduce(|a, b| more_urgent(a, b, paddle, centre.0))
            {
                let rival = sides[seat.rival().index()];
                let sight = Sight {
                    flight,
                    rival: rival.map_or(0.0, |(_, at, _)| at.y),
                    hits: rally.hits,
                };
                let Some(sight) = profile.reaction.delay(&mut eyes.0, sight) else {
                    continue;
                };
                let scene = Scene {
                    rules,
                    profile,
                    kind,
                    sight,
                    lag: profile.reaction.ticks().seconds(),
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
