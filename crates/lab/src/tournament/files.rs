//! Rates games that were played elsewhere, from their `match --json` lines.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use sim::{Error, Hash, Report, files};

use super::MOST_PLAYERS;
use super::results::Results;
use super::standings::Standings;

/// About two million games.
const MOST_BYTES: u64 = 512 * 1024 * 1024;

pub(super) fn rate<'a>(
    game: &str,
    paths: impl Iterator<Item = &'a PathBuf>,
) -> Result<Standings, Error> {
    let mut ledger = Ledger {
        game,
        mode: None,
        results: Results::new(Vec::new()),
        seen: HashSet::new(),
        repeats: 0,
    };
    for path in paths {
        let text = files::read_text(path, MOST_BYTES)?;
        // Files that were joined end to end may each bring a byte-order mark.
        let lines = text
            .lines()
            .map(|line| line.trim_start_matches('\u{feff}').trim());
        for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.is_empty()) {
            (ledger.add(line)).map_err(|cause| Error::line(path, Some(number), cause))?;
        }
    }
    if ledger.repeats > 0 {
        let repeats = ledger.repeats;
        writeln!(io::stderr(), "warning: left out {repeats} repeated games").ok();
    }
    let empty = || Error::Failed("the files hold no games".into());
    let mode = ledger.mode.ok_or_else(empty)?;
    Ok(Standings::new(game, &mode, &ledger.results))
}

struct Ledger<'a> {
    game: &'a str,
    /// That of the first line.
    mode: Option<String>,
    results: Results,
    /// Seed ranges that overlap would otherwise count a game twice.
    seen: HashSet<([usize; 2], u64, Hash)>,
    repeats: u64,
}

impl Ledger<'_> {
    fn add(&mut self, line: &str) -> Result<(), String> {
        let report: Report = serde_json::from_str(line).map_err(|cause| {
            let cause = cause.to_string().replace(" at line 1 ", " at ");
            format!("not a line of `arcade match --json`: {cause}")
        })?;
        let mode = self.mode.get_or_insert_with(|| report.mode.clone());
        if report.game != self.game || report.mode != *mode {
            let (found, game) = (format!("{} {}", report.game, report.mode), self.game);
            return Err(format!(
                "a game of {found}, where {game} {mode} is being rated"
            ));
        }
        let [first, second] = &report.seats[..] else {
            return Err("only games of two seats can be rated".into());
        };
        if report.winner.is_some_and(|seat| seat.index() > 1) {
            return Err("the winner is neither seat".into());
        }
        if first.name == second.name {
            return Err(format!("both seats are named '{}'", first.name));
        }
        let players = [self.player(&first.name)?, self.player(&second.name)?];
        if self.seen.insert((players, report.seed, report.hash)) {
            self.results.add(players, &report);
        } else {
            self.repeats += 1;
        }
        Ok(())
    }

    fn player(&mut self, name: &str) -> Result<usize, String> {
        let names = &mut self.results.names;
        if let Some(known) = names.iter().position(|known| known == name) {
            return Ok(known);
        }
        if names.len() == MOST_PLAYERS {
            return Err(format!("more than the limit of {MOST_PLAYERS} players"));
        }
        names.push(name.into());
        Ok(names.len() - 1)
    }
}
