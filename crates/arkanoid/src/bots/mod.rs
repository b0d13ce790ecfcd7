//! The bots. Each tick one decides where its paddle should be, and its hand hears of it late.

mod forecast;
mod outside;
mod plan;
mod profile;
mod route;
mod shots;
mod wants;

use bevy::prelude::*;
use physics::{Ball, Delay, Flight, Hand, Paddle, PaddleIntent, Position, Velocity};
use serde::{Deserialize, Serialize};
use sim::{AddGame, BotDice, Elapsed, InMatch, Inputs, Members, Phase, Seat, Ticks};

pub(crate) use plan::Plan;
pub(crate) use profile::Profile;

use crate::levels::Bonus;
use crate::rules::{Arkanoid, Boosts, Capsule, Court, Foes, Mode, OnCourt, Rally, Wall};
use plan::Scene;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(outside::plugin)
        .game::<Arkanoid>()
        .memory::<Plan>("arkanoid.plan")
        .memory::<Nerves>("arkanoid.nerves")
        .systems(Phase::Decide, (make_plans, move_paddles).chain());
}

/// A goal and a trigger for each tick, on their way to the hand: this is a bot's reaction time.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Nerves(Delay<(f32, bool)>);

fn make_plans(
    matches: Query<(&Arkanoid, &Members, &Elapsed)>,
    mut bots: Query<(
        &Profile,
        &mut Plan,
        &mut BotDice,
        &Seat,
        &Paddle,
        &Position,
        &Boosts,
        &OnCourt,
        &InMatch,
    )>,
    courts: Query<(&Court, &Wall, &Foes)>,
    paddles: Query<(&Paddle, &Position)>,
    balls: Query<(&Ball, &Position, &Velocity, &Rally, &OnCourt)>,
    capsules: Query<(&Capsule, &Position)>,
    mut seen: Local<(Vec<Flight>, Vec<(Bonus, Vec2)>)>,
) {
    for (profile, mut plan, mut dice, &seat, paddle, centre, boosts, &on, game) in &mut bots {
        let Ok((rules, members, now)) = matches.get(game.0) else {
            continue;
        };
        let Ok((court, wall, foes)) = courts.get(rules.court(members, on)) else {
            continue;
        };
        // These two only save allocating: nothing is carried from one bot to the next.
        let (flights, falling) = &mut *seen;
        flights.clear();
        falling.clear();
        let mut holds_ball = false;
        for &piece in rules.pieces(members) {
            match balls.get(piece) {
                Ok((.., ball_on)) if *ball_on != on => {}
                Ok((
                    _,
                    _,
                    _,
                    Rally {
                        hold: Some(hold), ..
                    },
                    _,
                )) => holds_ball |= hold.seat == seat,
                Ok((ball, at, velocity, ..)) => flights.push(Flight::of(ball, at, velocity)),
                Err(_) => falling.extend(
                    capsules
                        .get(piece)
                        .ok()
                        .filter(|(it, _)| it.toward == seat)
                        .map(|(it, at)| (it.bonus, at.0)),
                ),
            }
        }
        let rival = (rules.mode == Mode::Duel)
            .then(|| paddles.get(members[seat.rival().index()]).ok())
            .flatten();
        let scene = Scene {
            rules,
            profile,
            now: now.0,
            court,
            wall,
            foes,
            paddle,
            centre: centre.0,
            boosts,
            rival: rival.map(|(paddle, centre)| (paddle, centre.0)),
            flights,
            capsules: falling,
        };
        plan.update(&scene, &mut dice);
        plan.fire = holds_ball || boosts.has(Bonus::Laser);
    }
}

fn move_paddles(
    mut bots: Query<(&Profile, &Plan, &mut Nerves, &Position, &mut PaddleIntent), Without<Inputs>>,
) {
    for (profile, plan, mut nerves, centre, mut intent) in &mut bots {
        if let Some((goal, fire)) = nerves
            .0
            .pass((plan.goal, plan.fire), profile.reaction().0 as usize)
        {
            *intent = PaddleIntent {
                fire,
                ..profile.hand().follow(centre.x, goal)
            };
        }
    }
}

impl Profile {
    #[inline]
    fn reaction(&self) -> Ticks {
        Ticks::from_seconds(self.reaction_ms / 1000.0)
    }

    #[inline]
    fn hand(&self) -> Hand {
        Hand {
            speed: self.speed,
            dead_zone: self.dead_zone,
        }
    }
}
