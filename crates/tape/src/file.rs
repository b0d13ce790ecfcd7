//! Replay files: four lines of JSON, in gzip. See `docs/files.md`.

use std::io::{BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sim::{
    Elapsed, Error, Hash, Report, Seat, Snapshot, StoredSeat, StoredSnapshot, TICKS_PER_SECOND,
    Ticks, ensure, files, store,
};

use crate::Recording;
use crate::recording::Tape;
use crate::track::Track;

const VERSION: u32 = 1;
const MOST_HOURS: u32 = 6;
const MOST_SEATINGS: usize = 5000;
/// The longest that each line can be, unpacked, in MiB.
const HEAD_MIB: u64 = 1;
const STATE_MIB: u64 = 16;
const MOVES_MIB: u64 = 64;

/// A recorded match, as its file holds it.
#[derive(Clone)]
pub struct Replay {
    /// What a list shows of it.
    pub head: Head,
    pub(crate) tape: Tape,
    /// In a save, the match as it stood, with its bots' memory.
    pub(crate) resume: Option<StoredSnapshot>,
}

/// The first line of a replay.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Head {
    version: u32,
    /// Its length.
    pub ticks: Ticks,
    /// How the match ended, or stood.
    pub report: Report,
    /// What else there is to say.
    pub notes: Notes,
}

/// What the window knows of a match, and the rules do not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Notes {
    /// When it began, in local time.
    pub date: String,
    /// Whether it used rewind, a hint or a change of seat.
    pub helped: bool,
    /// Whether it had a handicap, or a start or a goal of the player's own.
    pub custom: bool,
    /// What it was started from, for a rematch. A reader must not trust its commands and paths.
    pub setup: sim::Setup,
}

#[derive(Deserialize)]
struct Version {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct States {
    start: Arc<StoredSnapshot>,
    seatings: Vec<(Ticks, Seat, StoredSeat)>,
}

#[derive(Serialize, Deserialize)]
struct Moves {
    tracks: Vec<Track>,
    hashes: Vec<Hash>,
}

impl Replay {
    /// The ending of a replay's name.
    pub const EXTENSION: &str = "replay";

    /// What has been recorded of a match so far.
    pub fn of(world: &World, game: Entity) -> Option<Self> {
        let Recording { tape, notes, .. } = world.get(game)?;
        let head = Head {
            version: VERSION,
            ticks: world.get::<Elapsed>(game)?.0,
            report: Report::of(world, game)?,
            notes: notes.clone(),
        };
        Some(Self {
            head,
            tape: tape.clone(),
            resume: None,
        })
    }

    /// The same, with all that it takes to go on exactly from here.
    pub fn save_of(world: &World, game: Entity) -> Option<Self> {
        Some(Self {
            resume: Some(Snapshot::take(world, game).store()),
            ..Self::of(world, game)?
        })
    }

    /// Writes it, atomically.
    pub fn write(self, path: &Path) -> Result<(), Error> {
        self.check()
            .map_err(|cause| Error::file(path, format!("cannot write it: {cause}")))?;
        let Tape {
            start,
            tracks,
            seatings,
            hashes,
        } = self.tape;
        let pack = || {
            let mut out = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
            write_line(&mut out, &self.head)?;
            write_line(&mut out, &States { start, seatings })?;
            write_line(&mut out, &self.resume)?;
            write_line(&mut out, &Moves { tracks, hashes })?;
            out.into_inner()?.finish()
        };
        files::write(path, &pack().map_err(|cause| Error::file(path, cause))?)
    }

    /// Reads a file. A [`Projector`](crate::Projector) then finds whether it plays.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let (head, lines) = open(path)?;
        Self::read_rest(head, lines).map_err(|cause| Error::file(path, cause))
    }

    fn read_rest(head: Head, mut lines: impl BufRead) -> Result<Self, String> {
        let States { start, seatings } = read_line(&mut lines, STATE_MIB)?;
        let resume = read_line(&mut lines, STATE_MIB)?;
        let Moves { tracks, hashes } = read_line(&mut lines, MOVES_MIB)?;
        // Gzip's checksum is read at the end.
        let is_whole = lines.fill_buf().is_ok_and(<[u8]>::is_empty);
        ensure(is_whole, "it is damaged, or cut short")?;
        let tape = Tape {
            start,
            tracks,
            seatings,
            hashes,
        };
        let replay = Self { head, tape, resume };
        replay.check().map(|()| replay)
    }

    /// Whether a file that cannot be opened is from a newer version, and so not corrupt.
    pub fn is_newer(path: &Path) -> bool {
        let version = files::open(path)
            .ok()
            .and_then(|file| read_line(&mut BufReader::new(GzDecoder::new(file)), HEAD_MIB).ok());
        version.is_some_and(|Version { version }| version > VERSION)
    }

    fn check(&self) -> Result<(), String> {
        let (seconds, seatings) = (self.head.ticks.0 / TICKS_PER_SECOND, &self.tape.seatings);
        ensure(
            seconds <= MOST_HOURS * 3600,
            &format!("it is longer than the limit of {MOST_HOURS} hours"),
        )?;
        ensure(
            seconds as usize == self.tape.hashes.len(),
            "its length is not that of its moves",
        )?;
        ensure(
            seatings.len() <= MOST_SEATINGS,
            &format!("it changes seats more than {MOST_SEATINGS} times"),
        )?;
        ensure(
            seatings.is_sorted_by_key(|&(tick, ..)| tick),
            "its changes of seat are out of order",
        )
    }
}

impl Head {
    /// Reads no more of a file than this.
    pub fn read(path: &Path) -> Result<Self, Error> {
        open(path).map(|(head, _)| head)
    }
}

fn open(path: &Path) -> Result<(Head, impl BufRead + use<>), Error> {
    let file = files::open(path)?;
    let mut lines = BufReader::new(GzDecoder::new(file));
    let not_one = |cause: String| Error::file(path, format!("it is not a replay: {cause}"));
    let first: serde_json::Value = read_line(&mut lines, HEAD_MIB).map_err(not_one)?;
    let Version { version } =
        Version::deserialize(&first).map_err(|cause| not_one(cause.to_string()))?;
    store::check_version(path, version, VERSION)?;
    let head = Head::deserialize(&first).map_err(|cause| not_one(cause.to_string()))?;
    let has_winner = head
        .report
        .winner
        .is_none_or(|winner| winner.index() < head.report.seats.len());
    ensure(has_winner, "its winner has no seat").map_err(not_one)?;
    Ok((head, lines))
}

fn write_line(out: &mut impl Write, value: &impl Serialize) -> std::io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

fn read_line<T: DeserializeOwned>(lines: &mut impl BufRead, most_mib: u64) -> Result<T, String> {
    let (mut line, most) = (Vec::new(), most_mib << 20);
    lines
        .take(most)
        .read_until(b'\n', &mut line)
        .map_err(|cause| format!("it is damaged, or cut short ({cause})"))?;
    ensure(
        (line.len() as u64) < most,
        &format!("a part of it is larger than the limit of {most_mib} MiB"),
    )?;
    serde_json::from_slice(&line).map_err(|cause| format!("it is damaged ({cause})"))
}
