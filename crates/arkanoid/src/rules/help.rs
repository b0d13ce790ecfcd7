//! What time does to a court: balls quicken, bricks heal, and help comes when nothing breaks.

use bevy::prelude::*;
use physics::{Cell, TICK_SECONDS};
use sim::{ByEntity, Elapsed, InMatch, Ticks};

use super::balls::Terrain;
use super::boss::BOSS_CENTRE;
use super::collision::Playfield;
use super::court::Court;
use super::incidents::What;
use super::terms::{Arkanoid, Mode};
use crate::levels::Reach;

/// What a court needs of its match in every tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Pulse {
    now: Ticks,
    pace_per_second: f32,
    top_pace: f32,
    heal: Ticks,
    help: Option<Ticks>,
}

pub(super) fn pass_time(
    matches: Query<(Entity, &Arkanoid, &Elapsed)>,
    mut courts: Query<(&mut Court, Terrain, &InMatch)>,
    mut pulses: Local<ByEntity<Pulse>>,
) {
    matches
        .iter()
        .for_each(|(entity, Arkanoid { tuning, assist, .. }, &Elapsed(now))| {
            pulses[entity] = Pulse {
                now,
                pace_per_second: tuning.ball.pace_per_second,
                top_pace: tuning.ball.top_pace,
                heal: tuning.waits.heal,
                help: assist.then_some(tuning.waits.help),
            };
        });
    courts
        .iter_mut()
        .for_each(|(mut court, mut terrain, owner)| {
            if !court.is_live() {
                return;
            }
            let pulse = pulses[owner.0];
            court.pace = (court.pace + pulse.pace_per_second * TICK_SECONDS).min(pulse.top_pace);
            if terrain.wall.has_wounds() {
                terrain.wall.heal(pulse.now, pulse.heal);
            }

            court.until_stalemate = court.until_stalemate.map(|left| left - Ticks(1));
            court.idle = court.idle + Ticks(1);
            if pulse.help.is_some_and(|wait| court.idle >= wait)
                && let Ok((_, rules, now)) = matches.get(owner.0)
            {
                let waits = &rules.tuning.waits;
                court.idle = waits.help - waits.more_help;
                if rules.mode == Mode::Duel {
                    // The judge answers it with more balls, and that needs time to work.
                    court.idle = Ticks(0);
                    terrain.log.push(What::Helped.at(Vec2::ZERO));
                } else {
                    help(&mut terrain.playfield(rules, now.0));
                }
            }
        });
}

/// Shows the invisible bricks. Then opens a wall of each place that seals bricks in or, if none
/// does, breaks the highest brick or hits the boss.
fn help(field: &mut Playfield) {
    if let Some(secrets) = &mut field.secrets {
        secrets.reveal_all(field.wall);
    }
    let wall = &field.wall;
    let reach = Reach::new(wall.extent(), |cell| Some(wall.get(cell)?.brick));
    let breakable = || {
        wall.bricks()
            .filter(|(_, standing)| standing.brick.is_breakable())
            .map(|(cell, _)| cell)
    };
    let mut targets: Vec<Cell> = breakable()
        .filter_map(|cell| reach.first_wall(cell))
        .collect();
    targets.sort();
    targets.dedup();
    if targets.is_empty() {
        targets.extend(breakable().next());
    }

    let helped = |at| What::Helped.at(at);
    for &cell in &targets {
        let strike = helped(field.wall.grid().rect(cell).center());
        field.log.push(strike);
        field.smash(cell, false, strike);
    }
    if targets.is_empty() && field.foes.boss.is_some() {
        field.log.push(helped(BOSS_CENTRE));
        field.hit_boss(helped(BOSS_CENTRE));
    }
}
