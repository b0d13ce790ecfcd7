//! The totals of a run of one set-up.

use std::collections::BTreeMap;
use std::fmt;

use sim::Report;

use crate::statistics::wilson;
use crate::table::Table;

/// Many seats are too many for a column each, so their rows have these statistics, and no others.
const OF_A_CROWD: [&str; 3] = ["place", "knockouts", "attack"];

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

        let mut table = Table::new(1);
        let wins = ["wins", "95% interval"].into_iter().filter(|_| several);
        let is_crowd = self.seats.len() > 2;
        let has_it = |name: &&str| is_crowd && self.seats[0].stats.contains_key(*name);
        let shown: Vec<_> = OF_A_CROWD.into_iter().filter(has_it).collect();
        let figures = ["score"].into_iter().chain(shown.iter().copied());
        table.row(["seat"].into_iter().chain(wins).chain(figures));
        for seat in &self.seats {
            let mut row = vec![seat.name.clone()];
            if several {
                let [low, high] = wilson(seat.wins as f64, matches).map(|share| 100.0 * share);
                row.extend([seat.wins.to_string(), format!("{low:.1}-{high:.1}%")]);
            }
            row.push(mean(&seat.score));
            row.extend(
                shown
                    .iter()
                    .map(|&name| mean(seat.stats.get(name).unwrap_or(&0.0))),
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
        write!(out, "{table}")?;

        // A game has too many statistics for a column each.
        let first = self.seats.first().filter(|_| shown.is_empty());
        let Some(first) = first.filter(|seat| !seat.stats.is_empty()) else {
            return Ok(());
        };
        let mut table = Table::new(1);
        let names = self.seats.iter().map(|seat| seat.name.as_str());
        table.row(["statistic"].into_iter().chain(names));
        for name in first.stats.keys() {
            let totals = self
                .seats
                .iter()
                .map(|seat| seat.stats.get(name).unwrap_or(&0.0));
            table.row([name.clone()].into_iter().chain(totals.map(mean)));
        }
        write!(out, "\n{table}")
    }
}
