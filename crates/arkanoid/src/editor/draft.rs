//! Unsaved work, kept in the data folder as it is made, so that no way of ending loses it.

use std::path::{Path, PathBuf};

use sim::{DataFolder, files};
use storage::Writer;

use super::file::Destination;
use crate::levels::{self, Level, MAX_FILE_BYTES};

const FOLDER: &str = "drafts";
/// A draft is a level file. Its first line is this, the file that it is for, and whether that existed.
const HEAD: &str = "// A draft of ";

/// The draft of one visit to the editor.
pub(super) struct Draft {
    folder: DataFolder,
    path: PathBuf,
    /// What its file holds, if it has one.
    written: Option<Vec<Level>>,
}

impl Draft {
    pub(super) fn new(folder: &DataFolder) -> Self {
        let name = format!("{:016x}.txt", sim::fresh_seed());
        Self {
            path: folder.join(FOLDER).join(name),
            folder: folder.clone(),
            written: None,
        }
    }

    /// Goes on in the file of a leftover one.
    pub(super) fn take_over(&mut self, path: PathBuf) {
        (self.path, self.written) = (path, Some(Vec::new()));
    }

    /// Keeps the unsaved `levels`, or with none deletes the draft.
    pub(super) fn keep(
        &mut self,
        levels: Option<Vec<Level>>,
        of: &Destination,
        writer: &mut Writer,
    ) {
        if levels == self.written {
            return;
        }
        let file = of.path.strip_prefix(&*self.folder).unwrap_or(&of.path);
        let about = serde_json::json!([file.to_string_lossy(), files::exists(&of.path)]);
        let text = levels
            .as_ref()
            .map(|it| format!("{HEAD}{about}\n{}", levels::write(it)));
        let path = self.path.clone();
        writer.write(move || match text {
            Some(text) => files::write(&path, text.as_bytes()),
            None => files::remove(&path),
        });
        self.written = levels;
    }
}

/// A draft that an earlier visit has left.
pub(super) struct Leftover {
    pub path: PathBuf,
    pub levels: Vec<Level>,
    pub destination: Destination,
}

impl Leftover {
    /// One that is for `file`, or with no file any.
    pub(super) fn find(file: Option<&Path>, folder: &DataFolder) -> Option<Self> {
        let read = |path: PathBuf| {
            let text = files::read_text(&path, MAX_FILE_BYTES).ok()?;
            let about = text.lines().next()?.strip_prefix(HEAD)?;
            let (of, existed): (PathBuf, bool) = serde_json::from_str(about).ok()?;
            let of = Destination::at(&folder.join(of)).path;
            if file.is_some_and(|file| Destination::at(file).path != of) {
                return None;
            }
            // Other levels may have taken a name that was free.
            let destination = match !existed && files::exists(&of) {
                true => Destination::fresh("", folder),
                false => Destination::at(&of),
            };
            Some(Self {
                levels: levels::read(&path).ok()?.levels,
                path,
                destination,
            })
        };
        files::list(&folder.join(FOLDER)).into_iter().find_map(read)
    }
}
