//! Refuses a match from a file that no play could have led to.

use bevy::prelude::*;
use physics::{Ball, PADDLE_PERCENTS, Paddle};
use sim::{Dice, Members, MembersWith, RulesFile, Seat, Seats, ensure};

use super::balls::MOST_BALLS;
use super::powers::{MOST_PICK_UPS, PickUps, Powers};
use super::rally::{Hits, Owner, Rally};
use super::setup::{Mode, Pong, facing};
use super::tuning::HALF_FIELD;

pub(crate) fn check_match(rules: &Pong, world: &World, match_id: Entity) -> Result<(), String> {
    physics::check_bodies(world, match_id)?;
    let whole = world.entity(match_id);
    let count = if rules.mode == Mode::Wall { 1 } else { 2 };
    let is_seat = |seat: Seat| seat.index() < count;

    rules.tuning.check()?;
    let fair = rules
        .paddles
        .iter()
        .all(|percent| PADDLE_PERCENTS.contains(percent));
    ensure(
        fair && rules.paddles.len() == count,
        "its handicaps are impossible",
    )?;
    let serves = whole
        .get::<Rally>()
        .is_some_and(|rally| rally.serve.is_none_or(|(seat, _)| is_seat(seat)));
    ensure(serves && whole.contains::<Dice>(), "its rally is damaged")?;
    let pick_ups = whole.get::<PickUps>().is_none_or(|pick_ups| {
        let on_field = pick_ups
            .lying
            .iter()
            .all(|it| it.at.abs().cmple(HALF_FIELD).all());
        rules.mode == Mode::Power && pick_ups.lying.len() <= MOST_PICK_UPS && on_field
    });
    ensure(pick_ups, "its pick-ups are impossible")?;

    let (seats, balls) = (
        Seats::of(world, match_id),
        MembersWith::<Ball>::of(world, match_id),
    );
    ensure(seats.len() == count, "it lacks a seat")?;
    ensure(
        Members::of(world, match_id).len() == seats.len() + balls.len(),
        "something is neither a seat nor a ball",
    )?;
    for (index, seat) in (0..)
        .map(Seat)
        .zip(seats.iter().map(|&seat| world.entity(seat)))
    {
        let faces_in = seat
            .get::<Paddle>()
            .is_some_and(|paddle| paddle.facing == facing(index));
        let is_whole = faces_in && seat.contains::<Powers>() && seat.contains::<Hits>();
        ensure(is_whole && !seat.contains::<Ball>(), "a seat is damaged")?;
    }
    let is_ball = |&ball: &Entity| {
        let ball = world.entity(ball);
        ball.get::<Ball>()
            .is_some_and(|ball| ball.radius == rules.tuning.ball_radius)
            && ball
                .get::<Owner>()
                .is_some_and(|owner| owner.0.is_none_or(is_seat))
            && !ball.contains::<Powers>()
    };
    // Balls that win a multiball in the same tick each add one, so the limit can be passed.
    ensure(
        (1..=2 * MOST_BALLS).contains(&balls.len()) && balls.iter().all(is_ball),
        "a ball is damaged",
    )
}
