//! Keeps the replays of a player's worst losses: to the weakest opponents, and by the most.

use std::path::{Path, PathBuf};

use sim::{Error, Fixture, Opponent, Report, Seat};
use tape::Replay;
use tempfile::TempDir;

use super::placing::KeptLoss;

const KEPT: usize = 3;

pub(super) struct Losses<'a> {
    /// Where every match is recorded, until the worst are known.
    recordings: TempDir,
    /// Each one's opponent, its share of both scores, its seed and its file.
    all: Vec<(&'a Opponent, f64, u64, PathBuf)>,
}

impl<'a> Losses<'a> {
    pub(super) fn new() -> Result<Self, Error> {
        let recordings =
            TempDir::new().map_err(|cause| Error::file(std::env::temp_dir(), cause))?;
        Ok(Self {
            recordings,
            all: Vec::new(),
        })
    }

    pub(super) fn folder(&self) -> PathBuf {
        self.recordings.path().into()
    }

    /// Notes a match that the player lost from `seat`, and that was recorded for these `sides`.
    pub(super) fn add(
        &mut self,
        opponent: &'a Opponent,
        report: &Report,
        seat: Seat,
        sides: [usize; 2],
    ) {
        let [own, other] = [seat, seat.rival()].map(|it| report.seats[it.index()].score as f64);
        let stem = Fixture::file_stem(report.seed, sides);
        let file = self
            .folder()
            .join(format!("{}-{stem}.{}", report.game, Replay::EXTENSION));
        self.all
            .push((opponent, own / (own + other).max(1.0), report.seed, file));
    }

    /// Writes the worst into a folder, under the name of their `player`.
    pub(super) fn keep_worst(
        mut self,
        player: &str,
        folder: &Path,
    ) -> Result<Vec<KeptLoss>, Error> {
        self.all
            .sort_by(|a, b| a.0.rating.total_cmp(&b.0.rating).then(a.1.total_cmp(&b.1)));
        let plain = |letter: char| {
            if letter.is_alphanumeric() {
                letter
            } else {
                '-'
            }
        };
        let player: String = player.chars().take(32).map(plain).collect();
        let keep = |(opponent, _, seed, file): &(&Opponent, _, u64, PathBuf)| {
            let name = format!(
                "{}-lost-to-{}-{seed}.{}",
                player.trim_matches('-'),
                opponent.bot,
                Replay::EXTENSION
            );
            Ok(KeptLoss {
                opponent: opponent.bot.clone(),
                replay: Replay::read(file)?
                    .keep(&folder.join(name))?
                    .display()
                    .to_string(),
            })
        };
        self.all.iter().take(KEPT).map(keep).collect()
    }
}
