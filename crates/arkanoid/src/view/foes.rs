//! Draws the enemies, the boss and its fire.

use std::f32::consts::TAU;

use bevy::prelude::*;
use stage::Canvas;
use stage::theme::{BAD, GOLD, GROUND, LINE, TEXT};

use crate::rules::{BOSS_CENTRE, BOSS_RADIUS, Boss, ENEMY_RADIUS, FIREBALL_RADIUS, Foes};

pub(super) const ENEMY: Color = Color::srgb_u8(0x7d, 0xf0, 0xd0);
const HIDE: Color = Color::srgb_u8(0x6b, 0x2f, 0x8f);

pub(super) fn draw_foes(canvas: &mut Canvas, foes: &Foes, seconds: f32) {
    for enemy in &foes.enemies {
        let corner = |sixth: u8| {
            enemy.at + Vec2::from_angle(seconds + TAU * f32::from(sixth) / 6.0) * ENEMY_RADIUS * 1.1
        };
        canvas.halo(enemy.at, ENEMY_RADIUS, 8.0, ENEMY.with_alpha(0.6));
        canvas.polygon(&[0, 1, 2, 3, 4, 5].map(corner), ENEMY);
        canvas.circle(enemy.at, 7.0, GROUND);
        canvas.circle(
            enemy.at + enemy.velocity.normalize_or_zero() * 3.0,
            2.5,
            TEXT,
        );
    }
    if let Some(boss) = foes.boss {
        canvas.within(BOSS_CENTRE, BOSS_RADIUS, |canvas| draw_boss(canvas, boss));
    }
    for fireball in &foes.fireballs {
        canvas.halo(fireball.at, FIREBALL_RADIUS, 14.0, BAD);
        canvas.circle(fireball.at, FIREBALL_RADIUS, BAD);
        canvas.circle(fireball.at, FIREBALL_RADIUS / 2.0, GOLD);
    }
}

/// One great eye, over a mouth that opens as it is about to fire. Its radius is 1.
fn draw_boss(canvas: &mut Canvas, boss: Boss) {
    canvas.halo(Vec2::ZERO, 1.0, 0.5, BAD);
    canvas.circle(Vec2::ZERO, 1.0, HIDE);
    canvas.ring(Vec2::ZERO, 1.0, 0.06, BAD);
    canvas.rect(Rect::new(-0.55, -0.1, 0.55, 0.55), 0.32, TEXT);
    canvas.rect(Rect::new(-0.1, -0.06, 0.1, 0.5), 0.1, GROUND);
    canvas.path(
        [
            Vec2::new(-0.65, 0.66),
            Vec2::Y * 0.42,
            Vec2::new(0.65, 0.66),
        ],
        0.2,
        HIDE,
    );
    let gape = 0.05 + 0.17 * (1.0 - boss.until_fire.seconds() * 1.5).max(0.0);
    canvas.rect(
        Rect::new(-0.4, -0.5 - gape, 0.4, -0.5 + gape),
        0.2,
        if gape > 0.05 { GOLD } else { GROUND },
    );

    let health = (f32::from(boss.hits) / f32::from(boss.hits_at_first)).min(1.0);
    canvas.rect(Rect::new(-1.0, 1.25, 1.0, 1.37), 0.06, LINE);
    canvas.rect(Rect::new(-1.0, 1.25, 2.0 * health - 1.0, 1.37), 0.06, BAD);
}
