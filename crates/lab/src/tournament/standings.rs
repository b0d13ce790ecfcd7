//! A tournament's outcome, as text and as JSON.

use std::fmt;

use serde::Serialize;
use sim::printable;

use super::rating::{Estimate, Ratings};
use super::results::Results;
use super::sequential::{Evidence, Verdict};
use crate::table::{Table, set_in};

#[derive(Serialize)]
pub(super) struct Standings {
    game: String,
    mode: String,
    /// The first seed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) seed: Option<u64>,
    #[serde(rename = "games")]
    matches: u64,
    pub(super) interrupted: bool,
    /// The highest rated first.
    players: Vec<Standing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sprt: Option<Evidence>,
    /// Whom `sprt` is about.
    #[serde(skip)]
    first_named: String,
}

#[derive(Serialize)]
struct Standing {
    name: String,
    #[serde(flatten)]
    rating: Interval,
    /// Over the next player.
    #[serde(skip_serializing_if = "Option::is_none")]
    lead: Option<Interval>,
    #[serde(flatten)]
    total: WinsDrawsLosses,
    forfeits: u64,
    /// Why it first forfeited.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// In the order of the players.
    against: Vec<WinsDrawsLosses>,
}

/// An [`Estimate`] in whole points. It is empty until matches link all the players.
#[derive(Default, Serialize)]
struct Interval {
    elo: Option<f64>,
    margin: Option<f64>,
    low: Option<f64>,
    high: Option<f64>,
    /// Which ends it has.
    bounds: Bounds,
}

#[derive(Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Bounds {
    Both,
    Lower,
    Upper,
    #[default]
    None,
}

impl From<Estimate> for Interval {
    fn from(estimate: Estimate) -> Self {
        // Adding 0 turns -0 into 0.
        let whole = |elo: f64| elo.round() + 0.0;
        Self {
            elo: Some(whole(estimate.elo)),
            margin: Some(whole(estimate.margin)),
            low: estimate.low.map(whole),
            high: estimate.high.map(whole),
            bounds: match (estimate.low, estimate.high) {
                (Some(_), Some(_)) => Bounds::Both,
                (Some(_), None) => Bounds::Lower,
                (None, Some(_)) => Bounds::Upper,
                (None, None) => Bounds::None,
            },
        }
    }
}

impl Interval {
    fn cell(&self) -> String {
        match (self.low, self.high) {
            (Some(low), Some(high)) => format!("{low} to {high}"),
            (Some(low), None) => format!("at least {low}"),
            (None, Some(high)) => format!("at most {high}"),
            (None, None) => "open".into(),
        }
    }
}

#[derive(Serialize)]
struct WinsDrawsLosses {
    wins: u64,
    draws: u64,
    losses: u64,
}

impl WinsDrawsLosses {
    fn of(results: &Results, player: usize, rivals: &[usize]) -> Self {
        let matches = |kind: usize| {
            let each = |&rival| results.between(player, rival).matches[kind];
            rivals.iter().map(each).sum()
        };
        Self {
            wins: matches(2),
            draws: matches(1),
            losses: matches(0),
        }
    }

    fn matches(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn cell(&self) -> String {
        match self.matches() {
            0 => "-".into(),
            _ => format!("{}-{}-{}", self.wins, self.draws, self.losses),
        }
    }
}

impl Standings {
    pub(super) fn new(game: &str, mode: &str, results: &Results) -> Self {
        let ratings = Ratings::of(results);
        let ratings = ratings.as_ref();
        let elo = |player| ratings.map_or(0.0, |ratings| ratings.elo(player));
        let mut order: Vec<_> = (0..results.names.len()).collect();
        order.sort_by(|&a, &b| elo(b).total_cmp(&elo(a)));

        let standing = |(place, &player): (usize, &usize)| {
            let next = ratings.zip(order.get(place + 1));
            let forfeits = results.forfeits.get(&player);
            let against = |&rival| WinsDrawsLosses::of(results, player, &[rival]);
            Standing {
                name: results.names[player].clone(),
                rating: ratings
                    .map(|ratings| ratings.rating(player).into())
                    .unwrap_or_default(),
                lead: next.map(|(ratings, &next)| ratings.lead(player, next).into()),
                total: WinsDrawsLosses::of(results, player, &order),
                forfeits: forfeits.map_or(0, |(count, _)| *count),
                reason: forfeits.map(|(_, reason)| reason.clone()),
                against: order.iter().map(against).collect(),
            }
        };
        let players: Vec<_> = order.iter().enumerate().map(standing).collect();
        Self {
            game: game.into(),
            mode: mode.into(),
            seed: None,
            matches: players
                .iter()
                .map(|player| player.total.matches())
                .sum::<u64>()
                / 2,
            interrupted: false,
            players,
            sprt: None,
            first_named: results.names.first().cloned().unwrap_or_default(),
        }
    }

    fn cross_table(&self) -> Table {
        let mut table = Table::new(2);
        let heads = [
            "",
            "player",
            "Elo",
            "95% interval",
            "lead on next",
            "points",
        ]
        .map(String::from);
        let numbers = (1..=self.players.len()).map(|place| format!("v {place}"));
        table.row(heads.into_iter().chain(numbers));
        for (place, player) in (1..).zip(&self.players) {
            let points = player.total.wins as f64 + player.total.draws as f64 / 2.0;
            let share = 100.0 * points / player.total.matches().max(1) as f64;
            let own = [
                format!("{place}"),
                player.name.clone(),
                player.rating.elo.map_or("?".into(), |elo| elo.to_string()),
                player.rating.cell(),
                player.lead.as_ref().map(Interval::cell).unwrap_or_default(),
                format!("{share:.1}%"),
            ];
            table.row(
                own.into_iter()
                    .chain(player.against.iter().map(WinsDrawsLosses::cell)),
            );
        }
        table
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (game, mode, matches) = (&self.game, printable(&self.mode), self.matches);
        write!(out, "{game} {mode}, {matches} matches")?;
        if let Some(seed) = self.seed {
            write!(out, " from seed {seed}")?;
        }
        let cut = if self.interrupted {
            ", interrupted"
        } else {
            ""
        };
        writeln!(out, "{cut}. Cells are wins-draws-losses.\n")?;
        write!(out, "{}", self.cross_table())?;

        if self
            .players
            .iter()
            .any(|player| player.rating.elo.is_none())
        {
            writeln!(
                out,
                "\nNo ratings: matches do not yet link all the players."
            )?;
        } else if (self.players.iter()).any(|player| player.rating.bounds != Bounds::Both) {
            writeln!(
                out,
                "\nA clean sweep gives a one-sided bound: the gap may be far wider than it is rated.\n\
                 Ratings have a mean of 1500, so it leaves each of them open on one side, or on both."
            )?;
        }
        for player in &self.players {
            if let Some(reason) = &player.reason {
                let (name, count) = (printable(&player.name), player.forfeits);
                let reason = set_in(reason);
                writeln!(
                    out,
                    "\n{name} forfeited {count} matches. The first: {reason}"
                )?;
            }
        }
        if let Some(evidence) = self.sprt {
            let (name, elo) = (printable(&self.first_named), evidence.elo);
            let verdict = match evidence.verdict {
                Verdict::Stronger => format!("{name} is stronger"),
                Verdict::NotStronger => format!("{name} is not {elo} Elo stronger"),
                Verdict::Undecided => "undecided; raise --games".into(),
            };
            writeln!(
                out,
                "\nSequential test: {verdict} ({}).",
                evidence.progress()
            )?;
        }
        Ok(())
    }
}
