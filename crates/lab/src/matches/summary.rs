//! The totals of a run of one set-up.

use std::collections::BTreeMap;
use std::fmt;

use sim::Report;

use crate::statistics::wilson;
use crate::table::Table;

#[derive(Default)]
pub(super) struct Summary {
    matches: u64,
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
    pub(super) fn matches(&self) -> u64 {
        self.matches
    }

    pub(super) fn add(&mut self, report: &Report) {
        self.matches += 1;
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
        let (matches, several) = (self.matches as f64, self.matches > 1);
        let mean = |total: &f64| format!("{:.*}", usize::from(several), total / matches);
        let stats = self.seats.iter().take(1).flat_map(|seat| seat.stats.keys());

        let mut table = Table::new(1);
        let wins = ["wins", "95% interval"].into_iter().filter(|_| several);
        let heads = ["seat"].into_iter().chain(wins).chain(["score"]);
        table.row(heads.chain(stats.map(String::as_str)));
        for seat in &self.seats {
            let mut row = vec![seat.name.clone()];
            if several {
                let [low, high] = wilson(seat.wins as f64, matches).map(|share| 100.0 * share);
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
                "{matches} matches. Their mean length is {seconds} s; scores and statistics are means."
            )?;
        }
        write!(out, "{table}")
    }
}
