//! Reading people's files, and writing ours.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
pub(crate) mod disk;
mod toml_text;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use directories::ProjectDirs;

use crate::error::Error;

#[cfg(target_family = "wasm")]
pub use disk::when_full;
pub use toml_text::{parse_toml, parse_toml_with};

/// Where a user's settings, levels and bot profiles live: `ARCADE_DATA_DIR`, or else the
/// platform's folder. It may not exist yet.
#[derive(Resource, Clone, Debug, Deref)]
pub struct DataFolder(pub PathBuf);

impl Default for DataFolder {
    fn default() -> Self {
        let chosen = std::env::var_os("ARCADE_DATA_DIR").filter(|path| !path.is_empty());
        let usual = || ProjectDirs::from("", "", "arcade").map(|dirs| dirs.data_dir().into());
        let path = chosen.map(PathBuf::from).or_else(usual);
        Self(path.unwrap_or_else(|| "arcade-data".into()))
    }
}

/// The files in `folder` that are not hidden, by name. A folder that cannot be read has none.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let mut files = disk::list(folder);
    files.retain(|path| {
        path.file_name()
            .is_some_and(|name| !name.to_string_lossy().starts_with('.'))
    });
    files.sort();
    files
}

/// Whether there is anything at `path`.
pub fn exists(path: &Path) -> bool {
    disk::exists(path)
}

/// Opens a file, for a reader that sets its own limits.
pub fn open(path: &Path) -> Result<impl Read + use<>, Error> {
    disk::open(path).map_err(|cause| Error::file(path, cause))
}

/// Deletes a file, if it is there.
pub fn remove(path: &Path) -> Result<(), Error> {
    if exists(path) {
        disk::remove(path).map_err(|cause| Error::file(path, cause))?;
    }
    Ok(())
}

/// Moves a file.
pub fn rename(from: &Path, to: &Path) -> Result<(), Error> {
    disk::rename(from, to).map_err(|cause| cannot_write(to, &cause))
}

/// Reads a file, refusing one of more than `most_bytes`.
pub fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    disk::open(path)
        .and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::file(path, cause))?;
    if bytes.len() as u64 > most_bytes {
        let limit = most_bytes / 1024;
        return Err(Error::file(
            path,
            format!("larger than the limit of {limit} KiB"),
        ));
    }
    Ok(bytes)
}

/// Reads UTF-8, or UTF-16 with a byte-order mark. Bytes that are neither become U+FFFD.
pub fn read_text(path: &Path, most_bytes: u64) -> Result<String, Error> {
    Ok(encoding_rs::UTF_8.decode(&read(path, most_bytes)?).0.into())
}

/// Replaces a file, making its folder if need be. Whatever goes wrong, and whenever the program is
/// killed, the file is whole: the old one or the new.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    disk::write(path, bytes).map_err(|cause| cannot_write(path, &cause))
}

/// As [`write()`], but it replaces nothing: if the name is taken, it gives false.
pub fn create(path: &Path, bytes: &[u8]) -> Result<bool, Error> {
    match disk::create(path, bytes) {
        Ok(()) => Ok(true),
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists && exists(path) => Ok(false),
        Err(cause) => Err(cannot_write(path, &cause)),
    }
}

/// Makes other copies of the program wait their turn at a folder, until the result is dropped.
pub fn lock(folder: &Path) -> Result<impl Sized + use<>, Error> {
    disk::lock(folder).map_err(|cause| cannot_write(folder, &cause))
}

/// Deletes what killed writes have left anywhere in the data folder.
pub fn tidy(folder: &DataFolder) {
    disk::tidy(folder);
}

fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    // By its kind alone, since a library's own words may name a temporary file.
    match cause.kind() {
        io::ErrorKind::Other => Error::file(path, format!("cannot write it: {cause}")),
        kind => Error::file(path, format!("cannot write it: {kind}")),
    }
}
