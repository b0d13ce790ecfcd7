//! The bots' systems: each tick one makes its plan, and its hand hears of that late.

use bevy::prelude::*;
use physics::{Paddle, PaddleIntent, Position};
use serde::{Deserialize, Serialize};
use sim::{BotDice, BotKind, Delay, Elapsed, InMatch, Inputs, Seat};

use super::plan::Plan;
use super::profile::Profile;
use super::route::STEP_TICKS;
use super::sight::{Scene, Sight};
use crate::levels::Bonus;
use crate::rules::{Arkanoid, Boosts, Capsule, Court, Foes, Lineup, Mode, Wall};

pub(super) fn make_plans(
    matches: Query<(&Arkanoid, Lineup, &Elapsed)>,
    mut bots: Query<(
        &Profile,
        &BotKind,
        &Sight,
        &mut Plan,
        &mut BotDice,
        &Seat,
        &Paddle,
        &Position,
        &Boosts,
        &InMatch,
    )>,
    courts: Query<(&Court, &Wall, &Foes)>,
    paddles: Query<(&Paddle, &Position)>,
    capsules: Query<(&Capsule, &Position)>,
) {
    for (profile, &kind, sight, mut plan, mut dice, &seat, paddle, centre, boosts, owner) in
        &mut bots
    {
        let was_meeting = plan.is_meeting;
        if kind == BotKind::Textbook {
            plan.follow(profile, paddle, centre.0, &sight.flights);
        } else {
            if let Ok((rules, lineup, &Elapsed(now))) = matches.get(owner.0)
                && now.0.is_multiple_of(STEP_TICKS)
                && let Ok((court, wall, foes)) = courts.get(lineup.court(rules.court_of(seat)))
            {
                let coming: Vec<_> = capsules
                    .iter_many(lineup.capsules())
                    .filter(|(capsule, _)| capsule.toward == seat)
                    .map(|(capsule, at)| (capsule.bonus, at.0))
                    .collect();
                let rival = (rules.mode == Mode::Duel).then(|| lineup.seat(seat.rival()));
                let rival = rival.and_then(|rival| paddles.get(rival).ok());
                let scene = Scene {
                    rules,
                    profile,
                    now,
                    court,
                    wall,
                    foes,
                    paddle,
                    centre: centre.0,
                    boosts,
                    rival: rival.map(|(paddle, centre)| (paddle, centre.0)),
                    flights: &sight.flights,
                    capsules: &coming,
                };
                plan.foresee(&scene, &mut dice);
            }
            plan.follow_unforeseen(profile, paddle, centre.0, &sight.flights);
            plan.expect_move(profile, paddle, centre.0);
        }
        if plan.is_meeting != was_meeting {
            plan.draw_errors(profile, &mut dice);
        }
        plan.fire = sight.holds_ball || boosts.has(Bonus::Laser);
    }
}

/// A goal and a trigger for each tick, on their way to the hand: this is a bot's reaction time.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Nerves(Delay<(f32, bool)>);

pub(super) fn move_paddles(
    mut bots: Query<(&Profile, &Plan, &mut Nerves, &Position, &mut PaddleIntent), Without<Inputs>>,
) {
    bots.iter_mut()
        .for_each(|(profile, plan, mut nerves, centre, mut intent)| {
            if let Some((goal, fire)) = profile
                .reaction
                .delay(&mut nerves.0, (plan.goal, plan.fire))
            {
                *intent = PaddleIntent {
                    fire,
                    ..profile.hand().follow(centre.x, goal)
                };
            }
        });
}
