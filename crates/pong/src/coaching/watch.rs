//! Follows each ball to its paddle, and has a verdict made when it gets there.

use bevy::prelude::*;
use physics::{Ball, Chase, Flight, Paddle, Position, Velocity};
use sim::{Elapsed, Grading, Happened, MembersWith, Move, Seat, Seats, Ticks};

use super::returns::{Return, verdict_of_return};
use crate::bots::Forecast;
use crate::rules::{Incident, Pong, What};

/// The balls that are on their way.
#[derive(Component, Default)]
pub(super) struct Chases {
    open: Vec<Followed>,
    /// When each seat last returned one.
    touched: [Ticks; 2],
}

struct Followed {
    ball: Entity,
    chase: Chase,
    /// The paddle and its centre, when the ball was last in front of it.
    paddle: (Paddle, Vec2),
}

pub(super) fn grade_balls(
    matches: Query<(
        Entity,
        &Pong,
        &Seats,
        &MembersWith<Ball>,
        &Elapsed,
        &mut Grading,
        &mut Chases,
    )>,
    paddles: Query<(&Paddle, &Position)>,
    balls: Query<(&Ball, &Position, &Velocity)>,
    mut happened: MessageReader<Happened<Incident>>,
) {
    let happened: Vec<_> = happened.read().collect();
    let flight_of = |ball| {
        balls
            .get(ball)
            .ok()
            .map(|(ball, at, velocity)| Flight::of(ball, at, velocity))
    };
    for (match_id, rules, seats, in_play, &Elapsed(now), mut grading, chases) in matches {
        let Chases { open, touched } = chases.into_inner();
        let paddle_of = |seat: Seat| {
            let (&paddle, centre) = paddles.get(*seats.get(seat.index())?).ok()?;
            Some((paddle, centre.0))
        };
        for followed in open.iter_mut().filter(|it| now <= it.chase.due) {
            followed.paddle = paddle_of(followed.chase.seat).unwrap_or(followed.paddle);
        }
        for event in happened
            .iter()
            .filter(|it| (it.match_id, it.tick) == (match_id, now))
        {
            let (What::Returned(seat) | What::Missed(seat) | What::Saved(seat)) =
                event.incident.what
            else {
                continue;
            };
            let own = (0..open.len()).filter(|&index| open[index].chase.seat == seat);
            let Some(first) = own.min_by_key(|&index| open[index].chase.due) else {
                continue;
            };
            let Followed {
                ball,
                chase,
                paddle: (paddle, centre),
            } = open.remove(first);
            let verdict = match (event.incident.what, flight_of(ball)) {
                (What::Returned(_), Some(sent)) => {
                    touched[seat.index()] = now;
                    // Nobody is blamed for the time that another ball took.
                    for other in open.iter_mut().filter(|it| it.chase.seat == seat) {
                        (other.chase.since, other.chase.stood) = (now, centre.y);
                    }
                    let rival = paddle_of(seat.rival());
                    verdict_of_return(
                        rules,
                        &chase,
                        &Return {
                            paddle,
                            sent,
                            rival,
                        },
                        now,
                    )
                }
                (What::Missed(_), _) => chase.verdict_of_miss(&paddle, centre, now),
                _ => continue,
            };
            grading.push(Move::judged(seat, [chase.from, now], verdict));
        }

        let bound_for = |ball| {
            let flight = flight_of(ball).filter(|it| it.velocity.x != 0.0)?;
            Some(Seat(u8::from(flight.velocity.x > 0.0)))
        };
        open.retain(|it| bound_for(it.ball) == Some(it.chase.seat));
        for &ball in in_play.iter() {
            if open.iter().all(|it| it.ball != ball)
                && let Some((seat, flight)) = bound_for(ball).zip(flight_of(ball))
                && let Some((paddle, centre)) = paddle_of(seat)
                && (flight.position.x - centre.x) * paddle.facing.sign() > 0.0
                && let Some(forecast) = Forecast::of(rules, flight, &paddle, centre, &[])
            {
                let chase = Chase {
                    seat,
                    from: Chase::run_up(now, touched[seat.index()]),
                    since: now,
                    stood: centre.y,
                    due: now + Ticks::from_seconds(forecast.seconds),
                    arrival: forecast.arrival,
                    path: forecast.path,
                };
                open.push(Followed {
                    ball,
                    chase,
                    paddle: (paddle, centre),
                });
            }
        }
    }
}
