//! A level as a short code, which a chat can carry. `docs/levels.md` describes it.

use std::hash::Hasher;
use std::io::{Read, Write};

use data_encoding::BASE64URL_NOPAD;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use super::bonus::Bonus;
use super::brick::Brick;
use super::dialect::Dialect;
use super::level::{Level, MAX_BOSS_HITS, MAX_COLUMNS, MAX_ENEMIES, MAX_NAME, MAX_ROWS};
use super::parse::name;

/// A code starts with this, its version and a dash.
const MARK: &str = "ark";
const VERSION: u32 = 1;
/// With its link, and any spaces. The largest level's code has under 6,000.
pub(crate) const MAX_CODE_CHARS: usize = 10_000;
/// The numbers, two names of four bytes a letter, and two bytes a cell.
const MAX_BYTES: usize = 6 + 2 * (4 * MAX_NAME + 1) + 2 * MAX_COLUMNS * MAX_ROWS;

/// Why a code is refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CodeError {
    #[error("This level code is damaged or cut short. Ask for it again, and copy all of it.")]
    Damaged,
    #[error("This is longer than any level code: the limit is {MAX_CODE_CHARS} characters.")]
    TooLong,
    #[error("This level code is from a newer arcade (version {0}).")]
    Newer(u32),
}

impl Level {
    pub(crate) fn code(&self) -> String {
        let mut bytes = self.numbers().to_vec();
        bytes.extend(format!("{}\n{}\n", self.title, self.author).bytes());
        bytes.extend(self.cells());
        wrap(&bytes)
    }

    /// A fingerprint of how it plays, whatever it is called. Players' files hold these.
    pub(crate) fn key(&self) -> String {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&self.numbers());
        hasher.write(&self.cells());
        format!("{:016x}", hasher.finish())
    }

    /// The level whose code is `text`, or is the `levels` of a link or a command, if there is one.
    pub(crate) fn from_code(text: &str) -> Option<Result<Self, CodeError>> {
        let is_seen = |letter: &char| !letter.is_whitespace() && !is_invisible(*letter);
        let seen: String = text.chars().take(MAX_CODE_CHARS).filter(is_seen).collect();
        let in_link = ["levels=", "--levels"].map(|before| Some(seen.split_once(before)?.1));
        let mut starts = [Some(seen.trim_start_matches(WRAPPING))]
            .into_iter()
            .chain(in_link);
        let (version, rest) = starts.find_map(|start| versioned(start?))?;
        let body = rest.split(['&', '#']).next()?.trim_end_matches(WRAPPING);
        Some(match version {
            _ if text.chars().nth(MAX_CODE_CHARS).is_some() => Err(CodeError::TooLong),
            VERSION => unwrap(body)
                .and_then(|it| unpack(&it))
                .ok_or(CodeError::Damaged),
            0 => Err(CodeError::Damaged),
            _ => Err(CodeError::Newer(version)),
        })
    }

    fn numbers(&self) -> [u8; 6] {
        let (extent, is_foreign) = (self.extent(), !self.dialect.is_own());
        let [columns, rows] = [extent.columns, extent.rows].map(|count| count as u8);
        [
            columns,
            rows,
            self.enemies,
            self.boss,
            self.drops,
            is_foreign.into(),
        ]
    }

    /// Each cell's character, and then each cell's capsule from 1.
    fn cells(&self) -> Vec<u8> {
        let cells = self.extent().cells();
        let symbol = |cell| self.brick(cell).map_or(Brick::EMPTY, Brick::symbol) as u8;
        let capsule = |cell| self.capsules().get(&cell).map_or(0, |&it| it as u8 + 1);
        cells
            .clone()
            .map(symbol)
            .chain(cells.map(capsule))
            .collect()
    }
}

/// What people and chats put round a code.
const WRAPPING: [char; 9] = ['"', '\'', '`', '<', '>', '(', ')', '.', ','];

/// Some chats break a long word with these.
fn is_invisible(letter: char) -> bool {
    matches!(
        letter,
        '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}'
    )
}

/// A phone's keyboard may have given the mark a capital.
fn versioned(code: &str) -> Option<(u32, &str)> {
    let (head, rest) = code.split_once('-')?;
    let version = head.to_ascii_lowercase().strip_prefix(MARK)?.parse().ok()?;
    Some((version, rest))
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn wrap(bytes: &[u8]) -> String {
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::best());
    let packed = packer.write_all(bytes).and_then(|()| packer.finish());
    let packed = packed.expect("it writes to memory");
    let body = BASE64URL_NOPAD.encode(&[&packed[..], &checksum(&packed)].concat());
    format!("{MARK}{VERSION}-{body}")
}

fn unwrap(body: &str) -> Option<Vec<u8>> {
    let whole = BASE64URL_NOPAD.decode(body.as_bytes()).ok()?;
    let (packed, _) =
        (whole.split_last_chunk()).filter(|(packed, sum)| checksum(packed) == **sum)?;
    let (mut bytes, most) = (Vec::new(), MAX_BYTES as u64 + 1);
    DeflateDecoder::new(packed)
        .take(most)
        .read_to_end(&mut bytes)
        .ok()?;
    Some(bytes)
}

fn unpack(bytes: &[u8]) -> Option<Level> {
    let (&numbers @ [columns, rows, enemies, boss, drops, dialect], rest) =
        bytes.split_first_chunk()?;
    let mut level = Level::empty(columns.into(), rows.into());
    level.enemies = enemies.min(MAX_ENEMIES);
    (level.boss, level.drops) = (boss.min(MAX_BOSS_HITS), drops.min(100));
    level.dialect = [Dialect::Own, Dialect::LBreakout][usize::from(dialect > 0)];

    let mut parts = rest.splitn(3, |&byte| byte == b'\n');
    let mut next_name = || name(str::from_utf8(parts.next()?).ok()?, 0).ok();
    (level.title, level.author) = (next_name()?, next_name()?);
    let (cells, extent) = (parts.next()?, level.extent());
    let (symbols, capsules) = cells.split_at_checked(extent.columns * extent.rows)?;
    for ((cell, &symbol), &capsule) in extent.cells().zip(symbols).zip(capsules) {
        level.set_brick(cell, Brick::from_symbol(symbol.into()));
        level.set_capsule(
            cell,
            capsule
                .checked_sub(1)
                .and_then(|it| Bonus::all().nth(it.into())),
        );
    }
    // Whatever was out of range, unknown or left over makes a difference here.
    (level.numbers() == numbers && level.cells() == cells).then_some(level)
}

#[cfg(test)]
mod tests;
