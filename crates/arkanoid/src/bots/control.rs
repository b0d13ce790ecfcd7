//! The bots' systems: each tick one makes its plan, and its hand hears of that late.

use bevy::prelude::*;
use physics::{Delay, Paddle, PaddleIntent, Position};
use serde::{Deserialize, Serialize};
use sim::{BotDice, Elapsed, InMatch, Inputs, Members, Seat};

use super::plan::Plan;
use super::profile::Profile;
use super::route::STEP_TICKS;
use super::sight::{Scene, Sight};
use crate::levels::Bonus;
use crate::rules::{Arkanoid, Boosts, Capsule, Court, Foes, Mode, Wall};

pub(super) fn make_plans(
    matches: Query<(&Arkanoid, &Members, &Elapsed)>,
    mut bots: Query<(
        &Profile,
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
    for (profile, sight, mut plan, mut dice, &seat, paddle, centre, boosts, game) in &mut bots {
        let was_meeting = plan.is_meeting;
        if profile.foresight_seconds == 0.0 {
            plan.follow(profile, paddle, centre.0, &sight.flights);
        } else {
            if let Ok((rules, members, &Elapsed(now))) = matches.get(game.0)
                && now.0.is_multiple_of(STEP_TICKS)
                && let Ok((court, wall, foes)) =
                    courts.get(rules.court(members, rules.court_of(seat)))
            {
                let coming: Vec<_> = capsules
                    .iter_many(rules.pieces(members))
                    .filter(|(capsule, _)| capsule.toward == seat)
                    .map(|(capsule, at)| (capsule.bonus, at.0))
                    .collect();
                let rival = (rules.mode == Mode::Duel).then(|| members[seat.rival().index()]);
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
    for (profile, plan, mut nerves, centre, mut intent) in &mut bots {
        if let Some((goal, fire)) = nerves
            .0
            .pass((plan.goal, plan.fire), profile.reaction().0 as usize)
        {
            *intent = PaddleIntent {
                fire,
                ..profile.hand().follow(centre.x, goal)
            };
        }
    }
}
