//! Files on a disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub(crate) use std::fs::{remove_file as remove, rename};

pub(super) fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
        .collect()
}

pub(super) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(super) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut new = tempfile::NamedTempFile::new_in(folder)?;
    new.write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}

/// Keeps other copies of the program from changing a folder's documents, until it is dropped.
pub(crate) fn lock(folder: &Path) -> io::Result<impl Sized + use<>> {
    fs::create_dir_all(folder)?;
    let file = File::options()
        .create(true)
        .append(true)
        .open(folder.join(".lock"))?;
    file.lock()?;
    Ok(file)
}
