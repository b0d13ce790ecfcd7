//! The host's side of the Tetris Bot Protocol. See `docs/lab.md`.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use outside::{Guest, OutsidePlugin};
use serde::de::IgnoredAny;
use serde_json::json;
use sim::{AddGame, Elapsed, Error, Options, Phase, Seats, Ticks};
use stacker::tbp::{BotMessage, HostMessage, MoveInfo, Randomizer, RandomizerKind, Start};
use stacker::{Board, HEIGHT, Moves, Moveset, Placement, Row, Spin, Streak};

use super::choose::{Side, SideItem, incoming};
use super::steer::{Target, is_near_the_field, period};
use super::{Aim, Plan};
use crate::rules::{Falling, Garbage, Matrix, Queue, Tally, Tetris};

/// Pieces a second, unless `--pps` says otherwise.
const USUAL_PACE: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    if !app.is_plugin_added::<OutsidePlugin>() {
        app.add_plugins(OutsidePlugin);
    }
    app.game::<Tetris>().systems(Phase::Decide, host_guests);
}

pub(super) fn seated(
    seat: &mut EntityWorldMut,
    options: &Options,
    pace: Option<f32>,
) -> Result<(), Error> {
    outside::seat_guest(seat, options)?;
    if seat.contains::<Guest>() {
        let host = Host {
            pace: pace.unwrap_or(USUAL_PACE),
            stage: Stage::Greeting,
            mirror: None,
        };
        seat.insert((host, Aim::default(), Plan::default()));
    }
    Ok(())
}

/// How far the talk with a seat's bot has got.
#[derive(Component)]
struct Host {
    pace: f32,
    stage: Stage,
    /// What the bot will believe once it has been told of its last move, if it has a position.
    mirror: Option<Mirror>,
}

#[derive(Clone, Copy)]
enum Stage {
    Greeting,
    AwaitingReady,
    Idle,
    /// It was shown the turn that began at this tick, at this real time. A count of pieces would
    /// not tell the last turn of a round from the first of the next.
    Thinking(Ticks, Instant),
    /// It was first asked about that turn at this real time.
    Asked(Ticks, Instant),
}

struct Mirror {
    played: Placement,
    board: Board,
    streak: Streak,
    pieces: u32,
    shown: u32,
}

/// The match, as one guest's turn needs it.
struct Turn<'a> {
    rules: &'a Tetris,
    matrix: &'a Matrix,
    queue: &'a Queue,
    tally: &'a Tally,
    garbage: &'a Garbage,
    rival: Option<(&'a Matrix, &'a Garbage)>,
    falling: &'a Falling,
    period: Ticks,
}

fn host_guests(
    matches: Query<(&Tetris, &Elapsed, &Seats)>,
    mut guests: Query<(Side, &mut Guest, &mut Host, &mut Aim, &mut Plan)>,
    sides: Query<(&Matrix, &Garbage)>,
) {
    for (side, mut guest, mut host, mut aim, mut plan) in &mut guests {
        let Ok((rules, &Elapsed(now), seats)) = matches.get(side.game.0) else {
            continue;
        };
        aim.forget_if_stale(&side);
        host.greet(&mut guest, rules);
        let Some(falling) = side.hand.falling().filter(|_| aim.0.is_none()) else {
            continue;
        };
        let rival = seats
            .get(side.seat.rival().index())
            .and_then(|&rival| sides.get(rival).ok());
        let SideItem {
            matrix,
            queue,
            tally,
            garbage,
            ..
        } = side;
        let turn = Turn {
            rules,
            matrix,
            queue,
            tally,
            garbage,
            rival,
            falling,
            period: period(rules, host.pace),
        };
        if let Some((placement, info)) = host.ask(&mut guest, &turn, now) {
            let hold = placement.location.piece != falling.placement.location.piece;
            aim.0 = Some(Target::new(
                placement,
                hold,
                &side,
                falling.born + turn.period,
            ));
            let whole = |number: Option<serde_json::Number>| {
                number.and_then(|number| number.as_f64()).unwrap_or(0.0)
            };
            plan.sequel = info
                .plan
                .into_iter()
                .skip(1)
                .take(5)
                .take_while(is_near_the_field)
                .collect();
            (plan.depth, plan.nodes) = (whole(info.depth) as u32, whole(info.nodes) as u64);
            plan.nodes_per_second = info.nps.unwrap_or(0.0);
        }
    }
}

impl Host {
    fn greet(&mut self, guest: &mut Guest, rules: &Tetris) -> Option<()> {
        if let Stage::Greeting = self.stage {
            if guest.is_stranger() {
                guest.answer::<IgnoredAny>(&["info"])?;
            }
            guest.send(&HostMessage::Rules {
                randomizer: RandomizerKind::SevenBag,
                attack: Some(rules.ruleset.attack.clone()),
            });
            self.stage = Stage::AwaitingReady;
        }
        if let Stage::AwaitingReady = self.stage {
            if let BotMessage::Error { reason } = guest.answer(&["ready", "error"])? {
                guest.fail(&format!("it will not play: {reason}"));
            }
            guest.farewell = json!({"type": "stop"});
            self.stage = Stage::Idle;
        }
        Some(())
    }

    /// Takes the talk about this piece as far as it can go now, and gives the move at its end.
    fn ask(&mut self, guest: &mut Guest, turn: &Turn, now: Ticks) -> Option<(Placement, MoveInfo)> {
        let born = turn.falling.born;
        loop {
            match self.stage {
                Stage::Greeting | Stage::AwaitingReady => return None,
                Stage::Idle => {
                    self.show(guest, turn);
                    self.stage = Stage::Thinking(born, Instant::now());
                }
                Stage::Thinking(shown, _) if shown != born => self.stage = Stage::Idle,
                Stage::Thinking(_, since) => {
                    let left = Duration::from_millis(turn.rules.think_ms.unwrap_or(0).into())
                        .saturating_sub(since.elapsed());
                    if guest.may_wait() {
                        std::thread::sleep(left);
                    } else if now < born + Ticks(turn.period.0 / 2) {
                        return None;
                    }
                    guest.send(&HostMessage::Suggest);
                    self.stage = Stage::Asked(born, Instant::now());
                }
                Stage::Asked(asked, since) => {
                    let BotMessage::Suggestion { moves, move_info } =
                        guest.answer(&["suggestion"])?
                    else {
                        return None;
                    };
                    self.stage = Stage::Idle;
                    if asked != born {
                        continue;
                    }
                    if !moves.is_empty() {
                        return self
                            .accept(guest, &moves, turn)
                            .map(|placement| (placement, move_info));
                    }
                    // A bot may have nothing yet, just after a start.
                    if guest.is_overdue(since) {
                        guest.fail("it suggested no move in time");
                    }
                    std::thread::sleep(Duration::from_millis(guest.may_wait().into()));
                    guest.send(&HostMessage::Suggest);
                    self.stage = Stage::Asked(born, since);
                }
            }
        }
    }

    /// Tells the bot of its last move or, if more than that has happened, of the whole position.
    fn show(&mut self, guest: &mut Guest, turn: &Turn) {
        let Turn {
            matrix,
            queue,
            tally,
            garbage,
            ..
        } = *turn;
        let is_in_step = |mirror: &Mirror| {
            (mirror.board, mirror.streak, mirror.pieces)
                == (*matrix.board(), tally.streak, tally.pieces)
                && mirror.shown < queue.shown
        };
        if let Some(mirror) = self.mirror.take().filter(is_in_step) {
            guest.send(&HostMessage::Play {
                placement: mirror.played,
            });
            let known = queue
                .previews
                .len()
                .saturating_sub((queue.shown - mirror.shown) as usize);
            queue
                .previews
                .iter()
                .skip(known)
                .for_each(|&piece| guest.send(&HostMessage::NewPiece { piece }));
        } else {
            if tally.pieces > 0 {
                guest.send(&HostMessage::Stop);
            }
            let is_dealing_bags = queue.shown as usize >= turn.rules.queue.len();
            guest.send(&HostMessage::Start(Start {
                hold: queue.held,
                queue: [turn.falling.placement.location.piece]
                    .into_iter()
                    .chain(queue.previews.iter().copied())
                    .collect(),
                combo: tally.streak.combo,
                back_to_back: tally.streak.back_to_back > 0,
                board: matrix
                    .rows()
                    .iter()
                    .copied()
                    .chain(std::iter::repeat(Row::default()))
                    .take(HEIGHT)
                    .collect(),
                randomizer: if is_dealing_bags {
                    Randomizer::SevenBag {
                        bag_state: queue.bag,
                    }
                } else {
                    Randomizer::Unknown
                },
            }));
        }
        if let Some((rival_matrix, rival_garbage)) = turn.rival {
            guest.send(&HostMessage::Versus {
                incoming: incoming(garbage, turn.falling.born + turn.period, turn.period),
                rival_board: rival_matrix.rows().to_vec(),
                rival_waiting: rival_garbage.lines(),
            });
        }
    }

    /// The first of `moves` that is legal, with a spin that its cells can have.
    fn accept(&mut self, guest: &mut Guest, moves: &[Placement], turn: &Turn) -> Option<Placement> {
        let (
            Turn {
                matrix,
                queue,
                tally,
                ..
            },
            current,
        ) = (turn, turn.falling.placement);
        let board = matrix.board();
        let reserve = queue
            .reserve()
            .filter(|&piece| piece != current.location.piece)
            .and_then(|piece| board.spawn(piece));
        let first_from = |start: Option<Placement>| {
            let legal: Vec<_> = start
                .into_iter()
                .chain(reserve)
                .map(|from| Moves::new(board, from, Moveset::default()))
                .collect();
            moves
                .iter()
                .filter(|it| is_near_the_field(it))
                .find_map(|&suggested| {
                    let spins = [suggested.spin, Spin::Full, Spin::Mini, Spin::None]
                        .map(|spin| Placement { spin, ..suggested }.canonical());
                    let placement = spins
                        .into_iter()
                        .find(|&placement| legal.iter().any(|moves| moves.contains(placement)))?;
                    Some((suggested, placement))
                })
        };
        let Some((played, placement)) = first_from(Some(current)) else {
            if first_from(board.spawn(current.location.piece)).is_none() {
                guest.fail("it suggested only illegal moves");
            }
            // Gravity took the piece past the way there while the bot thought.
            return Some(current.dropped(board));
        };
        let (mut board, mut streak) = (*board, tally.streak);
        streak.advance(board.lock(placement));
        self.mirror = (played.spin == placement.spin).then_some(Mirror {
            played,
            board,
            streak,
            pieces: tally.pieces + 1,
            shown: queue.shown,
        });
        Some(placement)
    }
}
