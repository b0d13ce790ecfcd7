//! Measures how good reviews are. `docs/review.md` has the commands.
//!
//! `cargo run --release --no-default-features --example review -- --help`

mod accuracy;
mod blunders;
mod planted;
mod table;

use clap::Parser;

type Done<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Measures how good reviews are.
#[derive(Parser)]
struct Task {
    measure: Measure,
    game: String,
    /// How many matches, planted moves or blunders
    #[arg(long, default_value_t = 20)]
    count: usize,
    /// That of the first match
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Prints what each review says
    #[arg(long)]
    each: bool,
}

#[derive(Clone, clap::ValueEnum)]
enum Measure {
    /// The mean accuracy of each rung, and how long a review takes
    Accuracy,
    /// How often one bad move in a match of masters is among the top three moments
    Planted,
    /// How often the suggested move does better than a blunder, when both are played out
    Blunders,
}

fn main() -> Done {
    let task = Task::parse();
    let mut table = table::Table::new(&task.game)?;
    match task.measure {
        Measure::Accuracy => accuracy::run(&task, &mut table),
        Measure::Planted => planted::run(&task, &mut table),
        Measure::Blunders => blunders::run(&task, &mut table),
    }
}
