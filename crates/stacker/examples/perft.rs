//! Times move generation: `perft [--queue IOLJSZT]`.

mod common;

use std::time::Instant;

use stacker::{Board, QueueError, parse_queue, perft};

fn main() -> Result<(), QueueError> {
    let queue = parse_queue(&common::option("queue").unwrap_or(String::from("IOLJSZT")))?;
    let start = Instant::now();
    let leaves = perft(&Board::default(), &queue);
    let seconds = start.elapsed().as_secs_f64();
    let millions = leaves as f64 / seconds / 1e6;
    println!("{leaves} leaves in {seconds:.2} s: {millions:.0} million a second");
    Ok(())
}
