//! Plays a knock-out, and says how each tie went.

use std::fmt;
use std::ops::ControlFlow;

use serde::Serialize;
use sim::{Error, Headless, Played, Tie, Tournament, printable};

use crate::pool::{MatchList, Pool};
use crate::signals;
use crate::table::Table;

#[derive(Serialize)]
pub(super) struct Bracket {
    game: String,
    mode: String,
    seed: u64,
    #[serde(rename = "games")]
    matches: usize,
    interrupted: bool,
    champion: Option<String>,
    /// From the first to the final, without the byes.
    stages: Vec<Vec<NamedTie>>,
}

#[derive(Serialize)]
struct NamedTie {
    players: [String; 2],
    wins: [u64; 2],
    winner: Option<String>,
}

pub(super) fn play(
    app: &Headless,
    pool: &mut Pool,
    mut tournament: Tournament,
    names: &[String],
) -> Result<Bracket, Error> {
    tournament.check().map_err(Error::Usage)?;
    signals::catch();
    while let mut fixtures = tournament.to_play()
        && let Some(first_seed) = fixtures.first().map(|it| it.seed)
        && !signals::interrupted()
    {
        fixtures.retain(|it| it.seed == first_seed);
        let sides: Vec<_> = fixtures.iter().map(|it| it.players).collect();
        let list = MatchList {
            launches: &pool.pair_off(app, &tournament, &sides)?,
            first_seed,
            rounds: 1,
        };
        pool.bar.inc_length(list.count());
        pool.play(list, |launch, report| {
            tournament.record(Played::of(&fixtures[launch], &report));
            Ok(ControlFlow::Continue(()))
        })?;
    }

    let name = |player: Option<usize>| Some(names[player?].clone());
    let named = |tie: Tie| {
        Some(NamedTie {
            players: [name(tie.players[0])?, name(tie.players[1])?],
            wins: tie.wins,
            winner: name(tie.winner),
        })
    };
    let stages = tournament.bracket().into_iter();
    Ok(Bracket {
        seed: tournament.seed,
        matches: tournament.played_count(),
        interrupted: signals::interrupted(),
        champion: name(tournament.champions().pop()),
        stages: (stages.map(|ties| ties.into_iter().filter_map(named).collect())).collect(),
        game: tournament.setup.game,
        mode: tournament.setup.mode,
    })
}

impl fmt::Display for Bracket {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (game, mode, matches, seed) = (&self.game, &self.mode, self.matches, self.seed);
        writeln!(out, "{game} {mode}: {matches} matches from seed {seed}\n")?;
        let mut table = Table::new(4);
        for (left, ties) in (0..self.stages.len()).rev().zip(&self.stages) {
            for NamedTie { players, wins, .. } in ties {
                let score = format!("{}-{}", wins[0], wins[1]);
                table.row([&Tie::stage_name(left), &players[0], &score, &players[1]]);
            }
        }
        writeln!(out, "{table}")?;
        match &self.champion {
            Some(name) => writeln!(out, "{} wins.", printable(name)),
            None => writeln!(out, "It was interrupted."),
        }
    }
}
