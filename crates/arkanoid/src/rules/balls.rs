//! Balls: serving, launching and flying them, and getting one back that is going nowhere.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use physics::{
    Arena, Ball, Flight, InPlay, Paddle, PaddleIntent, Position, Stop, Sweep, TICK_SECONDS,
    Velocity,
};
use serde::{Deserialize, Serialize};
use sim::{ByEntity, Dice, InMatch, Seat, Ticks};

use super::boosts::Boosts;
use super::collision::{Bat, Playfield, Powers, first_target, is_between_lanes, open_air};
use super::counts::{Counts, Trip};
use super::court::{Court, Stage};
use super::foes::Foes;
use super::incidents::{Log, What};
use super::lineup::Lineup;
use super::terms::{Arkanoid, Mode, OnCourt};
use super::wall::{Secrets, Wall};
use crate::levels::Bonus;

/// The offset of a ball that is put back on the paddle.
const RECALL_OFFSET: f32 = 0.3;

/// What a ball has been doing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[require(Trip)]
pub(crate) struct BallState {
    pub hold: Option<Hold>,
    /// The time since it touched a paddle or damaged anything.
    quiet: Ticks,
    /// Whether it has left the field.
    pub out: bool,
}

/// A ball's place on a paddle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hold {
    pub seat: Seat,
    /// From −1 at the left end to 1 at the right.
    pub offset: f32,
    /// Until it launches by itself.
    pub left: Ticks,
}

/// Where a ball lies that is held at `offset` by a paddle whose centre is at `centre`.
pub(crate) fn held_position(paddle: &Paddle, centre: Vec2, offset: f32, radius: f32) -> Vec2 {
    paddle.face(centre)
        + Vec2::new(
            offset * (paddle.half_length - radius),
            (radius + 0.01) * paddle.facing.sign(),
        )
}

/// A new ball on a seat's paddle, a little to one side.
pub(super) fn serve(
    rules: &Arkanoid,
    seat: Seat,
    paddle: &Paddle,
    centre: Vec2,
    dice: &mut Dice,
) -> impl Bundle + use<> {
    let offset = dice.between(0.15, 0.45).copysign(dice.unit() - 0.5);
    let radius = rules.tuning.ball.radius;
    let hold = Some(Hold {
        seat,
        offset,
        left: rules.tuning.waits.serve,
    });
    let place = Position(held_position(paddle, centre, offset, radius));
    (
        Ball::new(radius),
        place,
        rules.court_of(seat),
        BallState { hold, ..default() },
    )
}

pub(super) fn launch_balls(
    matches: Query<(&Arkanoid, Lineup)>,
    mut balls: Query<(&mut BallState, &Position, &mut Velocity, &OnCourt, &InMatch)>,
    seats: Query<(&Paddle, &PaddleIntent, &Boosts)>,
    mut courts: Query<(&mut Court, &mut Log)>,
) {
    balls
        .iter_mut()
        .for_each(|(mut state, position, mut velocity, &on, owner)| {
            if let Some(hold) = &mut state.hold
                && let Ok((rules, lineup)) = matches.get(owner.0)
                && let Ok((paddle, intent, boosts)) = seats.get(lineup.seat(hold.seat))
                && let Ok((mut court, mut log)) = courts.get_mut(lineup.court(on))
            {
                hold.left = hold.left - Ticks(1);
                if intent.fire || hold.left == Ticks(0) {
                    velocity.0 = rules.tuning.send(
                        paddle,
                        hold.offset,
                        boosts.ball_speed(&court, &rules.tuning),
                    );
                    *state = BallState::default();
                    court.launched = true;
                    log.push(What::Launched.at(position.0));
                }
            }
        });
}

/// The parts of a court that a ball, a bolt or help can change.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Terrain {
    pub wall: &'static mut Wall,
    pub secrets: &'static mut Secrets,
    pub foes: &'static mut Foes,
    pub dice: &'static mut Dice,
    pub log: &'static mut Log,
}

impl TerrainItem<'_, '_> {
    /// The court with no paddles on it, as an ordinary ball finds it.
    #[inline]
    pub(super) fn playfield<'a>(&'a mut self, rules: &'a Arkanoid, now: Ticks) -> Playfield<'a> {
        Playfield {
            tuning: &rules.tuning,
            wall: &mut self.wall,
            secrets: Some(&mut self.secrets),
            foes: &mut self.foes,
            powers: Powers::default(),
            open_top: rules.mode == Mode::Duel,
            bats: [None; 2],
            lane: None,
            restless: false,
            now,
            dice: &mut self.dice,
            log: &mut self.log,
        }
    }
}

/// What balls fly through.
#[derive(SystemParam)]
pub(super) struct Courts<'w, 's> {
    seats: Query<
        'w,
        's,
        (
            &'static Seat,
            &'static Paddle,
            &'static Position,
            &'static Velocity,
            &'static Boosts,
        ),
        Without<Ball>,
    >,
    courts: Query<
        'w,
        's,
        (
            Entity,
            &'static Court,
            Terrain,
            &'static InMatch,
            &'static OnCourt,
        ),
    >,
    /// For each match and court: the court, and the height up to which its air is open.
    places: Local<'s, ByEntity<[Option<(Entity, f32)>; 2]>>,
    lineups: Query<'w, 's, Lineup>,
    counts: Query<'w, 's, &'static mut Counts>,
}

impl Arena for Courts<'static, 'static> {
    type Rules = Arkanoid;
    type Ball = (&'static mut BallState, &'static mut Trip, &'static OnCourt);

    fn survey(arena: &mut Courts) {
        arena
            .courts
            .iter()
            .for_each(|(entity, court, seen, owner, on)| {
                let is_playing = court.stage == Stage::Playing;
                arena.places[owner.0][on.index()] =
                    is_playing.then(|| (entity, open_air(seen.wall, seen.foes)));
            });
    }

    #[inline]
    fn fly(
        arena: &mut Courts,
        in_play: &InPlay<Arkanoid>,
        (mut state, mut trip, &on): (Mut<BallState>, Mut<Trip>, &OnCourt),
        flight: &mut Flight,
    ) {
        arena.fly_ball(in_play, &mut state, &mut trip, on, flight);
    }
}

impl Courts<'_, '_> {
    #[inline]
    fn fly_ball(
        &mut self,
        in_play: &InPlay<Arkanoid>,
        state: &mut BallState,
        trip: &mut Trip,
        on: OnCourt,
        flight: &mut Flight,
    ) -> Option<()> {
        let rules = in_play.rules;
        let waits = &rules.tuning.waits;
        if let (None, Some((place, open_air))) =
            (state.hold, self.places[in_play.entity][on.index()])
        {
            state.quiet = state.quiet + Ticks(1);
            let is_clear = |sweep: &Sweep| {
                let top = sweep.from.y + sweep.velocity.y.abs() * sweep.seconds + sweep.radius;
                let misses = |seen: TerrainReadOnlyItem| {
                    first_target(seen.wall, Some(seen.secrets), seen.foes, sweep).is_none()
                };
                is_between_lanes(&rules.tuning, sweep)
                    && (top < open_air || self.courts.get(place).is_ok_and(|it| misses(it.2)))
            };
            if state.quiet < waits.recall && flight.coast(is_clear) {
                return Some(());
            }
            let (_, court, mut terrain, ..) = self.courts.get_mut(place).ok()?;
            let mut field = terrain.playfield(rules, in_play.now);
            let lineup = self.lineups.get(in_play.entity).ok()?;
            for (index, &entity) in lineup.seats_on(on).iter().enumerate() {
                let (&seat, paddle, position, velocity, boosts) = self.seats.get(entity).ok()?;
                field.powers = boosts.powers();
                field.bats[index] = boosts.is_solid(paddle).then(|| Bat {
                    seat,
                    paddle: *paddle,
                    start: Paddle::start_of_tick(position, velocity),
                    velocity: velocity.0,
                    ball_speed: boosts.ball_speed(court, &rules.tuning),
                    sticky: boosts.has(Bonus::Catch),
                });
            }
            field.restless = state.quiet > waits.nudge;
            let earlier = field.log.len();
            let stop = flight.fly(TICK_SECONDS, &mut field);

            for incident in &field.log[earlier..] {
                let seat = match incident.what {
                    What::Returned(seat) | What::Caught(seat, _) => seat,
                    _ => rules.attacker(on, incident.at),
                };
                if let Ok(mut counts) = self.counts.get_mut(lineup.seat(seat)) {
                    counts.follow(trip, incident, flight);
                }
                match incident.what {
                    What::Out(_) => state.out = true,
                    What::Caught(seat, offset) => {
                        state.hold = Some(Hold {
                            seat,
                            offset,
                            left: waits.catch,
                        })
                    }
                    what if what.is_damage() || matches!(what, What::Returned(_)) => {
                        state.quiet = Ticks(0)
                    }
                    _ => {}
                }
            }
            if stop == Stop::Wedged || state.quiet >= waits.recall {
                let seat = rules.attacker(on, flight.position);
                state.hold = Some(Hold {
                    seat,
                    offset: RECALL_OFFSET.copysign(flight.position.x),
                    left: waits.catch,
                });
            }
        }
        if let Some(hold) = state.hold {
            let lineup = self.lineups.get(in_play.entity).ok()?;
            let (_, paddle, centre, ..) = self.seats.get(lineup.seat(hold.seat)).ok()?;
            flight.position = held_position(paddle, centre.0, hold.offset, flight.ball.radius);
            flight.velocity = Vec2::ZERO;
        }
        Some(())
    }
}
