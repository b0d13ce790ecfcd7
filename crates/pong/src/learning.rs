//! What a learner sees of Pong. The field is mirrored for the right seat, so each plays on the left.

use bevy::prelude::*;
use physics::{Ball, Paddle, Position, Velocity};
use sim::{InMatch, Learning, MembersWith, Score, Seat, Seats};

use crate::info::PONG;
use crate::rules::{HALF_FIELD, PICK_UP_RADIUS, PickUps, Powers, Rally};

pub(crate) const LEARNING: Learning = Learning {
    fields: &FIELDS,
    controls: &[Paddle::controls(false)],
    observe: |world, seats, rows, merits| {
        let observed = world.run_system_cached_with(observe, (seats, rows, merits));
        observed.expect("it needs nothing that can be missing");
    },
    paint,
    skip_wait: |_, _| {},
};

const PADDLE: usize = 5;
const BALL: usize = 6;
const PICK_UP: usize = 7;
const FIELDS: [(&str, usize); 5] = [
    ("paddle", PADDLE),
    ("rival", PADDLE),
    ("balls", 4 * BALL),
    ("pick_ups", 3 * PICK_UP),
    ("rally", 4),
];
/// What is observed as 1: in units a second, in points and in hits.
const SPEED: f32 = 500.0;
const POINTS: f32 = 10.0;
const HITS: f32 = 20.0;

fn observe(
    (InRef(observers), InMut(rows), InMut(merits)): (InRef<[Entity]>, InMut<[f32]>, InMut<[f32]>),
    matches: Query<(&Seats, &MembersWith<Ball>, &Rally, Option<&PickUps>)>,
    seats: Query<(
        &Seat,
        &InMatch,
        &Score,
        (&Paddle, &Position, &Velocity, &Powers),
    )>,
    in_play: Query<(&Ball, &Position, &Velocity)>,
) {
    let all = observers
        .iter()
        .zip(merits)
        .zip(Learning::cut(FIELDS, rows));
    for ((&observer, merit), [paddle, rival, balls, pick_ups, rally]) in all {
        let Ok((&seat, owner, score, own)) = seats.get(observer) else {
            continue;
        };
        let Ok((both, all_balls, point, lying)) = matches.get(owner.0) else {
            continue;
        };
        let mirror = Vec2::new(own.0.facing.sign(), 1.0);
        paddle.copy_from_slice(&describe(own));
        let mut scores = [score.0 as f32, 0.0];
        if let Some(Ok((_, _, score, other))) = both.rival_of(seat).map(|it| seats.get(it)) {
            rival.copy_from_slice(&describe(other));
            scores[1] = score.0 as f32;
        }
        let flights = in_play.iter_many(all_balls.iter());
        for (numbers, (ball, at, velocity)) in balls.as_chunks_mut().0.iter_mut().zip(flights) {
            let (at, velocity) = (at.0 * mirror / HALF_FIELD, velocity.0 * mirror / SPEED);
            *numbers = [
                1.0,
                at.x,
                at.y,
                velocity.x,
                velocity.y,
                ball.spin.rate() * mirror.x,
            ];
        }
        let lying = lying.map_or(&[][..], |all| &all.lying);
        for (numbers, pick_up) in pick_ups.chunks_exact_mut(PICK_UP).zip(lying) {
            (pick_up.at * mirror / HALF_FIELD).write_to_slice(numbers);
            numbers[2 + pick_up.gift as usize] = 1.0;
        }
        rally.copy_from_slice(&[
            point.hits as f32 / HITS,
            point.serve.map_or(0.0, |(_, left)| left.seconds()),
            scores[0] / POINTS,
            scores[1] / POINTS,
        ]);
        *merit = scores[0] - scores[1];
    }
}

fn describe(
    (paddle, centre, velocity, powers): (&Paddle, &Position, &Velocity, &Powers),
) -> [f32; PADDLE] {
    [
        centre.y / HALF_FIELD.y,
        velocity.y / SPEED,
        paddle.half_length / HALF_FIELD.y,
        powers.shield.into(),
        powers.fast_shot.into(),
    ]
}

fn paint(world: &World, seat: Entity) -> Option<(Rect, Vec<(Rect, Color)>)> {
    let match_id = world.get::<InMatch>(seat)?.0;
    let square = |at, half_side| Rect::from_center_half_size(at, Vec2::splat(half_side));
    let mut shapes = Vec::new();
    for pick_up in world
        .get::<PickUps>(match_id)
        .iter()
        .flat_map(|it| &it.lying)
    {
        let colour = Color::hsl(72.0 * pick_up.gift as u8 as f32, 0.6, 0.4);
        shapes.push((square(pick_up.at, PICK_UP_RADIUS), colour));
    }
    for &other in Seats::of(world, match_id) {
        let outline = world
            .get::<Paddle>(other)?
            .rect(world.get::<Position>(other)?.0);
        shapes.push((
            outline,
            if other == seat {
                PONG.accent
            } else {
                Color::WHITE
            },
        ));
    }
    for &ball in MembersWith::<Ball>::of(world, match_id) {
        let (at, ball) = (world.get::<Position>(ball)?, world.get::<Ball>(ball)?);
        shapes.push((square(at.0, ball.radius), Color::WHITE));
    }
    Some((Rect::from_center_half_size(Vec2::ZERO, HALF_FIELD), shapes))
}
