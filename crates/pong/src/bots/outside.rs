//! What an outside bot is shown of a match.

use bevy::prelude::*;
use physics::{Ball, Paddle, Position, Velocity};
use serde_json::{Value, json};
use sim::{Members, Score, Seat};

use crate::rules::{HALF_FIELD, PickUps, Pong, Powers, Rally};

pub(super) fn plugin(app: &mut App) {
    outside::add_paddle_protocol::<Pong>(app, observe);
}

fn observe(world: &World, game: Entity, _: Seat) -> Option<Value> {
    let members = || {
        world
            .get::<Members>(game)
            .into_iter()
            .flat_map(|all| all.iter())
            .map(|member| world.entity(member))
    };
    let paddles = members().filter_map(|seat| {
        let (paddle, centre) = (seat.get::<Paddle>()?, seat.get::<Position>()?);
        Some(json!({
            "x": centre.x, "y": centre.y, "half_length": paddle.half_length, "max_speed": paddle.max_speed,
            "score": seat.get::<Score>()?, "powers": seat.get::<Powers>()?,
        }))
    });
    let balls = members().filter_map(|member| {
        let (ball, at, velocity) = (member.get::<Ball>()?, member.get::<Position>()?, member.get::<Velocity>()?);
        Some(json!({"x": at.x, "y": at.y, "vx": velocity.x, "vy": velocity.y, "radius": ball.radius, "spin": ball.spin.rate()}))
    });
    let pick_ups = world
        .get::<PickUps>(game)
        .into_iter()
        .flat_map(|all| &all.lying);
    Some(json!({
        "half_width": HALF_FIELD.x,
        "half_height": HALF_FIELD.y,
        "paddles": paddles.collect::<Value>(),
        "balls": balls.collect::<Value>(),
        "pick_ups": pick_ups.map(|it| json!({"x": it.at.x, "y": it.at.y, "gift": it.gift})).collect::<Value>(),
        "rally": world.get::<Rally>(game)?.hits,
    }))
}
