//! The totals of a run of one set-up.

use std::collections::BTreeMap;
use std::fmt;

use sim::Report;

use crate::Z_95 as Z;
use crate::table::Table;

#[derive(Default)]
pub(super) struct Summary {
    games: u64,
    seconds: f64,
    seats: Vec<SeatTotals>,
}

#[derive(Default)]
struct SeatTotals {
    name: String,
    wins: u64,
    score: f64,
    stats: BTreeMap<String, f64>,
}

impl Summary {
    pub(super) fn games(&self) -> u64 {
        self.games
    }

    pub(super) fn add(&mut self, report: &Report) {
        self.games += 1;
        self.seconds += report.seconds;
        self.seats
            .resize_with(report.seats.len(), SeatTotals::default);
        for (totals, seat) in self.seats.iter_mut().zip(&report.seats) {
            totals.name.clone_from(&seat.name);
            totals.score += seat.score as f64;
            for (name, &value) in &seat.stats {
                *totals.stats.entry(name.clone()).or_default() += value as f64;
            }
        }
        if let Some(winner) = report.winner {
            self.seats[winner.index()].wins += 1;
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (games, several) = (self.games as f64, self.games > 1);
        let mean = |total: &f64| format!("{:.*}", usize::from(several), total / games);
        let stats = self.seats.iter().take(1).flat_map(|seat| seat.stats.keys());

        let mut table = Table::new(1);
        let wins = ["wins", "95% interval"].into_iter().filter(|_| several);
        let heads = ["seat"].into_iter().chain(wins).chain(["score"]);
        table.row(heads.chain(stats.map(String::as_str)));
        for seat in &self.seats {
            let mut row = vec![seat.name.clone()];
            if several {
                let [low, high] = wilson(seat.wins as f64, games).map(|share| 100.0 * share);
                row.extend([seat.wins.to_string(), format!("{low:.1}-{high:.1}%")]);
            }
            row.extend(
                [&seat.score]
                    .into_iter()
                    .chain(seat.stats.values())
                    .map(mean),
            );
            table.row(row);
        }
        if several {
            let seconds = mean(&self.seconds);
            writeln!(
                out,
                "{games} games. A game's mean length is {seconds} s; scores and statistics are means."
            )?;
        }
        write!(out, "{table}")
    }
}

/// Wilson's interval for a chance of winning, which holds even at none or all of the games.
fn wilson(wins: f64, games: f64) -> [f64; 2] {
    let middle = wins + Z * Z / 2.0;
    let reach = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [middle - reach, middle + reach].map(|end| (end / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_those_of_the_textbooks() {
        let percent = |wins, games| wilson(wins, games).map(|end| (end * 1000.0).round() / 10.0);
        assert_eq!(percent(81.0, 263.0), [25.5, 36.6]);
        assert_eq!(percent(0.0, 20.0), [0.0, 16.1]);
    }
}
