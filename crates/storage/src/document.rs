//! The small files that we keep for a user: JSON, each with a format version.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::files;

const MOST_BYTES: u64 = 16 * 1024 * 1024;

/// One file in the [data folder](crate::DataFolder).
pub trait Document: Default + Serialize + DeserializeOwned {
    /// Its name.
    const FILE: &str;
    /// The format that this program writes. It leaves a later one alone.
    const VERSION: u32;

    /// Brings what has been read in an `older` format up to date. A missing file is of format 0.
    fn migrate(&mut self, _older: u32, _folder: &Path) {}

    /// Reads it. A missing one is the default, and a corrupt one is set aside.
    fn load(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(Self::FILE);
        let up_to_date = |version, mut content: Self| {
            if version < Self::VERSION {
                content.migrate(version, folder);
            }
            content
        };
        if !files::exists(&path) {
            return Ok(up_to_date(0, Self::default()));
        }
        let text = files::read_text(&path, MOST_BYTES)?;
        if let Ok(Versioned {
            version,
            content: Head {},
        }) = serde_json::from_str(&text)
        {
            check_version(&path, version, Self::VERSION)?;
        }
        match serde_json::from_str::<Versioned<Self>>(&text) {
            Ok(read) => Ok(up_to_date(read.version, read.content)),
            Err(cause) => Err(set_aside(&path, &cause.to_string())),
        }
    }

    /// Reads, changes and replaces it, while any other copy of the program waits its turn.
    fn update(folder: &Path, change: impl FnOnce(&mut Self)) -> Result<(), Error> {
        let path = folder.join(Self::FILE);
        let _lock = files::lock(folder)?;
        let (mut content, complaint) = match Self::load(folder) {
            Ok(content) => (content, Ok(())),
            Err(error) if files::exists(&path) => return Err(error),
            // A corrupt file has been set aside, so a new one can take its name.
            Err(error) => (Self::default(), Err(error)),
        };
        change(&mut content);
        let json = serde_json::to_vec_pretty(&Versioned {
            version: Self::VERSION,
            content,
        });
        files::write(&path, &json.map_err(|cause| Error::file(&path, cause))?)?;
        complaint
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// No content: reads the version of a file whatever else is in it.
#[derive(Deserialize)]
struct Head {}

/// Refuses a file whose format is later than the one that this program `knows`.
pub fn check_version(path: &Path, version: u32, knows: u32) -> Result<(), Error> {
    if version > knows {
        return Err(Error::file(
            path,
            format!("it is from a newer arcade (format {version}), and was left as it is"),
        ));
    }
    Ok(())
}

/// Moves a corrupt file out of the way under a name that is not taken, and says so.
pub fn set_aside(path: &Path, cause: &str) -> Error {
    let aside = unused_path(|number| path.with_added_extension(format!("{number}.corrupt")));
    match files::disk::rename(path, &aside) {
        Ok(()) => Error::file(
            path,
            format!(
                "{cause}; it is kept as {}",
                aside.file_name().unwrap_or_default().display()
            ),
        ),
        Err(_) => Error::file(path, cause),
    }
}

/// The first of the paths for 1, 2 and so on at which there is nothing.
pub fn unused_path(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..)
        .map(numbered)
        .find(|path| !files::exists(path))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use super::*;
    use crate::Writer;

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Scores {
        scores: Vec<u32>,
    }

    impl Document for Scores {
        const FILE: &str = "scores.json";
        const VERSION: u32 = 1;
    }

    fn folder_with(text: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(Scores::FILE), text).unwrap();
        folder
    }

    #[test]
    fn a_corrupt_file_is_set_aside_and_never_overwritten() {
        let folder = folder_with("{\"version\":1,\"sco");
        let complaint = Scores::update(folder.path(), |it| it.scores.push(1)).unwrap_err();
        assert!(
            complaint
                .to_string()
                .contains("kept as scores.json.1.corrupt"),
            "{complaint}"
        );
        assert_eq!(Scores::load(folder.path()).unwrap().scores, [1]);

        fs::write(folder.path().join(Scores::FILE), "again").unwrap();
        Scores::load(folder.path()).unwrap_err();
        let kept = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(
            [kept("scores.json.1.corrupt"), kept("scores.json.2.corrupt")],
            ["{\"version\":1,\"sco", "again"]
        );
    }

    #[test]
    fn a_file_from_a_newer_version_is_left_untouched() {
        let text = r#"{"version":2,"scores":"elsewhere"}"#;
        let folder = folder_with(text);
        let refusal = Scores::update(folder.path(), |it| it.scores.push(1)).unwrap_err();
        assert!(refusal.to_string().contains("newer"));
        assert_eq!(
            fs::read_to_string(folder.path().join(Scores::FILE)).unwrap(),
            text
        );
    }

    #[test]
    fn a_file_saved_with_a_byte_order_mark_and_crlf_reads_like_a_clean_one() {
        let folder = folder_with("\u{feff}{\r\n\"version\": 1,\r\n\"scores\": [7]\r\n}\r\n");
        assert_eq!(Scores::load(folder.path()).unwrap().scores, [7]);
    }

    #[test]
    fn two_writers_at_once_lose_no_score() {
        let folder = tempfile::tempdir().unwrap();
        thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| {
                    (0..25).for_each(|score| {
                        Scores::update(folder.path(), |it| it.scores.push(score)).unwrap()
                    })
                });
            }
        });
        assert_eq!(Scores::load(folder.path()).unwrap().scores.len(), 50);
    }

    #[test]
    fn a_folder_that_cannot_be_written_gives_a_message_and_later_jobs_still_run() {
        let folder = folder_with("{}");
        let (blocked, open) = (folder.path().join(Scores::FILE), folder.path().join("open"));
        let mut writer = Writer::default();
        for folder in [blocked, open.clone()] {
            writer.write(move || Scores::update(&folder, |it| it.scores.push(1)));
        }
        writer.finish();
        assert!(writer.failures()[0].to_string().contains("cannot write it"));
        assert_eq!(Scores::load(&open).unwrap().scores, [1]);
    }
}
