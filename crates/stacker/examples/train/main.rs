//! Trains one of the evaluation's networks from nothing by self-play. A seed always gives the same file.
//!
//! `train [narrow | duel | spinning | digging] --out FILE [--rounds N] [--seed N]`, by default the first.

#[path = "../common/mod.rs"]
mod common;
mod course;
mod digging;
mod model;
mod sample;
mod self_play;

use std::{collections::VecDeque, io, sync::Arc};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use stacker::search::learning::{
    Network,
    Size::{Narrow, Wide},
};

use self::{
    common::option,
    course::{COURSES, Course},
    model::Model,
    self_play::Record,
};

const BATCH: usize = 256;
/// Batches in a round, which shows each position about twelve times in all.
const BATCHES: usize = 480;
/// Positions remembered at most. Early on it is fewer, as old ones go stale sooner.
const MEMORY: usize = 2_000_000;
const LEARNING_RATE: f32 = 0.001;
/// Rounds between two reports.
const REPORT: usize = 20;

fn main() -> io::Result<()> {
    let name = std::env::args().nth(1).filter(|it| !it.starts_with("--"));
    let name = name.as_deref().unwrap_or("narrow");
    let course = COURSES.iter().find(|course| course.name == name);
    let (Some(course), Some(out)) = (course, option::<String>("out")) else {
        eprintln!(
            "usage: train [narrow | duel | spinning | digging] --out FILE [--rounds N] [--seed N]"
        );
        std::process::exit(2);
    };
    match course.size {
        Narrow => train::<{ Narrow.first() }, { Narrow.second() }>(course, &out),
        Wide => train::<{ Wide.first() }, { Wide.second() }>(course, &out),
    }
}

fn train<const FIRST: usize, const SECOND: usize>(course: &Course, out: &str) -> io::Result<()> {
    let rounds = option("rounds").unwrap_or(course.rounds);
    let mut random = Pcg32::seed_from_u64(option("seed").unwrap_or(1));
    let mut file = vec![0; 4 * course.size.parameters()];
    let mut model = None;
    let mut memory = VecDeque::new();
    let (mut records, mut loss) = (vec![Record::default(); course.games.len()], 0.0);
    for round in 1..=rounds {
        let progress = round as f32 / rounds as f32;
        let network = &Arc::new(Network::from_bytes(&file).expect("it has the course's size"));
        memory.extend(course.play(network, progress, &mut records, &mut random));
        let kept = MEMORY.min(30_000 + 2_000 * round);
        memory.drain(..memory.len().saturating_sub(kept));

        let mut draw = |count| -> Vec<_> {
            let mut one =
                || memory[random.random_range(0..memory.len())].example(course.size, &mut random);
            (0..count).map(|_| one()).collect()
        };
        let model = model.get_or_insert_with(|| Model::<FIRST, SECOND>::new(&draw(10_000)));
        for _ in 0..BATCHES {
            loss += model.learn(&draw(BATCH), LEARNING_RATE * (1.03 - progress)) / BATCHES as f32;
        }
        file = (model.parameters().into_iter().flat_map(f32::to_le_bytes)).collect();
        if round % REPORT == 0 || round == rounds {
            let error = (std::mem::take(&mut loss) / REPORT as f32).sqrt();
            print!("round {round}: error {error:.2}");
            for ((game, _), record) in course.games.iter().zip(&mut records) {
                print!("; {} {}", game.name(), std::mem::take(record));
            }
            println!();
            std::fs::write(out, &file)?;
        }
    }
    Ok(())
}
