//! Asks about each piece, and picks a placement from the answer.

use bevy::prelude::*;
use sim::{BotDice, Dice, Elapsed, Seats, Thinker, Ticks};
use stacker::search::{self, Answer, Candidate, Goal, Hold, Request, Rival, Variant};
use stacker::{Moveset, Step, WIDTH};

use super::plan::nodes_per_second;
use super::question::PlacementQuestion;
use super::side::{Side, SideItem, incoming, period};
use super::steer::Target;
use super::{Aim, Plan, Profile};
use crate::rules::{Falling, Mode, PREVIEWS, Round, Tetris};

/// The placements that a plan keeps, and that a mistake is made among.
const SHORTLIST: usize = 4;
/// The most of its time for a piece that a bot spends before its first key.
const THINKING_SHARE: f32 = 0.6;

pub(super) fn choose_placements(
    matches: Query<(&Tetris, &Elapsed, &Round, &Seats)>,
    mut bots: Query<(
        Side,
        &Profile,
        &mut Thinker<PlacementQuestion>,
        &mut Plan,
        &mut Aim,
        &mut BotDice,
    )>,
    sides: Query<Side>,
) {
    for (side, profile, mut thinker, mut plan, mut aim, mut dice) in &mut bots {
        let Ok((rules, &Elapsed(now), round, seats)) = matches.get(side.owner.0) else {
            continue;
        };
        aim.forget_if_stale(&side);
        // Gravity may lock the piece before the answer comes.
        if thinker.question().is_some()
            && (plan.asked_at != side.totals.pieces || side.piece_state.falling().is_none())
        {
            thinker.cancel();
        }
        let Some(falling) = side.piece_state.falling().filter(|_| aim.0.is_none()) else {
            continue;
        };
        let profile = &profile.at(round.time);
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
                nodes_per_second: nodes_per_second(answer.nodes, spent),
                asked_at: 0,
            };
        } else if thinker.question().is_none() {
            let at_most = Ticks::from_seconds(period.seconds() * THINKING_SHARE);
            let wait = side.time_to_look(rules, profile.reaction_ms.due(now, at_most) - now);
            let rival = side.rival(seats).and_then(|rival| sides.get(rival).ok());
            let mut request = describe(rules, &side, falling, profile, wait);
            if profile.watchful {
                watch(
                    &mut request,
                    rules,
                    (&side, rival),
                    [falling.born + period, period],
                );
            }
            request.seed = dice.seed();
            plan.asked_at = side.totals.pieces;
            thinker.ask(
                PlacementQuestion {
                    request,
                    variant: side.variant(rules),
                    perfect_clears: profile.perfect_clears,
                    four_rules: profile.four_rules,
                    think_ms: rules.think_ms,
                },
                now + wait,
            );
        }
    }
}

/// All that a player can see now, as a question for a search.
pub(crate) fn position(
    rules: &Tetris,
    side: &SideItem,
    rival: Option<SideItem>,
) -> Option<(Request, Variant)> {
    let (falling, profile) = (side.piece_state.falling()?, Profile::default());
    let period = period(rules, profile.pps);
    let mut request = describe(rules, side, falling, &profile, Ticks(0));
    watch(
        &mut request,
        rules,
        (side, rival),
        [falling.born + period, period],
    );
    request.nodes = Some(profile.nodes.into());
    Some((request, side.variant(rules)))
}

/// Adds the waiting garbage and the rival, for a player who locks at a tick and then once a period.
fn watch(
    request: &mut Request,
    rules: &Tetris,
    (side, rival): (&SideItem, Option<SideItem>),
    [lock_at, period]: [Ticks; 2],
) {
    if rules.mode.is_fight() {
        request.incoming = incoming(side.garbage, lock_at, period);
        request.rival = rival.map(|rival| Rival {
            board: *rival.matrix.board(),
            waiting: rival.garbage.lines(),
        });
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
    let gravity = side.gravity(rules);
    let piece = falling.after(wait, gravity, &board);
    let lands_first = gravity.rows_in(wait) > 2 && piece.step(Step::Down, &board).is_none();
    let left = rules
        .goal
        .unwrap_or(0)
        .saturating_sub(rules.progress(side.totals));
    let goal = match rules.mode {
        _ if profile.tidy => Goal::Survival,
        Mode::Versus | Mode::Royale | Mode::Practice => Goal::Versus,
        Mode::Marathon | Mode::Ultra => Goal::Score,
        Mode::Sprint => Goal::Sprint { lines: left },
        Mode::Dig => Goal::Dig {
            rows: side.matrix.garbage_rows(),
        },
        Mode::Endless => Goal::Survival,
    };
    let mut weights = profile.weights_for(goal);
    if matches!(goal, Goal::Dig { rows } if rows < left) {
        // More rows will come, so the last on the field is no finish.
        weights.finish = 0.0;
    }
    Request {
        held: side.queue.held,
        hold: match (profile.holds, side.queue.hold_spent) {
            (false, _) => Hold::Never,
            (true, true) => Hold::Spent,
            (true, false) => Hold::Ready,
        },
        queue: side.queue.previews.iter().copied().take(PREVIEWS).collect(),
        bag: Some(side.queue.bag),
        streak: side.totals.streak,
        rules: search::Rules {
            moveset: Moveset {
                instant_gravity: lands_first || gravity.is_instant(),
                ..side.steering(rules).moveset
            },
            attack: ruleset.attack.clone(),
            scoring: ruleset.scoring.clone(),
            garbage_cap: Some(ruleset.garbage.cap),
            messiness: ruleset.garbage.messiness,
        },
        goal,
        weights,
        depth: profile.depth,
        nodes: rules.think_ms.is_none().then_some(profile.nodes.into()),
        ..Request::new(board, piece)
    }
}

/// The best placement that keeps to the bot's well and its allowance of attack or, by mistake, one
/// of the next best.
fn pick(
    answer: &Answer,
    profile: &Profile,
    rules: &Tetris,
    side: &SideItem,
    dice: &mut Dice,
) -> Option<Candidate> {
    let allowance =
        profile.attack_per_minute * side.totals.time.seconds() / 60.0 - side.totals.attack as f32;
    let is_allowed = |candidate: &&Candidate| {
        let (mut board, mut streak) = (*side.matrix.board(), side.totals.streak);
        let (ruleset, lock) = (&rules.ruleset, board.lock(candidate.placement));
        let multiplier = 1.0 + rules.attack_growth(side.totals);
        let strike =
            (ruleset.bonuses).strike(&ruleset.attack, &mut streak, lock, false, multiplier);
        let attack = strike.lines();
        !rules.mode.is_fight()
            || rules.think_ms.is_some()
            || attack == 0
            || attack as f32 <= allowance
    };
    let is_building = rules.mode.is_fight()
        && side.totals.streak.combo == 0
        && side.matrix.board().height() < profile.stacks_to;
    let spares_the_well = |candidate: &&Candidate| {
        let mut cells = candidate.placement.location.cells().into_iter();
        !is_building || cells.all(|(x, _)| x as u32 + profile.well < WIDTH as u32)
    };
    let mut sound = answer
        .ranked
        .iter()
        .filter(|candidate| !candidate.fatal)
        .filter(spares_the_well)
        .filter(is_allowed);
    let best = sound.next().or(answer.ranked.first());
    let slip = dice
        .chance(profile.mistakes)
        .then(|| sound.nth(dice.below(2) as usize));
    slip.flatten().or(best).copied()
}
