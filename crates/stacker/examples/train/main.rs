//! Trains the evaluation's network from nothing by self-play. A seed always gives the same file.
//!
//! `train --out FILE [--dig true] [--rounds N] [--seed N]`

#[path = "../common/mod.rs"]
mod common;
mod digging;
mod model;
mod sample;
mod self_play;

use std::{collections::VecDeque, sync::Arc};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use stacker::search::learning::{Network, Threat};

use self::{
    common::option,
    model::Model,
    self_play::{Effort, Record, play},
};

/// Pieces played under each threat in a round.
const PIECES: [(Threat, usize); 3] = [
    (Threat::None, 2_500),
    (Threat::Seen, 4_500),
    (Threat::Unseen, 3_000),
];
const BATCH: usize = 256;
/// Batches in a round, which shows each position about twelve times in all.
const BATCHES: usize = 480;
/// Positions remembered at most. Early on it is fewer, as old ones go stale sooner.
const MEMORY: usize = 1_000_000;
const LEARNING_RATE: f32 = 0.001;

fn main() -> std::io::Result<()> {
    let Some(out) = option::<String>("out") else {
        eprintln!("usage: train --out FILE [--dig true] [--rounds N] [--seed N]");
        std::process::exit(2);
    };
    let is_dig = option("dig").unwrap_or(false);
    let rounds: usize = option("rounds").unwrap_or(700);
    let mut random = Pcg32::seed_from_u64(option("seed").unwrap_or(1));
    let mut network = Arc::new(Network::new(&[0.0; _]));
    let mut model = None;
    let mut memory = VecDeque::new();
    let (mut records, mut loss) = ([Record::default(); PIECES.len()], 0.0);
    for round in 1..=rounds {
        let progress = round as f32 / rounds as f32;
        let effort = match (is_dig, progress < 0.4) {
            (false, true) => Effort { depth: 3, width: 4 },
            (false, false) => Effort { depth: 5, width: 8 },
            (true, true) => Effort { depth: 2, width: 4 },
            (true, false) => Effort { depth: 3, width: 4 },
        };
        for ((threat, pieces), record) in PIECES.into_iter().zip(&mut records) {
            let until = memory.len() + pieces;
            while memory.len() < until {
                memory.extend(match is_dig {
                    true => digging::play(&network, effort, record, &mut random),
                    false => play(&network, threat, effort, record, &mut random),
                });
            }
        }
        memory.drain(
            ..memory
                .len()
                .saturating_sub(MEMORY.min(30_000 + 2_000 * round)),
        );

        let mut draw = |count| -> Vec<_> {
            let mut one = || memory[random.random_range(0..memory.len())].example(&mut random);
            (0..count).map(|_| one()).collect()
        };
        let model = model.get_or_insert_with(|| Model::new(&draw(10_000)));
        for _ in 0..BATCHES {
            loss += model.learn(&draw(BATCH), LEARNING_RATE * (1.03 - progress)) / BATCHES as f32;
        }
        let parameters = model.parameters();
        network = Arc::new(Network::new(&parameters));
        if round % 20 == 0 || round == rounds {
            let [solo, seen, unseen] = std::mem::take(&mut records);
            let error = (std::mem::take(&mut loss) / 20.0).sqrt();
            match is_dig {
                true => println!("round {round}: error {error:.2}; {seen}"),
                false => println!(
                    "round {round}: error {error:.2}; solo {solo}; seen {seen}; unseen {unseen}"
                ),
            }
            std::fs::write(&out, parameters.map(f32::to_le_bytes).as_flattened())?;
        }
    }
    Ok(())
}
