//! A plain picture of a seat's court.

use bevy::prelude::*;
use physics::{Ball, Paddle, Position};
use sim::{InMatch, Members};

use crate::info::ARKANOID;
use crate::levels::Bonus;
use crate::rules::{
    BOSS_CENTRE, BOSS_RADIUS, Boosts, CAPSULE_HALF_SIZE, Capsule, ENEMY_RADIUS, FIREBALL_RADIUS,
    Foes, HALF_FIELD, OnCourt, Wall,
};

const FOE: Color = Color::srgb(0.9, 0.2, 0.25);
const CAPSULE: Color = Color::srgb(0.3, 0.85, 0.45);
const UNBREAKABLE: Color = Color::srgb(0.5, 0.5, 0.55);

pub(super) fn paint(world: &World, seat: Entity) -> Option<(Rect, Vec<(Rect, Color)>)> {
    let (on, is_dark) = (
        world.get::<OnCourt>(seat)?,
        world.get::<Boosts>(seat)?.has(Bonus::Darkness),
    );
    let square = |at, half_side| Rect::from_center_half_size(at, Vec2::splat(half_side));
    let members = Members::of(world, world.get::<InMatch>(seat)?.0).iter();
    let mut shapes = Vec::new();
    for member in members
        .map(|&it| world.entity(it))
        .filter(|it| it.get() == Some(on))
    {
        let at = member.get::<Position>().map_or(Vec2::ZERO, |at| at.0);
        if let Some((wall, foes)) = member.get::<Wall>().zip(member.get::<Foes>()) {
            shapes.extend(wall.bricks().filter(|_| !is_dark).map(|(cell, standing)| {
                let colour = match standing.brick.is_breakable() {
                    true => Color::hsl(170.0 + 20.0 * f32::from(standing.hits), 0.7, 0.55),
                    false => UNBREAKABLE,
                };
                (wall.grid().rect(cell).inflate(-1.0), colour)
            }));
            let enemies = foes.enemies.iter().map(|it| square(it.at, ENEMY_RADIUS));
            let fire = foes
                .fireballs
                .iter()
                .map(|it| square(it.at, FIREBALL_RADIUS));
            let boss = foes.boss.map(|_| square(BOSS_CENTRE, BOSS_RADIUS));
            shapes.extend(
                enemies
                    .chain(fire)
                    .chain(boss)
                    .map(|outline| (outline, FOE)),
            );
        } else if let Some(paddle) = member.get::<Paddle>() {
            let colour = if member.id() == seat {
                ARKANOID.accent
            } else {
                Color::WHITE
            };
            shapes.push((paddle.rect(at), colour));
        } else if let Some(ball) = member.get::<Ball>() {
            shapes.push((square(at, ball.radius), Color::WHITE));
        } else if member.contains::<Capsule>() {
            shapes.push((Rect::from_center_half_size(at, CAPSULE_HALF_SIZE), CAPSULE));
        }
    }
    Some((Rect::from_center_half_size(Vec2::ZERO, HALF_FIELD), shapes))
}
