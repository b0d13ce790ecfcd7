//! Draws the enemies and the boss's fire.

use std::f32::consts::TAU;

use bevy::prelude::*;
use stage::Canvas;
use stage::theme::{BAD, GOLD, GROUND, TEXT};

use crate::rules::{ENEMY_RADIUS, FIREBALL_RADIUS, Foes};

pub(super) const ENEMY: Color = Color::srgb_u8(0x7d, 0xf0, 0xd0);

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
    for fireball in &foes.fireballs {
        canvas.halo(fireball.at, FIREBALL_RADIUS, 14.0, BAD);
        canvas.circle(fireball.at, FIREBALL_RADIUS, BAD);
        canvas.circle(fireball.at, FIREBALL_RADIUS / 2.0, GOLD);
    }
}
