//! Rates matches that were played elsewhere, from their `match --json` lines.

use std::collections::HashSet;
use std::path::PathBuf;

use sim::{End, Error, Hash, Report, SeatReport, files};

use super::results::{Results, tell_apart};

const MOST_PLAYERS: usize = sim::Tournament::MOST_PLAYERS;
use super::standings::Standings;
use crate::fingerprints::name_on_terms;
use crate::progress::warn;

/// About a million and a half matches.
const MOST_BYTES: u64 = 512 * 1024 * 1024;

pub(super) fn rate<'a>(
    game: &str,
    paths: impl Iterator<Item = &'a PathBuf>,
) -> Result<Standings, Error> {
    let mut read = ReadSoFar {
        game,
        ..ReadSoFar::default()
    };
    for path in paths {
        let text = files::read_text(path, MOST_BYTES)?;
        // Files that were joined end to end may each bring a byte-order mark.
        let lines = text
            .lines()
            .map(|line| line.trim_start_matches('\u{feff}').trim());
        for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.is_empty()) {
            (read.add(line)).map_err(|cause| Error::line(path, Some(number), cause))?;
        }
    }
    if read.repeats > 0 {
        warn(&format!("left out {} repeated matches", read.repeats));
    }
    if read.unmarked > 0 {
        warn(&format!(
            "{} lines have no `rules`, so they are taken to share their rules, and bots by name",
            read.unmarked
        ));
    }
    let names: Vec<_> = read.players.into_iter().map(|(name, _)| name).collect();
    read.results.names = tell_apart(&names);
    if read.results.names != names {
        warn("different bots share a name; each is numbered in the order of its first match");
    }
    let empty = || Error::Failed("the files hold no matches".into());
    Ok(Standings::new(
        game,
        &read.mode.ok_or_else(empty)?,
        &read.results,
    ))
}

#[derive(Default)]
struct ReadSoFar<'a> {
    game: &'a str,
    /// That of the first line.
    mode: Option<String>,
    /// The fingerprint of the first line that has one.
    rules: Option<String>,
    /// In seconds: the longest match, and the shortest that `--max-seconds` stopped.
    longest: f64,
    limit: Option<f64>,
    /// Each one's name, and its profile's fingerprint.
    players: Vec<(String, Option<String>)>,
    results: Results,
    /// Seed ranges that overlap would otherwise count a match twice.
    seen: HashSet<([usize; 2], u64, Hash)>,
    repeats: u64,
    /// Lines without fingerprints.
    unmarked: u64,
}

impl ReadSoFar<'_> {
    fn add(&mut self, line: &str) -> Result<(), String> {
        let report: Report = serde_json::from_str(line).map_err(|cause| {
            let cause = cause.to_string().replace(" at line 1 ", " at ");
            let cause = cause.replace("expected f64", "expected a number");
            let cause = cause.replace("expected u64", "expected a whole number");
            let cause = cause.replace("expected u8", "expected a seat's index");
            format!("not a line of `arcade match --json`: {cause}")
        })?;
        self.check_alike(&report)?;
        let [first, second] = &report.seats[..] else {
            return Err("only matches of two seats can be rated".into());
        };
        if report.winner.is_some_and(|seat| seat.index() > 1) {
            return Err("the winner is neither seat".into());
        }
        let players = [self.player(first)?, self.player(second)?];
        if players[0] == players[1] {
            return Err(format!("both seats are named '{}'", first.name));
        }
        if self.seen.insert((players, report.seed, report.hash)) {
            self.results.add(players, &report);
        } else {
            self.repeats += 1;
        }
        Ok(())
    }

    /// Refuses a match that was played on other terms than those before it.
    fn check_alike(&mut self, report: &Report) -> Result<(), String> {
        let mode = self.mode.get_or_insert_with(|| report.mode.clone());
        if report.game != self.game || report.mode != *mode {
            let (found, game) = (format!("{} {}", report.game, report.mode), self.game);
            return Err(format!(
                "a match of {found}, where {game} {mode} is being rated"
            ));
        }
        let differs = |what| {
            Err(format!(
                "this match has {what} than those before it; rate them apart"
            ))
        };
        match &report.rules {
            Some(rules) if rules != self.rules.get_or_insert_with(|| rules.clone()) => {
                return differs("another goal, or other rules, levels or handicaps,");
            }
            Some(_) => {}
            None => self.unmarked += 1,
        }
        // A limit that no match reached has changed no result.
        self.longest = self.longest.max(report.seconds);
        if report.end == End::Limit {
            self.limit = Some(report.seconds.min(self.limit.unwrap_or(f64::MAX)));
        }
        if self.limit.is_some_and(|limit| limit < self.longest) {
            return differs("another --max-seconds");
        }
        Ok(())
    }

    /// A seat with no fingerprint goes by its name alone.
    fn player(&mut self, seat: &SeatReport) -> Result<usize, String> {
        let own = name_on_terms(&seat.name, seat.reaction_ms);
        let is_same = |(name, profile): &(String, Option<String>)| {
            let both = profile.as_ref().zip(seat.profile.as_ref());
            *name == own && both.is_none_or(|(known, found)| known == found)
        };
        let player = self.players.iter().position(is_same);
        let player = player.unwrap_or(self.players.len());
        match self.players.get_mut(player) {
            Some((_, unknown @ None)) => unknown.clone_from(&seat.profile),
            Some(_) => {}
            None if player == MOST_PLAYERS => {
                return Err(format!("more than the limit of {MOST_PLAYERS} players"));
            }
            None => self.players.push((own, seat.profile.clone())),
        }
        Ok(player)
    }
}
