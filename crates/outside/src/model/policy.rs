//! A network that fits a game, and the odds that it gives each action.

use rten_onnx::onnx::ModelProto;
use sim::{Learning, Ticks};

use super::error::Refusal;
use super::network::{Network, log_sum_exp};
use super::{framing, onnx};

const LONGEST_STEP: u32 = 1200;

pub(super) struct Policy {
    network: Network,
    pub learning: Learning,
    /// The game's controls that have as many actions as it scores.
    pub controls: usize,
    /// The time from one action to the next.
    pub step: Ticks,
}

impl Policy {
    pub(super) fn read(
        file: &[u8],
        game: &'static str,
        learning: Learning,
    ) -> Result<Self, Refusal> {
        framing::check(file)?;
        let model = ModelProto::parse_buf(file).map_err(|_| Refusal::Damaged)?;
        let graph = model.graph.as_ref().ok_or(Refusal::Damaged)?;
        let ((input, taken), observed) = (onnx::input(graph)?, learning.size());
        if let Some(taken) = taken.filter(|&taken| taken != observed) {
            return Err(Refusal::Observation {
                taken,
                game,
                observed,
            });
        }
        let network = onnx::read(graph, input, observed)?;
        let scored = network.size_of(network.output);
        let Some(controls) = learning.controls.iter().position(|it| it.actions == scored) else {
            let known = learning
                .controls
                .iter()
                .map(|it| format!("{} {}", it.actions, it.name));
            let known = known.collect::<Vec<_>>().join(" or ");
            return Err(Refusal::Actions {
                scored,
                game,
                known,
            });
        };
        let mut notes = model.metadata_props.iter();
        let step = match notes.find(|it| it.key.as_deref() == Some("ticks_per_step")) {
            Some(note) => (note.value.as_ref().and_then(|it| it.trim().parse().ok()))
                .filter(|ticks| (1..=LONGEST_STEP).contains(ticks))
                .map(Ticks)
                .ok_or(Refusal::Step)?,
            None => learning.controls[controls].steps[1],
        };
        Ok(Self {
            network,
            learning,
            controls,
            step,
        })
    }

    /// Each legal action with its share of the odds, the likeliest first. A score that is no
    /// number counts as the lowest.
    pub(super) fn odds(&self, observation: &[f32], mask: &[bool]) -> Vec<(usize, f32)> {
        let scores = self.network.run(observation).into_iter().enumerate();
        let finite = |score: f32| {
            if score.is_nan() {
                -1e6
            } else {
                score.clamp(-1e6, 1e6)
            }
        };
        let mut odds: Vec<_> = (scores.filter(|&(action, _)| mask[action]))
            .map(|(action, score)| (action, finite(score)))
            .collect();
        odds.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (best, all) = (
            odds.first().map_or(0.0, |it| it.1),
            odds.iter().map(|it| it.1),
        );
        let whole = log_sum_exp(all.map(|score| score - best));
        odds.iter_mut()
            .for_each(|(_, score)| *score = libm::expf(*score - best - whole));
        odds
    }
}
