//! Follows each ball to its paddle, and has a verdict made when it gets there.

use bevy::prelude::*;
use physics::{Ball, Chase, Facing, Flight, Paddle, Position, Velocity};
use sim::{Elapsed, Grading, Happened, Move, Seat, Ticks, Verdict};

use super::harm::{blame_capsule, verdict_of_burn, verdict_of_capsule, verdict_of_passing};
use super::returns::verdict_of_return;
use super::sides::{Sides, foresee};
use crate::bots::Scene;
use crate::levels::Bonus;
use crate::rules::{Arkanoid, Capsule, Incident, Lineup, Mode, OnCourt, What};

/// A ball that is further off than this is not coming yet.
const HORIZON_SECONDS: f32 = 4.0;
/// A ball that is not returned within so long of when it is due has been missed.
const LEEWAY: Ticks = Ticks(12);
/// The most that a miss costs in a race, where it takes only a few seconds, or when two balls come at once.
const MISTAKE: f32 = 0.14;

/// The balls that are on their way.
#[derive(Component, Default)]
pub(super) struct Chases {
    open: Vec<Followed>,
    /// Those that have got past a paddle. In a duel one may be a while in the fort.
    missed: Vec<Followed>,
    /// When each seat last returned one.
    touched: [Ticks; 2],
}

struct Followed {
    ball: Entity,
    /// Where it was last seen.
    place: Vec2,
    /// As it was when the chase was foreseen. A side wall changes nothing of it.
    speeds: Vec2,
    chase: Chase,
    /// The paddle and its centre, when the ball was last in front of it.
    paddle: (Paddle, Vec2),
    /// The last capsule that the paddle caught meanwhile, and where.
    detour: Option<(Bonus, Vec2)>,
}

pub(super) fn grade_balls(
    matches: Query<(
        Entity,
        &Arkanoid,
        Lineup,
        &Elapsed,
        &mut Grading,
        &mut Chases,
    )>,
    balls: Query<(&Ball, &Position, &Velocity, &OnCourt)>,
    capsules: Query<(&Capsule, &Position)>,
    sides: Sides,
    mut happened: MessageReader<Happened<Incident>>,
) {
    let happened: Vec<_> = happened.read().collect();
    let flight_of = |ball| {
        balls
            .get(ball)
            .ok()
            .map(|(ball, at, velocity, _)| Flight::of(ball, at, velocity))
    };
    for (match_id, rules, lineup, &Elapsed(now), mut grading, chases) in matches {
        let chases = chases.into_inner();
        for followed in chases.open.iter_mut().filter(|it| now <= it.chase.due) {
            let scene = sides.scene(match_id, followed.chase.seat);
            followed.paddle = scene.map_or(followed.paddle, |it| (*it.paddle, it.centre));
        }
        let events = || {
            happened
                .iter()
                .filter(|it| (it.match_id, it.tick) == (match_id, now))
        };
        for event in events() {
            let seat = match event.incident.what {
                What::Returned(seat) | What::Caught(seat, _) | What::Touched(seat, _) => seat,
                What::Out(Facing::Down) => Seat(1),
                What::Out(_) | What::Burned => Seat(event.place.0),
                _ => continue,
            };
            let Some(scene) = sides.scene(match_id, seat) else {
                continue;
            };
            let judged = match event.incident.what {
                What::Burned => Some(verdict_of_burn(&scene, seat)),
                What::Touched(_, bonus) => {
                    let own = || chases.open.iter().filter(|it| it.chase.seat == seat);
                    let judged = verdict_of_capsule(&scene, seat, bonus, own().map(|it| &it.chase));
                    for followed in chases.open.iter_mut().filter(|it| it.chase.seat == seat) {
                        followed.detour = Some((bonus, event.incident.at));
                    }
                    judged
                }
                What::Out(_) => {
                    let was_last =
                        events().any(|it| it.incident.what == What::Lost(seat, rules.mode));
                    let lost = chases.lose(seat, event.incident.at, now);
                    lost.filter(|_| was_last)
                        .map(|lost| (lost.chase.from, chases.verdict_of_loss(&lost, &scene)))
                }
                _ => chases
                    .close(seat, now + LEEWAY)
                    .map(|Followed { ball, chase, .. }| {
                        chases.note_touch(seat, now, scene.centre.x);
                        (
                            chase.from,
                            verdict_of_return(&scene, &chase, flight_of(ball)),
                        )
                    }),
            };
            grading.extend(judged.map(|(from, verdict)| Move::judged(seat, [from, now], verdict)));
        }

        for (
            &Capsule {
                bonus,
                toward: seat,
                ..
            },
            place,
        ) in capsules.iter_many(lineup.capsules())
        {
            let step = rules.tuning.capsules.fall_speed * Ticks(1).seconds();
            if let Some(scene) = sides.scene(match_id, seat)
                && (0.0..step).contains(&((scene.centre.y - place.y) * scene.paddle.facing.sign()))
            {
                let own = chases
                    .open
                    .iter()
                    .map(|it| &it.chase)
                    .filter(|it| it.seat == seat);
                let judged = verdict_of_passing(
                    &scene,
                    (seat, chases.touched[seat.index()]),
                    (bonus, place.0),
                    own,
                );
                grading
                    .extend(judged.map(|(from, verdict)| Move::judged(seat, [from, now], verdict)));
            }
        }

        let bound_for = |ball| {
            let (_, _, velocity, &OnCourt(court)) = balls.get(ball).ok()?;
            let is_rising = velocity.y > 0.0 && rules.mode == Mode::Duel;
            (velocity.y < 0.0 || is_rising).then_some(Seat(court + u8::from(is_rising)))
        };
        let is_over = |it: &mut Followed| {
            it.chase.due + LEEWAY < now || bound_for(it.ball) != Some(it.chase.seat)
        };
        let over = chases.open.extract_if(.., is_over);
        chases.missed.extend(over.filter(|it| it.chase.due < now));
        chases.missed.retain(|it| balls.contains(it.ball));
        for followed in chases.open.iter_mut().chain(&mut chases.missed) {
            followed.place = flight_of(followed.ball).map_or(followed.place, |it| it.position);
        }
        for &ball in lineup.balls() {
            let (Some(seat), Some(flight)) = (bound_for(ball), flight_of(ball)) else {
                continue;
            };
            let (known, speeds) = (
                chases.open.iter().position(|it| it.ball == ball),
                flight.velocity.abs(),
            );
            if known.is_none_or(|index| chases.open[index].speeds.distance(speeds) > 1.0)
                && let Some(scene) = sides.scene(match_id, seat)
                && (flight.position.y - scene.paddle.face(scene.centre).y)
                    * scene.paddle.facing.sign()
                    > flight.ball.radius
                && let forecast = foresee(&scene, flight, HORIZON_SECONDS)
                && let Some(seconds) = forecast.arrival()
            {
                let chase = Chase {
                    seat,
                    from: Chase::run_up(now, chases.touched[seat.index()]),
                    since: now,
                    stood: scene.centre.x,
                    due: now + Ticks::from_seconds(seconds),
                    arrival: forecast.flight,
                    path: forecast.path().collect(),
                };
                let paddle = (*scene.paddle, scene.centre);
                chases.open.retain(|it| it.ball != ball);
                chases.missed.retain(|it| it.ball != ball);
                chases.open.push(Followed {
                    ball,
                    place: flight.position,
                    speeds,
                    chase,
                    paddle,
                    detour: None,
                });
            }
        }
    }
}

/// Whether two balls come to one paddle too soon after each other for it to return both.
fn clash(one: &Chase, other: &Chase, paddle: &Paddle) -> bool {
    let afterwards = Chase {
        since: one.due,
        ..other.clone()
    };
    one.seat == other.seat && afterwards.ease(paddle, one.place(paddle)) < 0.5
}

impl Chases {
    /// Takes the seat's ball that was due first, if that is no later than `by`.
    fn close(&mut self, seat: Seat, by: Ticks) -> Option<Followed> {
        let own = (0..self.open.len()).filter(|&index| self.open[index].chase.seat == seat);
        let first = own.min_by_key(|&index| self.open[index].chase.due)?;
        (self.open[first].chase.due <= by).then(|| self.open.remove(first))
    }

    /// Takes the ball that has gone out `at` a place, if it was due at the seat's paddle.
    fn lose(&mut self, seat: Seat, at: Vec2, now: Ticks) -> Option<Followed> {
        let all = self.open.iter().chain(&self.missed);
        let gap = |it: &Followed| it.place.distance(at);
        let ball = all
            .min_by(|one, other| gap(one).total_cmp(&gap(other)))?
            .ball;
        [&mut self.open, &mut self.missed]
            .into_iter()
            .find_map(|list| list.extract_if(.., |it| it.ball == ball).next())
            .filter(|it| it.chase.seat == seat && it.chase.due <= now)
    }

    fn verdict_of_loss(&self, lost: &Followed, scene: &Scene) -> Verdict {
        let (chase, (paddle, centre)) = (&lost.chase, lost.paddle);
        let miss = chase.verdict_of_miss(&paddle, centre, scene.now);
        let mut verdict = blame_capsule(miss, chase, &paddle, lost.detour);
        let is_torn = (self.open.iter()).any(|it| clash(chase, &it.chase, &paddle))
            || self.missed.iter().any(|it| it.chase.seat == chase.seat);
        if is_torn {
            verdict.says += " With another ball coming too, the round was hard to save.";
        }
        if is_torn || scene.rules.mode == Mode::Race {
            verdict.loss = verdict.loss.min(MISTAKE);
        }
        verdict
    }

    /// Nobody is blamed for the time that another ball took.
    fn note_touch(&mut self, seat: Seat, now: Ticks, place: f32) {
        self.touched[seat.index()] = now;
        for other in self.open.iter_mut().filter(|it| it.chase.seat == seat) {
            let chase = &mut other.chase;
            (chase.from, chase.since, chase.stood) = (now, now, place);
        }
    }
}
