//! Replay files: four lines of JSON, in gzip. See `docs/files.md`.

use std::io::{BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sim::{
    Elapsed, End, Error, Hash, Report, Seat, Snapshot, StoredSeat, StoredSnapshot,
    TICKS_PER_SECOND, Ticks, ensure, files,
};

use crate::drawings::Drawings;
use crate::notes::Notes;
use crate::recording::{MOST_HOURS, MOST_SEATINGS, Recording, Tape};
use crate::track::Track;

const VERSION: u32 = 1;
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Head {
    version: u32,
    /// Its length.
    pub ticks: Ticks,
    /// How the match ended, or stood.
    pub report: Report,
    /// What else there is to say.
    pub notes: Notes,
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
    /// A reader that does not know them skips them, and plays the same match.
    #[serde(default, skip_serializing_if = "Drawings::is_empty")]
    drawings: Drawings,
}

impl Moves {
    /// Its line. The drawings give way if they would make that too long to be read again.
    fn line(mut self) -> std::io::Result<Vec<u8>> {
        let mut line = Vec::new();
        write_line(&mut line, &self)?;
        if line.len() as u64 >= MOVES_MIB << 20 && !self.drawings.is_empty() {
            self.drawings = default();
            return self.line();
        }
        Ok(line)
    }
}

impl Replay {
    /// The ending of a replay's name.
    pub const EXTENSION: &str = "replay";

    /// What has been recorded of a match so far.
    pub fn of(world: &World, match_id: Entity) -> Option<Self> {
        let Recording {
            tape, notes, stop, ..
        } = world.get(match_id)?;
        let (ticks, report) = match stop {
            Some(stop) => (stop.at, stop.report.clone()),
            None => (
                world.get::<Elapsed>(match_id)?.0,
                Report::of(world, match_id)?,
            ),
        };
        let head = Head {
            version: VERSION,
            ticks,
            report,
            notes: notes.clone(),
        };
        Some(Self {
            head,
            tape: tape.clone(),
            resume: None,
        })
    }

    /// The same, with all that it takes to go on exactly from here.
    pub fn save_of(world: &World, match_id: Entity) -> Option<Self> {
        let state = match &world.get::<Recording>(match_id)?.stop {
            Some(stop) => stop.state.store(),
            None => Snapshot::take(world, match_id).store(),
        };
        Some(Self {
            resume: Some(state),
            ..Self::of(world, match_id)?
        })
    }

    /// Writes it, atomically.
    pub fn write(self, path: &Path) -> Result<(), Error> {
        files::write(path, &self.pack(path)?)
    }

    /// Writes it without losing any other: it replaces only itself, or an earlier part of itself.
    /// If anything else is at `path`, it is written as `NAME-2`, and so on. Gives the path that it took.
    pub fn keep(&self, path: &Path) -> Result<PathBuf, Error> {
        let bytes = self.clone().pack(path)?;
        let mut name = path.to_owned();
        for number in 2_u64.. {
            if files::exists(&name) && Self::read(&name).is_ok_and(|old| self.continues(&old)) {
                files::write(&name, &bytes)?;
                break;
            } else if !files::exists(&name) && files::create(&name, &bytes)? {
                break;
            }
            let stem = path.file_stem().unwrap_or_default().display();
            name.set_file_name(format!("{stem}-{number}.{}", Self::EXTENSION));
        }
        Ok(name)
    }

    /// Whether it holds all that `earlier` does.
    fn continues(&self, earlier: &Self) -> bool {
        let until = earlier.head.ticks;
        let mut tracks = self.tape.tracks.clone();
        tracks.iter_mut().for_each(|track| track.cut(until));
        let is_open = earlier.head.report.end == End::Limit && until <= self.head.ticks;
        (is_open || earlier.head.report == self.head.report)
            && (earlier.tape.start == self.tape.start && earlier.tape.tracks == tracks)
            && self.tape.seatings.starts_with(&earlier.tape.seatings)
    }

    fn pack(self, path: &Path) -> Result<Vec<u8>, Error> {
        self.check()
            .map_err(|cause| Error::file(path, format!("cannot write it: {cause}")))?;
        let Tape {
            start,
            tracks,
            seatings,
            hashes,
            drawings,
        } = self.tape;
        let moves = Moves {
            tracks,
            hashes,
            drawings,
        };
        let pack = || {
            let mut out = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
            write_line(&mut out, &self.head)?;
            write_line(&mut out, &States { start, seatings })?;
            write_line(&mut out, &self.resume)?;
            out.write_all(&moves.line()?)?;
            out.into_inner()?.finish()
        };
        pack().map_err(|cause| Error::file(path, cause))
    }

    /// Reads a file. A [`ReplayRunner`](crate::ReplayRunner) then finds whether it plays.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let (head, lines) = open(path)?;
        Self::read_rest(head, lines).map_err(|cause| Error::file(path, cause))
    }

    fn read_rest(head: Head, mut lines: impl BufRead) -> Result<Self, String> {
        let States { start, seatings } = read_line(&mut lines, STATE_MIB)?;
        let resume = read_line(&mut lines, STATE_MIB)?;
        let Moves {
            tracks,
            hashes,
            drawings,
        } = read_line(&mut lines, MOVES_MIB)?;
        // Gzip's checksum is read at the end.
        let is_whole = lines.fill_buf().is_ok_and(<[u8]>::is_empty);
        ensure(is_whole, "it is damaged, or cut short")?;
        let tape = Tape {
            start,
            tracks,
            seatings,
            hashes,
            drawings,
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
            self.tape.drawings.is_sound(),
            "its drawings are damaged, or too large",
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
    storage::check_version(path, version, VERSION)?;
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
