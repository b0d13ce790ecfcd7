//! A tournament's outcome, as text and as JSON.

use std::fmt;

use serde::Serialize;
use sim::printable;

use super::rating::rate;
use super::results::Results;
use super::sequential::{Evidence, Verdict};
use crate::table::Table;

#[derive(Serialize)]
pub(super) struct Standings {
    game: String,
    mode: String,
    /// The first seed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) seed: Option<u64>,
    games: u64,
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
    /// Absent until games link all the players.
    elo: Option<f64>,
    /// Half the width of the 95% interval.
    margin: Option<f64>,
    #[serde(flatten)]
    total: Record,
    forfeits: u64,
    /// Why it first forfeited.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// In the order of the players.
    against: Vec<Record>,
}

#[derive(Serialize)]
struct Record {
    wins: u64,
    draws: u64,
    losses: u64,
}

impl Record {
    fn of(results: &Results, player: usize, rivals: &[usize]) -> Self {
        let games = |kind: usize| {
            let each = |&rival| results.between(player, rival).games[kind];
            rivals.iter().map(each).sum()
        };
        Self {
            wins: games(2),
            draws: games(1),
            losses: games(0),
        }
    }

    fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn cell(&self) -> String {
        match self.games() {
            0 => "-".into(),
            _ => format!("{}-{}-{}", self.wins, self.draws, self.losses),
        }
    }
}

impl Standings {
    pub(super) fn new(game: &str, mode: &str, results: &Results) -> Self {
        let ratings = rate(results);
        let rating = |player: usize| ratings.as_ref().map(|ratings| ratings[player]);
        let elo = |player| rating(player).map_or(0.0, |rating| rating.elo);
        let mut order: Vec<_> = (0..results.names.len()).collect();
        order.sort_by(|&a, &b| elo(b).total_cmp(&elo(a)));

        let standing = |&player: &usize| {
            let forfeits = results.forfeits.get(&player);
            let against = |&rival| Record::of(results, player, &[rival]);
            Standing {
                name: results.names[player].clone(),
                elo: rating(player).map(|rating| rating.elo.round()),
                margin: rating(player).map(|rating| rating.margin.round()),
                total: Record::of(results, player, &order),
                forfeits: forfeits.map_or(0, |(count, _)| *count),
                reason: forfeits.map(|(_, reason)| reason.clone()),
                against: order.iter().map(against).collect(),
            }
        };
        let players: Vec<_> = order.iter().map(standing).collect();
        Self {
            game: game.into(),
            mode: mode.into(),
            seed: None,
            games: players
                .iter()
                .map(|player| player.total.games())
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
        let heads = ["", "player", "Elo", "95%", "points"].map(String::from);
        let numbers = (1..=self.players.len()).map(|place| format!("v {place}"));
        table.row(heads.into_iter().chain(numbers));
        for (place, player) in (1..).zip(&self.players) {
            let points = player.total.wins as f64 + player.total.draws as f64 / 2.0;
            let share = 100.0 * points / player.total.games().max(1) as f64;
            let own = [
                format!("{place}"),
                player.name.clone(),
                player.elo.map_or("?".into(), |elo| elo.to_string()),
                player
                    .margin
                    .map_or("?".into(), |margin| format!("±{margin}")),
                format!("{share:.1}%"),
            ];
            table.row(
                own.into_iter()
                    .chain(player.against.iter().map(Record::cell)),
            );
        }
        table
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (game, mode, games) = (&self.game, printable(&self.mode), self.games);
        write!(out, "{game} {mode}, {games} games")?;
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

        if self.players.iter().any(|player| player.elo.is_none()) {
            writeln!(out, "\nNo ratings: games do not yet link all the players.")?;
        }
        for player in &self.players {
            if let Some(reason) = &player.reason {
                let (name, count) = (printable(&player.name), player.forfeits);
                let reason = printable(reason);
                writeln!(out, "\n{name} forfeited {count} games. The first: {reason}")?;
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
