//! Files in a browser's local storage: the path is the key, and each byte is one character.

use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use web_sys::Storage;

static MAKE_ROOM: OnceLock<Box<dyn Fn() -> bool + Send + Sync>> = OnceLock::new();

/// When the browser's storage is full, a write calls this for as long as it can delete something.
pub fn when_full(make_room: impl Fn() -> bool + Send + Sync + 'static) {
    MAKE_ROOM.set(Box::new(make_room)).ok();
}

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    storage.ok_or_else(|| io::Error::other("this browser offers no storage"))
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let text = storage()?
        .get_item(&path.to_string_lossy())
        .ok()
        .flatten()
        .ok_or(ErrorKind::NotFound)?;
    Ok(text.chars().map(|letter| letter as u8).collect())
}

pub(super) fn list(folder: &Path) -> Vec<PathBuf> {
    let Ok(storage) = storage() else {
        return Vec::new();
    };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    keys.map(PathBuf::from)
        .filter(|path| path.parent() == Some(folder))
        .collect()
}

pub(super) fn exists(path: &Path) -> bool {
    read(path).is_ok()
}

pub(super) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    read(path).map(Cursor::new)
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let text: String = bytes.iter().copied().map(char::from).collect();
    while storage()?.set_item(&path.to_string_lossy(), &text).is_err() {
        if !MAKE_ROOM.get().is_some_and(|make_room| make_room()) {
            return Err(io::Error::other("the browser's storage is full"));
        }
    }
    Ok(())
}

pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if exists(path) {
        return Err(ErrorKind::AlreadyExists.into());
    }
    write(path, bytes)
}

/// A write is one step here, and leaves nothing behind.
pub(super) fn tidy(_: &Path) {}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    storage()?
        .remove_item(&path.to_string_lossy())
        .map_err(|_| ErrorKind::PermissionDenied.into())
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &read(from)?)?;
    remove(from)
}

/// Local storage has no lock, and a page changes a document within one turn of its event loop.
pub(super) fn lock(_: &Path) -> io::Result<impl Sized + use<>> {
    Ok(true)
}
