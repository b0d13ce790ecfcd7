//! Asks about each piece, and picks a placement from the answer.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{BotDice, Dice, Elapsed, InMatch, Seat, Seats, Thinker, Ticks};
use stacker::search::{self, Answer, Candidate, Goal, Hold, Incoming, Reason, Request, Rival};
use stacker::{Moveset, Placement, Step};

use super::question::Ask;
use super::steer::{Target, is_near_the_field, period};
use super::{Aim, Profile};
use crate::rules::{Falling, Garbage, Gravity, Hand, Matrix, Mode, Queue, Tally, Tetris};

/// The placements that a plan keeps, and that a mistake is made among.
const SHORTLIST: usize = 4;
/// The most of its time for a piece that a bot spends before its first key.
const THINKING_SHARE: f32 = 0.6;

/// What a bot made of its latest piece, for the view to draw.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// The best placements, best first.
    pub best: Vec<Candidate>,
    /// The pieces that it means to play after the one that it chose.
    pub sequel: Vec<Placement>,
    pub reasons: Vec<Reason>,
    pub depth: u32,
    pub nodes: u64,
    /// By the clock, so it is for show only.
    #[serde(skip)]
    pub nodes_per_second: f64,
    /// The pieces that had been locked when the open question was asked.
    asked_at: u32,
}

impl Plan {
    pub(super) fn is_sound(&self) -> bool {
        let mut placements = self.best.iter().map(|it| &it.placement).chain(&self.sequel);
        self.best.len() + self.sequel.len() + self.reasons.len() <= 64
            && placements.all(is_near_the_field)
    }
}

/// What a player can see of their own side.
#[derive(QueryData)]
pub(super) struct Side {
    pub seat: &'static Seat,
    pub game: &'static InMatch,
    pub hand: &'static Hand,
    pub matrix: &'static Matrix,
    pub queue: &'static Queue,
    pub garbage: &'static Garbage,
    pub tally: &'static Tally,
}

pub(super) fn choose_placements(
    matches: Query<(&Tetris, &Elapsed, &Seats)>,
    mut bots: Query<(
        Side,
        &Profile,
        &mut Thinker<Ask>,
        &mut Plan,
        &mut Aim,
        &mut BotDice,
    )>,
    sides: Query<Side>,
) {
    for (side, profile, mut thinker, mut plan, mut aim, mut dice) in &mut bots {
        let Ok((rules, &Elapsed(now), seats)) = matches.get(side.game.0) else {
            continue;
        };
        aim.forget_if_stale(&side);
        // Gravity may lock the piece before the answer comes.
        if thinker.question().is_some()
            && (plan.asked_at != side.tally.pieces || side.hand.falling().is_none())
        {
            thinker.cancel();
        }
        let Some(falling) = side.hand.falling().filter(|_| aim.0.is_none()) else {
            continue;
        };
        let period = period(rules, profile.pps);

        if let Some((answer, spent)) = thinker.take_answer() {
            let Some(choice) = pick(&answer, profile, rules, &side, &mut dice) else {
                continue;
            };
            aim.0 = Some(Target::new(
                choice.placement,
                choice.hold,
                &side,
                falling.born + period,
            ));
            let is_best = answer.plan.first() == Some(&choice.placement);
            *plan = Plan {
                best: answer.ranked.into_iter().take(SHORTLIST).collect(),
                sequel: answer
                    .plan
                    .into_iter()
                    .skip(1)
                    .filter(|_| is_best)
                    .collect(),
                reasons: answer.reasons,
                depth: answer.depth,
                nodes: answer.nodes,
                nodes_per_second: answer.nodes as f64 / spent.as_secs_f64().max(1e-6),
                asked_at: 0,
            };
        } else if thinker.question().is_none() {
            let reaction = (profile.reaction_ms / 1000.0).min(period.seconds() * THINKING_SHARE);
            let wait = Ticks::from_seconds(reaction).max(Ticks(1));
            let rival = seats
                .rival_of(*side.seat)
                .and_then(|rival| sides.get(rival).ok());
            let mut request = describe(rules, &side, falling, profile, wait);
            if profile.watchful && rules.mode == Mode::Versus {
                request.incoming = incoming(side.garbage, falling.born + period, period);
                request.rival = rival.map(|rival| Rival {
                    board: *rival.matrix.board(),
                    waiting: rival.garbage.lines(),
                });
            }
            request.seed = dice.seed();
            plan.asked_at = side.tally.pieces;
            thinker.ask(
                Ask {
                    request,
                    four_rules: profile.four_rules,
                    think_ms: rules.think_ms,
                },
                now + wait,
            );
        }
    }
}

/// The position as it will be when the bot has thought for `wait`.
fn describe(
    rules: &Tetris,
    side: &SideItem,
    falling: &Falling,
    profile: &Profile,
    wait: Ticks,
) -> Request {
    let (board, ruleset) = (*side.matrix.board(), &rules.ruleset);
    let gravity = Gravity::of(rules, *side.seat, side.tally);
    let piece = falling.after(wait, gravity, &board);
    let lands_first = gravity.rows_in(wait) > 2 && piece.step(Step::Down, &board).is_none();
    let left = rules
        .goal
        .unwrap_or(0)
        .saturating_sub(rules.progress(side.tally));
    let goal = match rules.mode {
        _ if profile.tidy => Goal::Survival,
        Mode::Versus => Goal::Versus,
        Mode::Marathon | Mode::Ultra => Goal::Score,
        Mode::Sprint => Goal::Sprint { lines: left },
        Mode::Dig => Goal::Dig {
            rows: side.matrix.garbage_rows(),
        },
        Mode::Endless => Goal::Survival,
    };
    Request {
        held: side.queue.held,
        hold: match (profile.holds, side.queue.hold_spent) {
            (false, _) => Hold::Never,
            (true, true) => Hold::Spent,
            (true, false) => Hold::Ready,
        },
        queue: side.queue.previews.iter().copied().collect(),
        bag: Some(side.queue.bag),
        streak: side.tally.streak,
        rules: search::Rules {
            moveset: Moveset {
                instant_gravity: lands_first || gravity.is_instant(),
                ..rules.moveset(gravity)
            },
            attack: ruleset.attack.clone(),
            scoring: ruleset.scoring.clone(),
            garbage_cap: Some(ruleset.garbage.cap),
            messiness: ruleset.garbage.messiness,
        },
        goal,
        weights: profile.weights_for(goal),
        depth: profile.depth,
        nodes: rules.think_ms.is_none().then_some(profile.nodes.into()),
        ..Request::new(board, piece)
    }
}

/// The waiting garbage, for a player whose next lock is at `lock_at`, and each later one a `period` on.
pub(super) fn incoming(garbage: &Garbage, lock_at: Ticks, period: Ticks) -> Vec<Incoming> {
    let wave = |&(lines, ready): &(u32, Ticks)| Incoming {
        lines,
        delay: (ready - lock_at).0.div_ceil(period.0),
    };
    garbage.waiting.iter().map(wave).collect()
}

/// The best placement within the bot's allowance of attack or, by mistake, one of the next best.
fn pick(
    answer: &Answer,
    profile: &Profile,
    rules: &Tetris,
    side: &SideItem,
    dice: &mut Dice,
) -> Option<Candidate> {
    let allowance =
        profile.attack_per_minute * side.tally.time.seconds() / 60.0 - side.tally.attack as f32;
    let is_allowed = |candidate: &&Candidate| {
        let (mut board, mut streak) = (*side.matrix.board(), side.tally.streak);
        let attack = rules
            .ruleset
            .attack
            .lines(streak.advance(board.lock(candidate.placement)));
        rules.mode != Mode::Versus
            || rules.think_ms.is_some()
            || attack == 0
            || attack as f32 <= allowance
    };
    let mut sound = answer
        .ranked
        .iter()
        .filter(|candidate| !candidate.fatal)
        .filter(is_allowed);
    let best = sound.next().or(answer.ranked.first());
    let slip = dice
        .chance(profile.mistakes)
        .then(|| sound.nth(dice.below(2) as usize));
    slip.flatten().or(best).copied()
}
