//! Plays a dig that never ends, and values its positions as `self_play` does a match's.

use std::sync::Arc;

use rand_pcg::Pcg32;
use stacker::search::{
    Goal, Request, Search, Weights,
    learning::{Network, Threat},
};

use crate::{
    common::RUBBLE,
    sample::{ROW_BURDEN, Sample},
    self_play::{Effort, LONGEST, Record, Stakes, Step, choose, holding, look_back, sample},
};

/// Lesser moves are tried only on a stack up to this high.
const SAFE_HEIGHT: u32 = 14;

/// One game's positions.
pub(crate) fn play(
    network: &Arc<Network>,
    effort: Effort,
    stakes: Stakes,
    record: &mut Record,
    random: &mut Pcg32,
) -> Vec<Sample> {
    let weights = Weights {
        finish: 0.0,
        ..Weights::for_goal(Goal::Dig { rows: 0 })
    };
    let (mut player, mut steps) = (holding(random), Vec::new());
    player.add_rubble(RUBBLE);
    while steps.len() < LONGEST && !player.lost {
        let rows = player.rubble;
        let request = Request {
            weights,
            goal: Goal::Dig { rows },
            ..effort.request(&player, random)
        };
        let answer = Search::with_network(request, network.clone()).ranking();
        let rank = choose(
            &answer,
            stakes.exploration,
            player.board.height() <= SAFE_HEIGHT,
            random,
        );
        let score = answer.ranked[0].score + ROW_BURDEN * rows as f32;
        let value = stakes.present_value(score, answer.depth, weights.urgency);
        let sample = Sample {
            rubble: Some(rows),
            ..sample(&player, Threat::None, 0, value)
        };
        let dug = player.play(answer.ranked[rank].placement).dug;
        player.add_rubble(RUBBLE);
        steps.push(Step {
            sample,
            gain: (weights.goal_line + ROW_BURDEN) * dug as f32 - stakes.par,
            explored: rank > 0,
        });
        record.pieces += 1;
        record.lines += dug;
        record.defeats += u32::from(player.lost);
    }
    look_back(steps, player.lost.then_some(stakes.defeat), weights.urgency).collect()
}
