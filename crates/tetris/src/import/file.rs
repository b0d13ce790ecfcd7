//! What a `.ttrm` or `.ttr` holds, and how much of it is allowed.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};
use sim::{Error, Ticks, ensure, files, printable};

use super::events::Event;

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 32 << 20;
const MOST_ROUNDS: usize = 100;
pub(super) const FRAMES_PER_SECOND: u32 = 60;
/// Of all rounds together.
const MOST_HOURS: u64 = 3;
const LONGEST_NAME: usize = 32;

/// A file's rounds, each with a board for each player.
pub(crate) struct ReplayFile {
    /// As in a replay's notes, but in UTC. It is empty if the file has none.
    pub(super) date: String,
    pub(super) rounds: Vec<Vec<Side>>,
}

#[derive(Deserialize)]
struct Version {
    version: Option<Value>,
}

#[derive(Deserialize)]
struct Whole<R> {
    ts: Option<String>,
    #[serde(default)]
    users: Vec<User>,
    replay: R,
}

#[derive(Deserialize)]
struct User {
    username: Option<String>,
}

#[derive(Deserialize)]
struct Rounds {
    rounds: Option<Vec<Vec<Side>>>,
}

/// One player's part of a round.
#[derive(Deserialize)]
pub(super) struct Side {
    username: Option<String>,
    alive: Option<bool>,
    #[serde(rename = "replay")]
    pub board: Board,
}

#[derive(Deserialize)]
pub(super) struct Board {
    pub frames: u32,
    pub events: Vec<Event>,
    pub options: Map<String, Value>,
    pub results: Results,
}

#[derive(Deserialize)]
pub(super) struct Results {
    pub stats: Stats,
    gameoverreason: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Stats {
    pub piecesplaced: u32,
    pub lines: u32,
    #[serde(default)]
    pub garbage: GarbageStats,
}

#[derive(Default, Deserialize)]
pub(super) struct GarbageStats {
    pub attack: Option<u32>,
    pub cleared: Option<u32>,
}

impl ReplayFile {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        Self::parse(&files::read_text(path, MOST_BYTES)?).map_err(|cause| Error::file(path, cause))
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let not_one =
            |cause: serde_json::Error| format!("it is not a replay of TETR.IO's: {cause}");
        let Version { version } = serde_json::from_str(text).map_err(not_one)?;
        let version = version.ok_or("it has no version, as TETR.IO's replays do since 2024")?;
        if version != VERSION {
            let version = shortened(&version.to_string());
            return Err(format!(
                "its version is {version}, and only {VERSION} is known"
            ));
        }
        let Whole { ts, users, replay } = serde_json::from_str(text).map_err(not_one)?;
        let rounds = match replay {
            Rounds {
                rounds: Some(rounds),
            } => rounds,
            Rounds { rounds: None } => {
                let whole: Whole<Board> = serde_json::from_str(text).map_err(not_one)?;
                let username = users.into_iter().next().and_then(|user| user.username);
                vec![vec![Side {
                    username,
                    alive: None,
                    board: whole.replay,
                }]]
            }
        };
        let frames: u64 = rounds
            .iter()
            .map(|round| u64::from(last_frame(round)))
            .sum();
        ensure(
            (1..=MOST_ROUNDS).contains(&rounds.len()),
            &format!("a file has 1 to {MOST_ROUNDS} rounds"),
        )?;
        ensure(
            frames <= MOST_HOURS * 3600 * u64::from(FRAMES_PER_SECOND),
            &format!("it is longer than the limit of {MOST_HOURS} hours"),
        )?;
        let date = ts.as_deref().and_then(date_of).unwrap_or_default();
        Ok(Self { date, rounds })
    }

    pub(crate) fn round_count(&self) -> usize {
        self.rounds.len()
    }
}

impl Side {
    pub(super) fn name(&self) -> String {
        let name = self.username.as_deref().filter(|it| !it.trim().is_empty());
        shortened(name.unwrap_or("unnamed"))
    }

    pub(super) fn has_lost(&self) -> bool {
        let reason = self.board.results.gameoverreason.as_deref();
        !(self.alive).unwrap_or(!matches!(reason, Some("topout" | "garbagesmash")))
    }
}

/// When the last of a round's boards stopped.
pub(super) fn last_frame(round: &[Side]) -> u32 {
    round
        .iter()
        .map(|side| side.board.frames)
        .max()
        .unwrap_or(0)
}

/// When a frame begins.
pub(super) fn time_of(frame: u32) -> Ticks {
    Ticks(frame * (sim::TICKS_PER_SECOND / FRAMES_PER_SECOND))
}

/// A stranger's text, fit to show.
pub(super) fn shortened(text: &str) -> String {
    printable(&text.chars().take(LONGEST_NAME).collect::<String>())
}

fn date_of(stamp: &str) -> Option<String> {
    const SHAPE: &str = "0000-00-00T00:00:00.000";
    let date = stamp.get(..SHAPE.len())?;
    let shape = date.replace(|it: char| it.is_ascii_digit(), "0");
    (shape == SHAPE).then(|| date.replace('T', " "))
}
