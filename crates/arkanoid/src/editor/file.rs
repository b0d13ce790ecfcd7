//! Opens and saves the editor's file, without ever losing an old one.

use std::path::{Path, PathBuf};

use sim::{DataFolder, Error, files};
use storage::unused_path;

use crate::levels::{self, Level, MAX_FILE_BYTES};
use crate::shelf;

/// Where the levels are saved.
pub(super) struct Destination {
    pub path: PathBuf,
    /// What we last wrote there. Anything else that is found there is kept.
    written: Vec<u8>,
}

impl Destination {
    /// A name that is not taken, in the user's own folder.
    pub(super) fn fresh(name: &str, folder: &DataFolder) -> Self {
        Self::at(&shelf::fresh_path(name, folder))
    }

    /// Gives the set another name in the library. A file from elsewhere stays where it is.
    pub(super) fn rename(&mut self, name: &str, folder: &DataFolder) -> Result<(), Error> {
        if name == shelf::title_of(&self.path) {
            return Ok(());
        }
        let Self { path, .. } = Self::fresh(name, folder);
        if shelf::is_own(&self.path, folder) && files::exists(&self.path) {
            files::rename(&self.path, &path)?;
        }
        self.path = path;
        Ok(())
    }

    /// The levels of `file`, if it exists and is not blank. An LBreakout set is saved as a copy in our format.
    pub(super) fn open(
        file: Option<&Path>,
        folder: &DataFolder,
    ) -> Result<(Vec<Level>, Self), Error> {
        let Some(file) = file else {
            return Ok((Vec::new(), Self::fresh("", folder)));
        };
        let is_empty =
            || files::read(file, MAX_FILE_BYTES).is_ok_and(|text| text.trim_ascii().is_empty());
        let set = (files::exists(file) && !is_empty())
            .then(|| levels::read(file))
            .transpose()?
            .unwrap_or_default();
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        // Nothing is lost with a file that is just as the editor would write it.
        let written = levels::write(&set.levels).into_bytes();
        let destination = match set.foreign {
            true => Self::fresh(&name, folder),
            false => Self {
                written,
                ..Self::at(file)
            },
        };
        Ok((set.levels, destination))
    }

    /// By its whole path, so that a draft finds it from any folder.
    pub(super) fn at(path: &Path) -> Self {
        Self {
            path: std::path::absolute(path).unwrap_or_else(|_| path.into()),
            written: Vec::new(),
        }
    }

    /// Writes the levels. A file that someone else wrote, with its comments, is first copied to `.bak`.
    pub(super) fn save(&mut self, levels: &[Level]) -> Result<(), Error> {
        let old = files::exists(&self.path)
            .then(|| files::read(&self.path, MAX_FILE_BYTES))
            .transpose()?;
        if let Some(old) = old.filter(|old| *old != self.written) {
            files::write(
                &unused_path(|number| self.path.with_added_extension(format!("{number}.bak"))),
                &old,
            )?;
        }
        let new = levels::write(levels).into_bytes();
        files::write(&self.path, &new)?;
        self.written = new;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blank_file_opens_as_a_new_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new.txt");
        std::fs::write(&path, "\r\n").unwrap();
        let (levels, destination) =
            Destination::open(Some(&path), &DataFolder(folder.path().into())).unwrap();
        assert_eq!((levels.len(), destination.path), (0, path));
    }

    #[test]
    fn saving_keeps_the_file_as_its_author_wrote_it_and_not_each_later_save() {
        let folder = tempfile::tempdir().unwrap();
        let (path, text) = (folder.path().join("mine.txt"), "// My notes\n##\n");
        std::fs::write(&path, text).unwrap();
        let (mut levels, mut destination) =
            Destination::open(Some(&path), &DataFolder(folder.path().into())).unwrap();
        for title in ["One", "Two"] {
            levels[0].title = title.into();
            destination.save(&levels).unwrap();
        }
        assert_eq!(levels::read(&path).unwrap().levels, levels);
        assert_eq!(
            std::fs::read_to_string(folder.path().join("mine.txt.1.bak")).unwrap(),
            text
        );
        assert_eq!(files::list(folder.path()).len(), 2);
    }
}
