//! How true a judge's chances come. Every seat counts at every second, and a draw is shared.

use std::path::Path;

use crate::Done;
use crate::dump::Dump;

/// Sums over some chances.
#[derive(Clone, Copy, Default)]
struct Tenth {
    count: f64,
    said: f64,
    came: f64,
}

/// Sums of squared errors: of the judge, and of the ratings alone.
#[derive(Clone, Copy, Default)]
struct Brier {
    count: f64,
    judge: f64,
    ratings: f64,
}

impl Brier {
    fn add(&mut self, other: Self, times: f64) {
        self.count += other.count * times;
        self.judge += other.judge * times;
        self.ratings += other.ratings * times;
    }

    fn print(self, over: &str) {
        let [judge, ratings] = [self.judge, self.ratings].map(|sum| sum / self.count);
        let gain = 100.0 * (1.0 - judge / ratings);
        println!("Brier score, {over}: {judge:.4}; ratings alone {ratings:.4}; {gain:.1}% better");
    }
}

pub(crate) fn run(path: &Path, dump: &Dump) -> Done {
    let scales = dump.scales(path)?;
    let mut tenths = [Tenth::default(); 10];
    let (mut by_second, mut by_match) = (Brier::default(), Brier::default());
    for played in &dump.matches {
        let (by_ratings, mut own) = (odds(dump, &dump.ratings(played)), Brier::default());
        for sides in dump.positions(played) {
            for (seat, chance) in scales.chances(&sides).into_iter().enumerate() {
                let shared = 1.0 / sides.len() as f64;
                let came = played.winner.map_or(shared, |it| f64::from(it == seat));
                let said = f64::from(chance);
                let tenth = &mut tenths[((said * 10.0) as usize).min(9)];
                tenth.count += 1.0;
                tenth.said += said;
                tenth.came += came;
                own.count += 1.0;
                own.judge += (said - came).powi(2);
                own.ratings += (by_ratings[seat] - came).powi(2);
            }
        }
        by_second.add(own, 1.0);
        by_match.add(own, 1.0 / own.count);
    }

    let (game, mode) = (&dump.heading.game, &dump.heading.mode);
    println!(
        "{game} {mode}, {} matches\ntenth  chances   said   came",
        dump.matches.len()
    );
    let mut worst = 0.0_f64;
    for (index, tenth) in tenths.iter().enumerate().filter(|(_, it)| it.count > 0.0) {
        let [said, came] = [tenth.said, tenth.came].map(|sum| 100.0 * sum / tenth.count);
        println!("{:5} {:8} {said:6.1} {came:6.1}", index + 1, tenth.count);
        worst = worst.max((said - came).abs());
    }
    println!("The worst tenth is {worst:.1} points out");
    by_second.print("every second alike");
    by_match.print("every match alike");
    Ok(())
}

/// Each seat's chance by the tour's curve. For two seats it is what `arcade odds` prints.
fn odds(dump: &Dump, ratings: &[f64]) -> Vec<f64> {
    let odds = |&rating: &f64| 10_f64.powf(dump.game.elo(rating) / 400.0);
    let all: f64 = ratings.iter().map(odds).sum();
    ratings.iter().map(|rating| odds(rating) / all).collect()
}
