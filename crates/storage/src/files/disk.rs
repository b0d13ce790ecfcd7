//! Files on a disk.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::thread::sleep;
use std::time::Duration;

use tempfile::NamedTempFile;

/// Begins the name of a file that is being written.
const UNFINISHED: &str = ".arcade-tmp";
/// The same in release 0.1. Other programs use it too, so it counts only in the data folder.
const ONCE_UNFINISHED: &str = ".tmp";
const RANDOM_LETTERS: usize = 6;
/// No write takes this long, so such a file's program was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(30);
/// How often Windows is asked again for a file that is in use, and the wait between two tries.
const TRIES_WHILE_BUSY: u32 = 40;
const WAIT_WHILE_BUSY: Duration = Duration::from_millis(25);

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    patiently(|| fs::remove_file(path))
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

/// On Windows, a virus scanner or an indexer holds a new file for a moment, and nobody can move,
/// replace or delete it until then.
fn patiently(mut act: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    for _ in 0..TRIES_WHILE_BUSY {
        let result = act();
        match result.as_ref().err().and_then(io::Error::raw_os_error) {
            Some(ACCESS_DENIED | SHARING_VIOLATION) if cfg!(windows) => sleep(WAIT_WHILE_BUSY),
            _ => return result,
        }
    }
    act()
}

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
    if let Some(old) = old.filter(|_| cfg!(unix)) {
        // Not every file system has permissions to set.
        new.as_file().set_permissions(old.permissions()).ok();
    }
    // Unlike `persist`, this replaces a file that is open for reading on Windows too.
    rename(&new.into_temp_path(), &path)
}

pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let (folder, name) = (path.parent().zip(path.file_name())).ok_or(ErrorKind::InvalidFilename)?;
    fs::create_dir_all(folder)?;
    // Only in this form does Windows move a path of over 260 characters for `persist_noclobber`.
    let path = fs::canonicalize(folder).map_or_else(|_| path.clone(), |folder| folder.join(name));
    let mut new = Some(write_beside(&path, bytes)?.into_temp_path());
    patiently(|| {
        let moved = new
            .take()
            .map_or(Ok(()), |new| new.persist_noclobber(&path));
        moved.map_err(|refusal| {
            new = Some(refusal.path);
            refusal.error
        })
    })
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
        fs::remove_file(path).ok();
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
    match file.lock() {
        // On a drive that has no locks, saving without one is better than never saving.
        Err(cause) if cause.kind() != ErrorKind::Unsupported => Err(cause),
        _ => Ok(file),
    }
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
    fn a_file_that_is_being_read_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        write(&file, b"old").unwrap();
        let reader = open(&file).unwrap();
        // Where an open file cannot be replaced, the write waits for its reader.
        let reading = std::thread::spawn(|| {
            sleep(WAIT_WHILE_BUSY);
            io::read_to_string(reader).unwrap()
        });
        write(&file, b"new").unwrap();
        assert_eq!(reading.join().unwrap(), "old");
        assert_eq!(fs::read(&file).unwrap(), b"new");
    }

    #[test]
    #[cfg(windows)]
    fn a_file_that_a_scanner_holds_for_a_moment_is_replaced_and_removed() {
        use std::os::windows::fs::OpenOptionsExt;

        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        let hold = || {
            let held = File::options()
                .read(true)
                .share_mode(1)
                .open(&file)
                .unwrap();
            assert!(fs::remove_file(&file).is_err());
            std::thread::spawn(|| {
                sleep(WAIT_WHILE_BUSY);
                drop(held);
            })
        };
        write(&file, b"old").unwrap();
        hold();
        write(&file, b"new").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
        hold();
        remove(&file).unwrap();
    }

    #[test]
    #[cfg(windows)]
    fn a_name_that_windows_forbids_is_refused_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["a:b", "what?", "a|b", "NUL"] {
            assert!(create(&folder.path().join(name), b"x").is_err(), "{name}");
        }
        for name in ["a:b", "what?", "a|b"] {
            assert!(write(&folder.path().join(name), b"x").is_err(), "{name}");
        }
        assert_eq!(list(folder.path()), [] as [PathBuf; 0]);
    }

    #[test]
    fn a_path_may_be_longer_than_260_characters() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder
            .path()
            .join("long ".repeat(30) + "é")
            .join("name".repeat(40));
        create(&file, b"old").unwrap();
        write(&file, b"new").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
    }

    #[test]
    fn creating_a_name_in_another_letter_case_never_replaces_a_file() {
        let folder = tempfile::tempdir().unwrap();
        let [upper, lower] = ["Ada", "ada"].map(|name| folder.path().join(name));
        create(&upper, b"first").unwrap();
        let is_taken = exists(&lower);
        assert_eq!(create(&lower, b"second").is_err(), is_taken);
        assert_eq!(fs::read(&upper).unwrap(), b"first");
    }

    #[test]
    fn creating_a_file_never_replaces_one() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        create(&file, b"first").unwrap();
        let refusal = create(&file, b"second").unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::AlreadyExists);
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
