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
use route::STEP_TICKS;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(outside::plugin)
        .game::<Arkanoid>()
        .memory::<Plan>("arkanoid.plan")
        .memory::<Nerves>("arkanoid.nerves")
        .systems(
            Phase::Decide,
            (watch_balls, make_plans, move_paddles).chain(),
        );
}

/// A goal and a trigger for each tick, on their way to the hand: this is a bot's reaction time.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Nerves(Delay<(f32, bool)>);

/// The balls on a bot's court. It is filled anew each tick, and so is never saved.
#[derive(Component, Default)]
pub(crate) struct Sight {
    /// Those in the air, oldest first.
    flights: Vec<Flight>,
    holds_ball: bool,
}

fn watch_balls(
    matches: Query<(&Arkanoid, &Members)>,
    balls: Query<(&OnCourt, &Rally, &Ball, &Position, &Velocity)>,
    mut sights: Query<&mut Sight>,
) {
    for mut sight in &mut sights {
        sight.flights.clear();
        sight.holds_ball = false;
    }
    for (rules, members) in &matches {
        for (&on, rally, ball, at, velocity) in balls.iter_many(rules.pieces(members)) {
            for &seat in rules.seats_on(members, on) {
                let Ok(mut sight) = sights.get_mut(seat) else {
                    continue;
                };
                match rally.hold {
                    Some(hold) => sight.holds_ball |= members[hold.seat.index()] == seat,
                    None => sight.flights.push(Flight::of(ball, at, velocity)),
                }
            }
        }
    }
}

fn make_plans(
    matches: Query<(&Arkanoid, &Members, &Elapsed)>,
    mut bots: Query<(
        &Profile,
        &Sight,
        &mut Plan,
        &mut BotDice,
        &Seat,
        &Paddle,
        &Position,
        &Boosts,
        &InMatch,
    )>,
    courts: Query<(&Court, &Wall, &Foes)>,
    paddles: Query<(&Paddle, &Position)>,
    capsules: Query<(&Capsule, &Position)>,
) {
    for (profile, sight, mut plan, mut dice, &seat, paddle, centre, boosts, game) in &mut bots {
        let was_meeting = plan.is_meeting;
        if profile.foresight_seconds == 0.0 {
            plan.follow(profile, paddle, centre.0, &sight.flights);
        } else {
            if let Ok((rules, members, &Elapsed(now))) = matches.get(game.0)
                && now.0.is_multiple_of(STEP_TICKS)
                && let Ok((court, wall, foes)) =
                    courts.get(rules.court(members, rules.court_of(seat)))
            {
                let coming: Vec<_> = capsules
                    .iter_many(rules.pieces(members))
                    .filter(|(capsule, _)| capsule.toward == seat)
                    .map(|(capsule, at)| (capsule.bonus, at.0))
                    .collect();
                let rival = (rules.mode == Mode::Duel).then(|| members[seat.rival().index()]);
                let rival = rival.and_then(|rival| paddles.get(rival).ok());
                let scene = Scene {
                    rules,
                    profile,
                    now,
                    court,
                    wall,
                    foes,
                    paddle,
                    centre: centre.0,
                    boosts,
                    rival: rival.map(|(paddle, centre)| (paddle, centre.0)),
                    flights: &sight.flights,
                    capsules: &coming,
                };
                plan.foresee(&scene, &mut dice);
            }
            plan.follow_unforeseen(profile, paddle, centre.0, &sight.flights);
            plan.expect_move(profile, paddle, centre.0);
        }
        if plan.is_meeting != was_meeting {
            plan.draw_errors(profile, &mut dice);
        }
        plan.fire = sight.holds_ball || boosts.has(Bonus::Laser);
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
