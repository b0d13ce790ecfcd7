//! The points that a tick's incidents earn, and the capsules that its broken bricks drop.

use bevy::prelude::*;
use physics::Position;
use sim::{Dice, InMatch, Score, Ticks};

use super::boosts::Boosts;
use super::court::Court;
use super::incidents::{Log, What, with_news};
use super::lineup::{Capsule, Lineup};
use super::progress::SeatProgress;
use super::terms::{Arkanoid, OnCourt};
use super::wall::{Secrets, Wall};
use crate::levels::{Bonus, Dialect};

const ENEMY_POINTS: u64 = 100;
const BOSS_HIT_POINTS: u64 = 1000;
/// A match that has so many drops no capsule. A chain of blasts could otherwise drop a thousand.
const MOST_MEMBERS: usize = 96;

pub(super) fn score_incidents(
    matches: Query<(Entity, &Arkanoid, Lineup)>,
    logs: Query<(&InMatch, &Log)>,
    mut courts: Query<(&Log, &OnCourt, &mut Court, &Wall, &mut Secrets, &mut Dice)>,
    mut seats: Query<(&mut Score, &mut SeatProgress, &Boosts)>,
    mut commands: Commands,
) {
    let eventful = with_news(logs.iter().map(|(owner, log)| (owner, !log.is_empty())));
    for (match_id, rules, lineup) in matches.iter_many(eventful) {
        let mut count = lineup.seats().len()
            + lineup.courts().len()
            + lineup.balls().len()
            + lineup.capsules().len();
        let mut own = courts.iter_many_mut(lineup.courts());
        while let Some((log, &on, mut court, wall, mut secrets, mut dice)) = own.fetch_next() {
            // What help breaks comes last, and is no reason for help to stop.
            let by_players = log
                .iter()
                .take_while(|incident| incident.what != What::Helped);
            if by_players
                .into_iter()
                .any(|incident| incident.what.is_damage())
            {
                court.idle = Ticks(0);
            }
            if log.iter().any(|incident| incident.what.is_damage()) {
                court.until_stalemate = rules.tuning.waits.stalemate;
            }
            for incident in log.iter() {
                let seat = rules.attacker(on, incident.at);
                let Ok((mut score, mut progress, boosts)) = seats.get_mut(lineup.seat(seat)) else {
                    continue;
                };
                let points = match incident.what {
                    What::EnemyPopped => ENEMY_POINTS,
                    What::BossHit => BOSS_HIT_POINTS,
                    What::Broke(cell, brick) => {
                        progress.bricks = progress.bricks.saturating_add(1);
                        let rush = || {
                            boosts
                                .has(Bonus::GoldRush)
                                .then(|| rush_prize(wall.dialect, &mut dice))
                        };
                        if let Some(bonus) = secrets
                            .take_capsule(cell)
                            .or_else(rush)
                            .filter(|_| count < MOST_MEMBERS)
                        {
                            let place = Position(wall.grid().rect(cell).center());
                            commands.spawn((
                                InMatch(match_id),
                                on,
                                Capsule {
                                    bonus,
                                    toward: seat,
                                },
                                place,
                            ));
                            count += 1;
                        }
                        wall.dialect.points(brick, cell.row.into()).into()
                    }
                    _ => 0,
                };
                score.0 = score.saturating_add(points);
            }
        }
    }
}

fn rush_prize(dialect: Dialect, dice: &mut Dice) -> Bonus {
    use Bonus::*;
    match dialect {
        Dialect::Own => [Points200, Points500, Points1000][dice.below(3) as usize],
        Dialect::LBreakout => Points1000,
    }
}
