//! A player's place on the ladder, as text and as JSON.

use std::fmt;

use serde::Serialize;
use sim::{Reaction, printable};

use crate::table::Table;

#[derive(Serialize)]
pub(super) struct Placing {
    pub game: &'static str,
    pub mode: String,
    pub name: String,
    /// The first seed.
    pub seed: u64,
    pub rating: f64,
    /// The ends of its 95% interval. An open end is null.
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// How late an outside bot or a model saw the match. One of our bots has its profile's time.
    pub reaction_ms: Option<Reaction>,
    /// The seat's other settings that bear on its play, as flags.
    pub settings: Vec<String>,
    #[serde(rename = "games")]
    pub matches: u64,
    /// From the weakest.
    pub opponents: Vec<Record>,
    pub worst_losses: Vec<KeptLoss>,
}

#[derive(Serialize)]
pub(super) struct Record {
    pub name: String,
    pub rating: f64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

#[derive(Serialize)]
pub(super) struct KeptLoss {
    pub opponent: String,
    pub replay: String,
}

impl fmt::Display for Placing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            game,
            mode,
            rating,
            matches,
            seed,
            ..
        } = self;
        let rating = match (self.low, self.high) {
            (Some(low), Some(high)) => format!("{rating} (95% interval: {low} to {high})"),
            (Some(low), None) => format!("at least {low}"),
            (None, Some(high)) => format!("at most {high}"),
            (None, None) => format!("about {rating}, from too few matches for an interval,"),
        };
        writeln!(
            out,
            "{} is rated {rating} in {game} {mode}.",
            printable(&self.name)
        )?;
        let reaction = match self.reaction_ms {
            None => "its profile's own reaction time".into(),
            Some(Reaction(0.0)) => {
                "no delay, while the ladder's bots take 150 ms or more (see --reaction-ms)".into()
            }
            Some(Reaction(time)) => format!("it saw the match {time} ms late"),
        };
        let terms = [&[reaction][..], &self.settings].concat().join("; ");
        writeln!(
            out,
            "Terms: {}.\n{matches} matches from seed {seed}:\n",
            printable(&terms)
        )?;
        let mut table = Table::new(1);
        table.row(["opponent", "rating", "won", "drawn", "lost"]);
        for it in &self.opponents {
            let [wins, draws, losses] =
                [it.wins, it.draws, it.losses].map(|count| count.to_string());
            table.row([&it.name, &it.rating.to_string(), &wins, &draws, &losses]);
        }
        write!(out, "{table}")?;
        if !self.worst_losses.is_empty() {
            writeln!(out, "\nIts worst losses, for `arcade replay`:")?;
        }
        (self.worst_losses.iter())
            .try_for_each(|loss| writeln!(out, "  {}", printable(&loss.replay)))
    }
}
