//! One round from a file to a replay, if it plays to the totals that the file records.

use std::collections::BTreeSet;

use sim::{Games, ensure};
use tape::Replay;

use super::file::{ReplayFile, Side, Stats, last_frame, time_of};
use super::model::{self, Played, Tally};
use super::options::Settings;
use super::record::{Part, Recorder};
use crate::rules::{Cue, MOST_PRESSES};

/// Unknown options that are named at most.
const MOST_NAMED: usize = 20;

/// Turns rounds into replays.
pub(crate) struct Importer(Recorder);

/// What became of a round.
pub(crate) struct Imported {
    /// Its replay, or why it has none.
    pub replay: Result<Replay, String>,
    /// For each board that could be played, whether it came to the file's totals.
    pub agrees: Vec<bool>,
    /// Options that mean nothing here. They do no harm if the totals agree.
    pub unknown: BTreeSet<String>,
}

impl Importer {
    pub(crate) fn new(games: &Games) -> Self {
        Self(Recorder::new(games))
    }

    pub(crate) fn import(&mut self, file: &ReplayFile, round: usize) -> Imported {
        let (mut agrees, mut unknown) = (Vec::new(), BTreeSet::new());
        let mut replay = self.replay(&file.rounds[round], &mut agrees, &mut unknown);
        if let Ok(replay) = &mut replay {
            replay.head.notes.date.clone_from(&file.date);
        }
        Imported {
            replay,
            agrees,
            unknown,
        }
    }

    fn replay(
        &mut self,
        sides: &[Side],
        agrees: &mut Vec<bool>,
        unknown: &mut BTreeSet<String>,
    ) -> Result<Replay, String> {
        let count = sides.len();
        ensure(
            (1..=2).contains(&count),
            &format!("it has {count} boards, and not one or two"),
        )?;
        let settings = sides.iter().map(|side| Settings::read(&side.board.options));
        let settings = settings.collect::<Result<Vec<_>, _>>()?;
        unknown.extend(
            settings
                .iter()
                .flat_map(|it| &it.unknown)
                .take(MOST_NAMED)
                .cloned(),
        );
        let [first, last] = [0, count - 1].map(|index| &settings[index]);
        let terms = |it: &Settings| (it.seed, it.opens_flat, it.goal);
        ensure(
            terms(first) == terms(last) && first.ruleset == last.ruleset,
            "its boards have different pieces or rules",
        )?;

        let played = sides.iter().zip(&settings).map(|(side, settings)| {
            model::play(&side.board, settings).map_err(|cause| of_board(side, &cause))
        });
        let played = played.collect::<Result<Vec<_>, _>>()?;
        let checks: Vec<_> = sides
            .iter()
            .zip(&played)
            .map(|(side, it)| check(side, it.tally))
            .collect();
        agrees.extend(checks.iter().map(Result::is_ok));
        let faults: Vec<_> = checks.into_iter().filter_map(Result::err).collect();
        ensure(faults.is_empty(), &faults.join("; "))?;

        let parts = sides
            .iter()
            .zip(played)
            .map(|(side, played)| part_of(side, played, sides));
        let parts = parts.collect::<Result<_, _>>()?;
        let (replay, tallies) = self.0.record(first, parts, time_of(last_frame(sides)))?;
        sides
            .iter()
            .zip(tallies)
            .try_for_each(|(side, tally)| check(side, tally))?;
        Ok(replay)
    }
}

fn part_of(
    side: &Side,
    Played { mut cues, tally }: Played,
    round: &[Side],
) -> Result<Part, String> {
    // The winner plays on until the news arrives, so the loser tops out only then.
    cues.extend(
        side.has_lost()
            .then(|| (time_of(last_frame(round)), Cue::TopOut)),
    );
    let mut frames = cues.chunk_by(|a, b| a.0 == b.0);
    if frames.any(|frame| frame.len() > MOST_PRESSES) {
        return Err(of_board(side, "too much happens in one frame"));
    }
    Ok(Part {
        name: side.name(),
        cues: cues.into(),
        pieces: tally.pieces,
    })
}

fn check(side: &Side, tally: Tally) -> Result<(), String> {
    let Stats {
        piecesplaced,
        lines,
        garbage,
    } = &side.board.results.stats;
    let figures = [
        ("pieces", tally.pieces, Some(*piecesplaced)),
        ("lines", tally.lines, Some(*lines)),
        ("attack", tally.attack, garbage.attack),
        ("garbage cleared", tally.dug, garbage.cleared),
    ];
    let differences = figures.into_iter().filter_map(|(name, ours, stored)| {
        let stored = stored.filter(|&stored| stored != ours)?;
        Some(format!("{name} {ours} for {stored}"))
    });
    let differences = differences.collect::<Vec<_>>().join(", ");
    let cause = format!("it plays to other totals than the file's ({differences})");
    ensure(differences.is_empty(), &of_board(side, &cause))
}

fn of_board(side: &Side, cause: &str) -> String {
    format!("{}'s board: {cause}", side.name())
}
