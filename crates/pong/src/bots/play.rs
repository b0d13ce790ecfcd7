//! The systems with which a bot looks, plans and moves.

use bevy::prelude::*;
use physics::{Ball, Flight, KeyRamp, Paddle, PaddleIntent, Position, Velocity};
use serde::{Deserialize, Serialize};
use sim::{
    AddGame, BotDice, BotKind, ByEntity, Delay, InMatch, Inputs, MembersWith, Phase, Plans, Seat,
    Seats,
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
    matches: Query<(
        Entity,
        (&Pong, &Seats, &MembersWith<Ball>, &Rally, Option<&PickUps>),
    )>,
    mut bots: Query<(
        (&Profile, &BotKind, &mut Eyes, &mut Plan, &mut BotDice),
        (&Seat, &InMatch, &Paddle, &Position, &Powers),
    )>,
    paddles: Query<(Entity, &Paddle, &Position)>,
    balls: Query<(Entity, &Ball, &Position, &Velocity)>,
    mut places: Local<ByEntity<usize>>,
) {
    let matches = list(matches.iter(), &mut places);
    let paddles = list(
        paddles.iter().map(|(it, paddle, at)| (it, (paddle, at.0))),
        &mut places,
    );
    let flights = balls
        .iter()
        .map(|(it, ball, at, velocity)| (it, Flight::of(ball, at, velocity)));
    let flights = list(flights, &mut places);
    bots.iter_mut().for_each(
        |(mind, (&seat, owner, paddle, &Position(centre), powers))| {
            let (profile, &kind, mut eyes, mut plan, mut dice) = mind;
            let Some(&(rules, seats, in_play, rally, pick_ups)) = matches.get(places[owner.0])
            else {
                return;
            };
            let in_play = in_play.iter().filter_map(|&ball| flights.get(places[ball]));
            let Some(&flight) = in_play.reduce(|a, b| more_urgent(a, b, paddle, centre)) else {
                return;
            };
            let rival = seats
                .rival_of(seat)
                .and_then(|rival| paddles.get(places[rival]));
            let now = Sight {
                flight,
                rival: rival.map_or(0.0, |(_, at)| at.y),
                hits: rally.hits,
            };
            // By reference where it can be, since copying what was just written stalls a processor.
            let earlier;
            let (sight, lag) = if profile.reaction.0 == 0.0 {
                (&now, 0.0)
            } else {
                earlier = profile.reaction.delay(&mut eyes.0, now);
                let Some(sight) = &earlier else { return };
                (sight, profile.reaction.ticks().seconds())
            };
            let scene = Scene {
                rules,
                profile,
                kind,
                sight,
                lag,
                paddle,
                centre,
                powers,
                rival: rival.map(|&(paddle, at)| (paddle, at.with_y(sight.rival))),
                pick_ups: pick_ups.map_or(&[], |pick_ups| &pick_ups.lying),
            };
            plan.update(&scene, &mut dice);
        },
    );
}

/// Lists what some entities have, and notes each one's place. Unlike a `ByEntity`, it can borrow.
#[inline]
fn list<T>(all: impl Iterator<Item = (Entity, T)>, places: &mut ByEntity<usize>) -> Vec<T> {
    let mut listed = Vec::with_capacity(all.size_hint().0);
    all.for_each(|(entity, item)| {
        places[entity] = listed.len();
        listed.push(item);
    });
    listed
}

/// The ball that will be at the paddle first, counting the way there and back for one that leaves.
fn more_urgent<'a>(a: &'a Flight, b: &'a Flight, paddle: &Paddle, centre: Vec2) -> &'a Flight {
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
    if seconds(b) < seconds(a) { b } else { a }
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
    bots.iter_mut()
        .for_each(|(profile, plan, mut fingers, paddle, centre, mut intent)| {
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
        });
}
