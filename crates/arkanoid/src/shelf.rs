//! Where the level sets are: ours, the user's own, and those that are installed.

use std::path::{Path, PathBuf};

use sim::{Choice, DataFolder, Error, Setup, Shelf, files};
use storage::unused_path;

use crate::levels::{self, CAMPAIGN, Level, MAX_FILE_BYTES, RANDOM};

/// The user's own folder, inside the data folder.
const OWN_FOLDER: &str = "levels";
/// Where Debian installs the sets of the two LBreakout games.
const INSTALLED: [(&str, &str); 2] = [
    ("LBreakoutHD", "/usr/share/games/lbreakouthd/levels"),
    ("LBreakout2", "/usr/share/games/lbreakout2/levels"),
];
const HOW_TO_INSTALL: &str = if cfg!(target_os = "linux") {
    "The free game LBreakout has some 250 sets, and they all play here. On Debian or Ubuntu, install lbreakouthd-data and lbreakout2-data. Or get them at lgames.sourceforge.io, and choose Open on the first screen."
} else {
    "The free game LBreakout has some 250 sets, and they all play here. Get them at lgames.sourceforge.io, and choose Open on the first screen."
};
const UNNAMED: &str = "my-levels";
pub(crate) const LONGEST_SET_NAME: usize = 40;

pub(crate) fn shelves(folder: &DataFolder) -> Vec<Shelf> {
    let shelf = |title, place: &Path, advice| {
        let paths = files::list(place).into_iter();
        let sets = paths.filter(|path| path.extension().is_none_or(|end| end != "bak"));
        Shelf {
            title,
            is_own: place.starts_with(&folder.0),
            sets: sets
                .map(|it| (it.to_string_lossy().into(), title_of(&it)))
                .collect(),
            advice,
        }
    };
    let ours = Shelf {
        title: "Ours",
        is_own: false,
        sets: vec![(CAMPAIGN.into(), "The journey".into())],
        advice: "",
    };
    let own = shelf(
        "Yours",
        &folder.join(OWN_FOLDER),
        "Draw a level, or paste a friend's code.",
    );
    let mut installed =
        Vec::from(INSTALLED.map(|(title, place)| shelf(title, Path::new(place), "")));
    installed.retain(|shelf| !shelf.sets.is_empty());
    if installed.is_empty() {
        installed.push(shelf(
            "LBreakout",
            Path::new(INSTALLED[0].1),
            HOW_TO_INSTALL,
        ));
    }
    [ours, own].into_iter().chain(installed).collect()
}

/// What a set is called: `my-levels-1.txt` is "My levels", and the next "My levels 2".
pub(crate) fn title_of(path: &Path) -> String {
    let name = match path.extension() {
        Some(end) if end.eq_ignore_ascii_case("txt") => path.file_stem(),
        _ => path.file_name(),
    };
    let name = name.unwrap_or_default().to_string_lossy();
    let words = name
        .strip_suffix("-1")
        .unwrap_or(&name)
        .replace(['-', '_'], " ");
    sim::capitalised(&words)
}

/// One of the user's own files for a set of this name. Only its letters and digits reach the path.
fn own_path(name: &str, number: u32, folder: &DataFolder) -> PathBuf {
    let name: String = name.chars().take(LONGEST_SET_NAME).collect();
    let words: Vec<_> = name
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .collect();
    let stem = if words.is_empty() {
        UNNAMED.into()
    } else {
        words.join("-")
    };
    folder.join(OWN_FOLDER).join(format!("{stem}-{number}.txt"))
}

/// The first of them that is not taken.
pub(crate) fn fresh_path(name: &str, folder: &DataFolder) -> PathBuf {
    unused_path(|number| own_path(name, number, folder))
}

pub(crate) fn is_own(path: &Path, folder: &DataFolder) -> bool {
    let whole = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.into());
    whole(path).parent() == Some(&whole(&folder.join(OWN_FOLDER)))
}

/// Makes a level one of the user's own sets, unless it is one already.
pub(crate) fn keep(level: &Level, folder: &DataFolder) -> Result<PathBuf, Error> {
    let text = level.to_string().into_bytes();
    let mut number = 1;
    loop {
        let path = own_path(&level.title, number, folder);
        if files::read(&path, MAX_FILE_BYTES).is_ok_and(|kept| kept == text)
            || files::create(&path, &text)?
        {
            return Ok(path);
        }
        number += 1;
    }
}

pub(crate) fn level_sets(_: &Setup, folder: &DataFolder) -> Vec<Choice> {
    let sets = shelves(folder).into_iter().flat_map(|shelf| shelf.sets);
    let mut choices: Vec<_> = sets
        .map(|(value, title)| Choice::new(value, title))
        .collect();
    choices.insert(1, Choice::new(RANDOM, "Random, endless"));
    choices
}

/// The levels of the campaign that have been reached, or all those of another set.
pub(crate) fn levels_reached(setup: &Setup, _: &DataFolder) -> Vec<Choice> {
    let source = setup.options.text("levels").unwrap_or(CAMPAIGN);
    let reached = if source.eq_ignore_ascii_case(CAMPAIGN) {
        setup.reached()
    } else {
        u32::MAX
    };
    let levels = levels::named(source).unwrap_or_default();
    (0..=reached)
        .zip(levels.iter())
        .map(|(index, level)| Choice::new(index + 1, format!("{} {}", index + 1, level.title)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strangers_title_never_leads_out_of_the_folder_or_over_another_level() {
        let folder = tempfile::tempdir().unwrap();
        let folder = DataFolder(folder.path().into());
        let mut level = Level::empty(2, 1);
        level.title = "../../etc/pass wd".into();
        let first = keep(&level, &folder).unwrap();
        assert_eq!(first, folder.join("levels/etc-pass-wd-1.txt"));
        assert_eq!(keep(&level, &folder).unwrap(), first);
        level.enemies = 1;
        assert_eq!(title_of(&keep(&level, &folder).unwrap()), "Etc pass wd 2");
    }
}
