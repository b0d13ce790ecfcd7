//! What an outside bot is shown of a match.

use bevy::prelude::*;
use physics::{Ball, Paddle, Position, Velocity};
use serde_json::{Value, json};
use sim::{MembersWith, Score, Seat, Seats};

use crate::rules::{HALF_FIELD, PickUp, PickUps, Pong, Powers, Rally};

pub(super) fn plugin(app: &mut App) {
    outside::add_paddle_protocol::<Pong>(app, observe);
}

fn observe(world: &World, match_id: Entity, _: Seat) -> Option<Value> {
    let seats = Seats::of(world, match_id)
        .iter()
        .map(|&it| world.entity(it));
    let balls = MembersWith::<Ball>::of(world, match_id)
        .iter()
        .map(|&it| world.entity(it));
    let pick_ups = world
        .get::<PickUps>(match_id)
        .map_or(&[][..], |all| &all.lying);
    Some(json!({
        "half_width": HALF_FIELD.x,
        "half_height": HALF_FIELD.y,
        "paddles": seats.filter_map(describe_paddle).collect::<Value>(),
        "balls": balls.filter_map(describe_ball).collect::<Value>(),
        "pick_ups": pick_ups.iter().map(describe_pick_up).collect::<Value>(),
        "rally": world.get::<Rally>(match_id)?.hits,
    }))
}

fn describe_paddle(seat: EntityRef) -> Option<Value> {
    let (paddle, centre) = (seat.get::<Paddle>()?, seat.get::<Position>()?);
    Some(json!({
        "x": centre.x,
        "y": centre.y,
        "half_length": paddle.half_length,
        "max_speed": paddle.max_speed,
        "score": seat.get::<Score>()?,
        "powers": seat.get::<Powers>()?,
    }))
}

fn describe_ball(member: EntityRef) -> Option<Value> {
    let ball = member.get::<Ball>()?;
    let (at, velocity) = (member.get::<Position>()?, member.get::<Velocity>()?);
    Some(json!({
        "x": at.x,
        "y": at.y,
        "vx": velocity.x,
        "vy": velocity.y,
        "radius": ball.radius,
        "spin": ball.spin.rate(),
    }))
}

fn describe_pick_up(PickUp { at, gift }: &PickUp) -> Value {
    json!({"x": at.x, "y": at.y, "gift": gift})
}
