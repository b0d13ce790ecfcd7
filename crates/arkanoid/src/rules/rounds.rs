//! Serves, lost balls, cleared levels and the end of the match.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use physics::{Facing, Paddle, Position};
use sim::{Dice, InMatch, Outcome, Score, Seat, Ticks};

use super::balls::BallState;
use super::boosts::Boosts;
use super::court::{Court, Stage};
use super::foes::Foes;
use super::incidents::{Log, What, with_news};
use super::laser::Bolts;
use super::lineup::Lineup;
use super::progress::SeatProgress;
use super::terms::{Arkanoid, Mode, OnCourt};
use super::wall::{Secrets, Wall};
use super::{balls, layout};
use crate::levels::Bonus;

const LEVEL_POINTS: u64 = 1000;
const EXIT_POINTS: u64 = 10_000;

type Players<'w, 's> = Query<
    'w,
    's,
    (
        &'static Seat,
        &'static Paddle,
        &'static Position,
        &'static mut Boosts,
        &'static mut SeatProgress,
        &'static mut Score,
    ),
>;
type Pieces<'w, 's> = Query<'w, 's, (Entity, &'static OnCourt, Option<&'static BallState>)>;

/// How a stretch of play ended.
#[derive(Clone, Copy)]
enum Verdict {
    Cleared { by: Seat, points: u64 },
    Lost,
}

/// The parts of a court that a verdict reads or changes.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Judged {
    entity: Entity,
    owner: &'static InMatch,
    on: &'static OnCourt,
    court: &'static mut Court,
    wall: &'static Wall,
    secrets: &'static Secrets,
    foes: &'static mut Foes,
    bolts: &'static mut Bolts,
    dice: &'static mut Dice,
    log: &'static mut Log,
}

pub(super) fn find_exits(
    matches: Query<Lineup>,
    seats: Query<(&Boosts, &Paddle, &Position, &OnCourt, &InMatch)>,
    mut logs: Query<&mut Log>,
) {
    seats
        .iter()
        .for_each(|(boosts, paddle, centre, &on, owner)| {
            if boosts.has(Bonus::Exit)
                && centre.x >= paddle.travel() - 1.0
                && let Ok(lineup) = matches.get(owner.0)
                && let Ok(mut log) = logs.get_mut(lineup.court(on))
            {
                log.push(What::Exited.at(centre.0));
            }
        });
}

pub(super) fn judge_courts(
    matches: Query<(Entity, &Arkanoid, Lineup)>,
    mut courts: Query<Judged>,
    mut seats: Players,
    pieces: Pieces,
    mut commands: Commands,
) {
    let is_due = |it: &JudgedReadOnlyItem| {
        it.court.stage != Stage::Playing || !it.log.is_empty() || it.court.is_stalled()
    };
    let due = with_news(courts.iter().map(|it| (it.owner, is_due(&it))));
    for (match_id, rules, lineup) in matches.iter_many(due) {
        let mut judged = false;
        let mut own = courts.iter_many_mut(lineup.courts());
        while let Some(JudgedItem {
            entity,
            on: &on,
            mut court,
            wall,
            secrets,
            mut foes,
            mut bolts,
            mut dice,
            mut log,
            ..
        }) = own.fetch_next()
        {
            let players = lineup.seats_on(on);
            let on_court = || {
                pieces
                    .iter_many(lineup.balls().iter().chain(lineup.capsules()))
                    .filter(|piece| *piece.1 == on)
            };
            let mut serve = |commands: &mut Commands, seats: &Players| {
                for (&seat, paddle, centre, ..) in seats.iter_many(players) {
                    commands.spawn((
                        InMatch(match_id),
                        balls::serve(rules, seat, paddle, centre.0, &mut dice),
                    ));
                }
            };

            match &mut court.stage {
                Stage::Playing => {}
                Stage::Countdown(left) | Stage::Lost(left) | Stage::Cleared(left) if left.0 > 1 => {
                    left.0 -= 1;
                    continue;
                }
                Stage::Cleared(_) => {
                    let (round, ready) =
                        (court.round.saturating_add(1), Stage::Countdown(Ticks(0)));
                    commands.entity(entity).insert(layout::lay_out(
                        rules,
                        secrets.seed(),
                        round,
                        ready,
                    ));
                    continue;
                }
                Stage::Countdown(_) | Stage::Lost(_) => {
                    court.pace = rules.tuning.first_pace(rules.levels.number(court.round));
                    (court.stage, court.launched) = (Stage::Playing, false);
                    serve(&mut commands, &seats);
                    continue;
                }
            }

            let logged = |what| log.iter().any(|incident| incident.what == what);
            let balls = || on_court().filter_map(|(entity, _, state)| Some((entity, state?)));
            let mut verdict = None;
            if rules.mode == Mode::Duel {
                verdict = breach(&log);
                if verdict.is_none()
                    && logged(What::Helped)
                    && balls().count() + 2 <= rules.tuning.ball.most
                {
                    serve(&mut commands, &seats);
                }
            } else if court.launched && wall.bricks_left() == 0 && foes.boss.is_none() {
                // Before the lost ball, so that the last brick and the last ball together are a win.
                verdict = Some(Verdict::Cleared {
                    by: Seat(on.0),
                    points: LEVEL_POINTS,
                });
            } else if logged(What::Exited) {
                verdict = Some(Verdict::Cleared {
                    by: Seat(on.0),
                    points: EXIT_POINTS,
                });
            } else if logged(What::Burned) {
                verdict = Some(Verdict::Lost);
            } else if logged(What::Out(Facing::Up)) {
                verdict = balls().all(|(_, state)| state.out).then_some(Verdict::Lost);
                for (ball, _) in balls().filter(|(_, state)| state.out && verdict.is_none()) {
                    commands.entity(ball).despawn();
                }
            }
            let Some(verdict) = verdict else { continue };

            judged = true;
            on_court().for_each(|(piece, ..)| commands.entity(piece).despawn());
            bolts.clear();
            foes.fireballs.clear();
            court.stage = match verdict {
                Verdict::Cleared { .. } => Stage::Cleared(rules.tuning.waits.after_level),
                Verdict::Lost => Stage::Lost(rules.tuning.waits.after_loss),
            };
            let mut players = seats.iter_many_mut(players);
            while let Some((&seat, _, centre, mut boosts, mut progress, mut score)) =
                players.fetch_next()
            {
                *boosts = Boosts::default();
                log.push(settle(rules, verdict, seat, &mut progress, &mut score).at(centre.0));
            }
        }
        let is_stalemate = rules.tuning.waits.stalemate.is_some()
            && courts
                .iter_many(lineup.courts())
                .all(|it| it.court.is_stalled());
        if (judged || is_stalemate)
            && let Some(outcome) = outcome(rules, lineup.seats(), &seats, is_stalemate)
        {
            commands.entity(match_id).insert(outcome);
        }
    }
}

/// The first ball to leave a duel's field wins the round for the seat at the other end.
fn breach(log: &Log) -> Option<Verdict> {
    log.iter().find_map(|incident| match incident.what {
        What::Out(edge) => Some(Verdict::Cleared {
            by: Seat(u8::from(edge == Facing::Up)),
            points: LEVEL_POINTS,
        }),
        _ => None,
    })
}

/// Enters a verdict in one seat's progress, and says what it was for that seat.
fn settle(
    rules: &Arkanoid,
    verdict: Verdict,
    seat: Seat,
    progress: &mut SeatProgress,
    score: &mut Score,
) -> What {
    match verdict {
        Verdict::Cleared { by, points } if by == seat => {
            progress.levels_cleared = progress.levels_cleared.saturating_add(1);
            score.0 = score.saturating_add(points);
            What::Cleared(seat, rules.mode)
        }
        _ => {
            progress.balls_lost = progress.balls_lost.saturating_add(1);
            progress.lives = progress
                .lives
                .saturating_sub(u8::from(rules.mode == Mode::Campaign));
            What::Lost(seat, rules.mode)
        }
    }
}

/// The end of the match, if it has come. More levels win, and then the higher score.
fn outcome(
    rules: &Arkanoid,
    own: &[Entity],
    seats: &Players,
    is_stalemate: bool,
) -> Option<Outcome> {
    let standings = || {
        seats
            .iter_many(own)
            .map(|(&seat, .., progress, score)| (seat, progress, score.0))
    };
    let mut finishers: Vec<_> = standings()
        .map(|(seat, progress, score)| ((progress.levels_cleared, score), seat))
        .filter(|&((cleared, _), _)| is_stalemate || rules.goal.is_some_and(|goal| cleared >= goal))
        .collect();
    finishers.sort_by_key(|&(result, _)| result);
    match finishers[..] {
        [] => standings()
            .any(|(_, progress, _)| progress.lives == 0)
            .then(|| Outcome::finished(None)),
        [first, second] if first.0 == second.0 => Some(Outcome::finished(None)),
        [.., (_, winner)] => Some(Outcome::finished(Some(winner))),
    }
}
