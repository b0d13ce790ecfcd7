//! Each rung plays itself for up to three minutes.

use std::time::Instant;

use crate::table::Table;
use crate::{Done, Task};

const SECONDS: f32 = 180.0;

pub(crate) fn run(task: &Task, table: &mut Table) -> Done {
    println!("rung      accuracy  seconds to review 3 minutes  longest slice in ms");
    for rung in table.game.clone().ladder() {
        let (mut accuracies, mut played, mut work, mut longest) = (Vec::new(), 0.0, 0.0, 0.0_f32);
        for seed in (task.seed..).take(task.count) {
            let match_id = table.start(rung, "", seed)?;
            let (replay, mut reviewer) = table.finish(match_id, SECONDS)?;
            let review = loop {
                let (start, review) = (Instant::now(), reviewer.advance());
                let slice = start.elapsed().as_secs_f32();
                (work, longest) = (work + slice, longest.max(slice));
                if let Some(review) = review {
                    break review;
                }
            };
            played += replay.length().seconds();
            accuracies.extend(review.seats.iter().map(|seat| seat.accuracy));
            if task.each {
                println!("  {} {:.2?}", review.says, review.seats[0].costs);
            }
        }
        let mean = accuracies.iter().sum::<f32>() / accuracies.len() as f32;
        println!(
            "{rung:9} {mean:8.1} {:28.2} {:20.1}",
            work * SECONDS / played,
            longest * 1000.0
        );
    }
    Ok(())
}
