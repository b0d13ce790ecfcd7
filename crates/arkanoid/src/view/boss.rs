//! Draws the Warden: its face, what it is about to do, and the harm that it has taken.

use bevy::prelude::*;
use stage::theme::{BAD, GOLD, GROUND, LINE, TEXT};
use stage::{Canvas, Label};

use crate::rules::{BOSS_CENTRE, BOSS_MOUTH, BOSS_RADIUS, Boss, Tuning};

/// Its mouth opens over so many seconds before it fires.
const WIND_UP: f32 = 0.9;
const EMBER: Color = Color::srgb_u8(0xff, 0x8a, 0x2a);

/// `paddle` is the one that it fires at, and `flinch` falls from 1 after a hit.
pub(super) fn draw_boss(
    canvas: &mut Canvas,
    boss: Boss,
    tuning: &Tuning,
    paddle: Vec2,
    (seconds, flinch): (f32, f32),
) {
    let wound_up = (1.0 - boss.until_fire.seconds() / WIND_UP).max(0.0);
    if boss.aim.is_some() || (tuning.boss_phases.is_empty() && wound_up > 0.0) {
        for target in boss.targets(paddle, tuning) {
            draw_warning(canvas, target, wound_up);
        }
    }
    let phases = tuning.boss_phases.len().max(1);
    let rage = boss.phase(tuning) as f32 / (phases - 1).max(1) as f32;
    let gaze = (paddle - BOSS_CENTRE).normalize_or_zero();
    canvas.within(BOSS_CENTRE, BOSS_RADIUS, |canvas| {
        draw_health(canvas, boss, phases);
        for side in [-1.0, 1.0] {
            let sway = 0.06 * (seconds * (2.0 + 3.0 * rage) + side).sin();
            canvas.picture(
                "warden.fist",
                Vec2::new(1.5 * side, 0.7 * wound_up - 0.55 + sway),
                1.0,
            );
        }
        canvas.within(Vec2::Y * 0.12 * flinch, 1.0, |canvas| {
            draw_head(canvas, rage, wound_up, flinch, gaze)
        });
    });
}

/// The line that a fireball will take, and a mark where it will come down.
fn draw_warning(canvas: &mut Canvas, target: Vec2, wound_up: f32) {
    canvas.dotted(
        &[target, BOSS_MOUTH],
        16.0,
        1.6,
        BAD.with_alpha(0.25 + 0.5 * wound_up),
    );
    canvas.ring(target, 26.0 - 12.0 * wound_up, 2.5, BAD);
    canvas.circle(target, 3.0, BAD);
}

/// Its radius is 1.
fn draw_head(canvas: &mut Canvas, rage: f32, wound_up: f32, flinch: f32, gaze: Vec2) {
    let fire = GOLD.mix(&Color::srgb(1.0, 0.1, 0.1), rage);
    canvas.halo(Vec2::ZERO, 1.0, 0.4 + 0.5 * rage, fire);
    canvas.picture(
        if rage < 1.0 {
            "warden.horns"
        } else {
            "warden.stumps"
        },
        Vec2::ZERO,
        1.0,
    );
    canvas.picture("warden.head", Vec2::ZERO, 1.0);
    canvas.circle(Vec2::Y * -0.62, 0.26 * wound_up, EMBER);
    canvas.circle(Vec2::Y * -0.62, 0.14 * wound_up, GOLD);
    canvas.picture("warden.teeth", Vec2::ZERO, 1.0);
    canvas.picture("warden.jaw", Vec2::Y * -0.32 * wound_up, 1.0);
    for side in [-1.0, 1.0] {
        let near_eye = |x: f32, y: f32| Vec2::new((0.38 + x) * side, 0.12 + y);
        if flinch > 0.3 {
            canvas.path(
                [
                    near_eye(0.15, 0.12),
                    near_eye(-0.12, 0.0),
                    near_eye(0.15, -0.12),
                ],
                0.07,
                fire,
            );
            continue;
        }
        canvas.circle(near_eye(0.0, 0.0), 0.17, fire);
        canvas.circle(near_eye(0.0, 0.0) + gaze * 0.07, 0.075, GROUND);
        canvas.line(
            near_eye(-0.28, 0.13 - 0.08 * rage),
            near_eye(0.3, 0.3),
            0.13,
            Color::srgb_u8(0x26, 0x2b, 0x3c),
        );
    }
    canvas.picture("warden.helm", Vec2::ZERO, 1.0);
    if rage > 0.0 {
        canvas.picture("warden.cracks", Vec2::ZERO, 1.0);
    }
    canvas.circle(Vec2::ZERO, 1.0, TEXT.with_alpha(0.25 * flinch));
}

fn draw_health(canvas: &mut Canvas, boss: Boss, phases: usize) {
    let along = |share: f32| -2.0 + 4.0 * share;
    canvas.rect(Rect::new(along(0.0), 1.85, along(1.0), 2.0), 0.05, LINE);
    canvas.rect(
        Rect::new(along(0.0), 1.85, along(boss.health()), 2.0),
        0.05,
        BAD,
    );
    for x in (1..phases).map(|phase| along(phase as f32 / phases as f32)) {
        canvas.line(Vec2::new(x, 1.82), Vec2::new(x, 2.03), 0.06, GROUND);
    }
    canvas.label(Label::display("THE WARDEN", Vec2::Y * 2.24, 0.21));
}
