//! What an outside bot is shown of its court.

use bevy::prelude::*;
use physics::{Ball, Paddle, Position, Velocity};
use serde_json::{Value, json};
use sim::{Members, MembersWith, Score, Seat};

use crate::levels::Brick;
use crate::rules::{
    Arkanoid, BallState, Boosts, Capsule, Court, Foes, HALF_FIELD, Mover, OnCourt, SeatProgress,
    Wall,
};

pub(super) fn plugin(app: &mut App) {
    outside::add_paddle_protocol::<Arkanoid>(app, observe);
}

fn observe(world: &World, match_id: Entity, seat: Seat) -> Option<Value> {
    let on = world.get::<Arkanoid>(match_id)?.court_of(seat);
    let court = world.entity(MembersWith::<Court>::of(world, match_id)[on.index()]);
    let (wall, foes) = (court.get::<Wall>()?, court.get::<Foes>()?);
    let all = || {
        Members::of(world, match_id)
            .iter()
            .map(|&member| world.entity(member))
    };
    let here = || all().filter(|member| member.get::<OnCourt>() == Some(&on));

    let paddles = all().filter_map(|seat| {
        let (paddle, centre, progress) = (seat.get::<Paddle>()?, seat.get::<Position>()?, seat.get::<SeatProgress>()?);
        Some(json!({
            "x": centre.x, "y": centre.y, "half_length": paddle.half_length, "max_speed": paddle.max_speed,
            "score": seat.get::<Score>()?, "lives": progress.lives, "levels_cleared": progress.levels_cleared,
            "effects": seat.get::<Boosts>()?.active(),
        }))
    });
    let balls = here().filter_map(|member| {
        let (ball, at, velocity) = (member.get::<Ball>()?, member.get::<Position>()?, member.get::<Velocity>()?);
        let held = member.get::<BallState>()?.hold.is_some();
        Some(json!({"x": at.x, "y": at.y, "vx": velocity.x, "vy": velocity.y, "radius": ball.radius, "held": held}))
    });
    let capsules = here().filter_map(|member| {
        let (capsule, at) = (member.get::<Capsule>()?, member.get::<Position>()?);
        Some(json!({"x": at.x, "y": at.y, "bonus": capsule.bonus}))
    });
    let movers = |all: &[Mover]| {
        all.iter()
            .map(|it| json!({"x": it.at.x, "y": it.at.y, "vx": it.velocity.x, "vy": it.velocity.y}))
            .collect::<Value>()
    };
    let symbols: Vec<_> = wall
        .extent()
        .cells()
        .map(|cell| wall.get(cell).map_or(Brick::EMPTY, |it| it.brick.symbol()))
        .collect();
    Some(json!({
        "half_width": HALF_FIELD.x,
        "half_height": HALF_FIELD.y,
        "paddles": paddles.collect::<Value>(),
        "balls": balls.collect::<Value>(),
        "capsules": capsules.collect::<Value>(),
        "bricks": symbols.chunks(wall.extent().columns).map(String::from_iter).collect::<Value>(),
        "damaged": wall.bricks().filter(|(_, it)| it.hits != it.brick.hits()).map(|(cell, it)| json!([cell.column, cell.row, it.hits])).collect::<Value>(),
        "cell_size": wall.grid().cell_size,
        "enemies": movers(&foes.enemies),
        "fireballs": movers(&foes.fireballs),
        "boss_hits": foes.boss.map(|boss| boss.hits),
    }))
}
