//! What a bot wants besides the ball: capsules, the exit and targets for its laser, and no fire.

use physics::Cell;
use sim::Ticks;

use super::route::Timetable;
use super::sight::Scene;
use crate::levels::{Bonus, Temper};
use crate::rules::{BOSS_RADIUS, CAPSULE_HALF_SIZE, FIREBALL_RADIUS, muzzles};

/// What being hit by the boss's fire costs: as much as the last ball.
const BURN: f32 = 100.0;

/// Puts all that on the table. Returns the ticks until, and the place of, each capsule that it wants.
pub(super) fn add_wants(scene: &Scene, table: &mut Timetable) -> Vec<(u32, f32)> {
    let (paddle, greed) = (scene.paddle, scene.profile.greed);
    let mut wanted = Vec::new();
    if greed == 0.0 {
        return wanted;
    }
    // When a thing of that half height is level with the paddle, as the hand counts ticks.
    let passing = |y: f32, half_height: f32, speed: f32| {
        let (ahead, depth) = (
            (y - scene.centre.y) * paddle.facing.sign(),
            half_height + paddle.half_thickness,
        );
        let [first, last] = [ahead - depth, ahead + depth]
            .map(|way| Ticks::from_seconds(way / speed) - scene.profile.reaction.ticks());
        (last > Ticks(0)).then_some((first.0, last.0))
    };
    for &(bonus, at) in scene.capsules {
        let Some((first, last)) = passing(
            at.y,
            CAPSULE_HALF_SIZE.y,
            scene.rules.tuning.capsules.fall_speed,
        ) else {
            continue;
        };
        let (worth, reach) = (
            greed * scene.profile.habits.taste(bonus, worth(bonus)),
            paddle.half_length + CAPSULE_HALF_SIZE.x,
        );
        if worth > 0.0 {
            let ticks = first.midpoint(last);
            table.add(ticks..=ticks, at.x, reach - 10.0, worth);
            wanted.push((ticks, at.x));
        } else {
            table.add(first..=last + 4, at.x, reach + 8.0, worth / 4.0);
        }
    }
    for fireball in &scene.foes.fireballs {
        let Some((first, last)) =
            passing(fireball.at.y, FIREBALL_RADIUS, fireball.velocity.y.abs())
        else {
            continue;
        };
        let x = fireball.at.x
            + fireball.velocity.x * (scene.centre.y - fireball.at.y) / fireball.velocity.y;
        let slant = (fireball.velocity.x / fireball.velocity.y).abs()
            * (FIREBALL_RADIUS + paddle.half_thickness);
        table.add(
            first..=last + 4,
            x,
            paddle.half_length + FIREBALL_RADIUS + slant + 8.0,
            -BURN / 2.0,
        );
    }
    if scene.boosts.has(Bonus::Exit) {
        table.add(0..=120, paddle.travel(), 1.0, greed);
    }
    if scene.boosts.has(Bonus::Laser) && scene.rival.is_none() {
        add_targets(scene, table);
    }
    wanted
}

/// The places from which a gun hits a brick that it can break, or the boss.
fn add_targets(scene: &Scene, table: &mut Timetable) {
    let (wall, worth) = (scene.wall, 0.02 * scene.profile.greed);
    let grid = wall.grid();
    for column in 0..grid.columns {
        let lowest = (0..grid.rows)
            .rev()
            .find_map(|row| wall.get(Cell { row, column }));
        for muzzle in muzzles(scene.paddle)
            .into_iter()
            .filter(|_| lowest.is_some_and(|it| it.brick.is_breakable()))
        {
            table.add(
                0..=120,
                grid.rect(Cell { row: 0, column }).center().x - muzzle,
                grid.cell_size.x / 2.0 - 2.0,
                worth,
            );
        }
    }
    if scene.foes.boss.is_some() {
        table.add(0..=120, 0.0, BOSS_RADIUS / 2.0, 2.0 * worth);
    }
}

/// In bricks, roughly.
fn worth(bonus: Bonus) -> f32 {
    match bonus {
        Bonus::Exit | Bonus::Life => 25.0,
        Bonus::Multiball | Bonus::Energy | Bonus::Explosive | Bonus::Laser => 12.0,
        Bonus::Ball | Bonus::Floor | Bonus::Enlarge => 6.0,
        // Time is worth more than ease.
        Bonus::Slow | Bonus::Catch => -0.5,
        Bonus::Fast => 0.5,
        Bonus::Freeze => -60.0,
        _ => match bonus.temper() {
            Temper::Good => 1.0,
            Temper::Neutral => -0.5,
            Temper::Bad => -8.0,
        },
    }
}
