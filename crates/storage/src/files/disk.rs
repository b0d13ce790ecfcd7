//! Files on a disk.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

pub(crate) use std::fs::{remove_file as remove, rename};

/// Begins the name of a file that is being written.
const UNFINISHED: &str = ".arcade-tmp";
/// The same in release 0.1. Other programs use it too, so it counts only in the data folder.
const ONCE_UNFINISHED: &str = ".tmp";
const RANDOM_LETTERS: usize = 6;
/// No write takes this long, so such a file's program was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(30);

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

pub(super) fn list(folder: &Path) -> Vec<PathBuf> {
    entries(folder).filter(|path| path.is_file()).collect()
}

pub(super) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(super) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device is written to, never replaced.
        return fs::write(path, bytes);
    }
    // A link stays, and the file that it leads to is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let new = write_beside(&path, bytes)?;
    if let Some(old) = old {
        // Not every file system has permissions to set.
        new.as_file().set_permissions(old.permissions()).ok();
    }
    // Unlike `persist`, this replaces a file that is open for reading on Windows too.
    fs::rename(new.into_temp_path().as_ref() as &Path, path)
}

pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    write_beside(&path, bytes)?.persist_noclobber(&path)?;
    Ok(())
}

fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    if (CLEARED.lock().unwrap_or_else(PoisonError::into_inner)).insert(folder.into()) {
        clear_abandoned(folder, UNFINISHED);
    }
    // Made as any other file is: a temporary one would be for its owner alone.
    let new = tempfile::Builder::new()
        .prefix(UNFINISHED)
        .rand_bytes(RANDOM_LETTERS)
        .make_in(folder, |path| File::create_new(path))?;
    // Through the bare file, whose errors do not name a path that is about to go.
    new.as_file().write_all(bytes)?;
    new.as_file().sync_all()?;
    Ok(new)
}

fn clear_abandoned(folder: &Path, prefix: &str) {
    let is_abandoned = |path: &Path| {
        let random = path.file_name()?.to_str()?.strip_prefix(prefix)?;
        let age = path.metadata().ok()?.modified().ok()?.elapsed().ok()?;
        Some(random.len() == RANDOM_LETTERS && age > ABANDONED_AFTER)
    };
    for path in entries(folder).filter(|path| is_abandoned(path) == Some(true)) {
        remove(path).ok();
    }
}

pub(super) fn tidy(folder: &Path) {
    clear_abandoned(folder, UNFINISHED);
    clear_abandoned(folder, ONCE_UNFINISHED);
    let inner = entries(folder).filter(|path| path.is_dir() && !path.is_symlink());
    inner.for_each(|inner| tidy(&inner));
}

pub(super) fn lock(folder: &Path) -> io::Result<impl Sized + use<>> {
    fs::create_dir_all(folder)?;
    // Windows locks only a file that is open for reading or writing, and appending is neither.
    let file = File::options()
        .create(true)
        .write(true)
        .truncate(false)
        .open(folder.join(".lock"))?;
    file.lock()?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_replaced_file_keeps_its_permissions_and_its_links() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();

        write(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(
            fs::metadata(&file).unwrap().permissions().mode() & 0o777,
            0o640
        );
    }

    #[test]
    fn creating_a_file_never_replaces_one() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        create(&file, b"first").unwrap();
        let refusal = create(&file, b"second").unwrap_err();
        assert_eq!(refusal.kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&file).unwrap(), b"first");
        assert_eq!(list(folder.path()), [file]);
    }

    #[test]
    fn what_a_killed_write_left_is_cleared_and_nobody_elses_file_is() {
        let data = tempfile::tempdir().unwrap();
        let folder = data.path().join("replays");
        fs::create_dir(&folder).unwrap();
        let left = |name: &str, minutes: u64| {
            let time = SystemTime::now() - Duration::from_secs(60 * minutes);
            let path = folder.join(name);
            File::create(&path).unwrap().set_modified(time).unwrap();
            path
        };
        let files = [
            left(".arcade-tmpAbc123", 5),
            left(".tmpAbc123", 5),
            left(".arcade-tmpBusy00", 0),
            left(".tmp-notes.txt", 5),
        ];
        write(&folder.join("new"), b"").unwrap();
        assert_eq!(
            files.each_ref().map(|it| it.exists()),
            [false, true, true, true]
        );
        tidy(data.path());
        assert_eq!(
            files.each_ref().map(|it| it.exists()),
            [false, false, true, true]
        );
    }
}
