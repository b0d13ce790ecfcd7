//! Rules files: a game's numbers as TOML, where each file gives only the lines that differ.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use storage::{DataFolder, Error, files};
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::setting::{Choice, Setting};
use crate::setup::Setup;

const MOST_BYTES: u64 = 64 * 1024;
const SETTING: &str = "rules";
/// The option in which a daily challenge holds lines of a rules file. No flag sets it.
pub(crate) const TWIST: &str = "twist";

/// The numbers of a game that a file can set.
///
/// A match takes the defaults, then their `[mode.NAME]` table for its mode, then the file that
/// `--rules` names, then that file's `[mode.NAME]`. Tables are merged at any depth, and a list
/// replaces a list. A file can have tables for the modes that the defaults have one for.
pub trait RulesFile: DeserializeOwned {
    /// The name, the label and the text of each file that comes with the game. The first holds the
    /// defaults, and leaves nothing out.
    const BUILT_IN: &'static [(&'static str, &'static str, &'static str)];
    /// Where in the data folder the menu looks for the user's own.
    const FOLDER: &'static str;

    /// Refuses a number that is out of its range. Call it from `Rules::check_match` too: a saved
    /// match holds its own numbers, which need not be today's.
    fn check(&self) -> Result<(), String>;

    /// Those that a set-up asks for with [`Setting::rules`].
    fn from_setup(setup: &Setup) -> Result<Self, Error> {
        match setup.options.text(TWIST) {
            Some(lines) => over_defaults(Path::new(TWIST), lines, &setup.mode),
            None => Self::read(setup.options.text(SETTING), &setup.mode),
        }
    }

    /// Those of a mode: by default, or from a `source` that is a built-in name or a path.
    fn read(source: Option<&str>, mode: &str) -> Result<Self, Error> {
        let (usual, _, defaults) = Self::BUILT_IN[0];
        let Some(source) = source else {
            return over_defaults(Path::new(usual), "", mode);
        };
        let path = Path::new(source);
        let mut built_in = Self::BUILT_IN.iter();
        let text = match built_in.find(|(name, ..)| name.eq_ignore_ascii_case(source)) {
            Some(&(.., text)) => text.into(),
            None => files::read_text(path, MOST_BYTES)?,
        };
        let rules = over_defaults(path, &text, mode)?;

        // A mistake is found now, and not when its mode is first played.
        let known = files::parse_toml::<Modes>(Path::new(usual), defaults)?.mode;
        for name in files::parse_toml::<Modes>(path, &text)?.mode.keys() {
            if known.is_empty() {
                return Err(Error::file(path, "these rules are the same in every mode"));
            } else if !known.contains_key(name) {
                return Err(Error::file(
                    path,
                    Error::unknown("mode", name, known.keys()),
                ));
            }
            over_defaults::<Self>(path, &text, name)?;
        }
        Ok(rules)
    }
}

impl Setting {
    /// `--rules`, with a row of the built-in files and the user's own.
    pub const fn rules<F: RulesFile>(about: &'static str) -> Self {
        Self::flag(SETTING, "FILE", about).found("Rules", choices::<F>)
    }
}

fn choices<F: RulesFile>(_: &Setup, folder: &DataFolder) -> Vec<Choice> {
    let built_in = F::BUILT_IN.iter();
    let own = files::list(&folder.join(F::FOLDER));
    built_in
        .map(|&(name, label, _)| Choice::new(name, label))
        .chain(own.iter().map(|path| Choice::file(path)))
        .collect()
}

/// The tables that a file has for modes.
#[derive(Deserialize)]
struct Modes {
    #[serde(default)]
    mode: BTreeMap<String, toml::Table>,
}

/// Values keep their places in the text as they are merged, so that an error can name its line.
fn over_defaults<F: RulesFile>(path: &Path, text: &str, mode: &str) -> Result<F, Error> {
    let rules = files::parse_toml_with(path, text, |text| {
        let mut all = DeTable::new();
        for layer in [F::BUILT_IN[0].2, text] {
            let mut common = DeTable::parse(layer)?.into_inner();
            let modes = common.remove("mode").map(Spanned::into_inner);
            merge(&mut all, &common);
            if let Some(DeValue::Table(modes)) = &modes
                && let Some(own) = modes.get(&*mode.to_ascii_lowercase())
                && let DeValue::Table(own) = own.get_ref()
            {
                merge(&mut all, own);
            }
        }
        F::deserialize(Deserializer::from(Spanned::new(0..0, all)))
    })?;
    rules.check().map_err(|cause| Error::file(path, cause))?;
    Ok(rules)
}

fn merge<'a>(under: &mut DeTable<'a>, over: &DeTable<'a>) {
    for (key, value) in over {
        let earlier = under.remove(key).map(Spanned::into_inner);
        let merged = match (earlier, value.get_ref()) {
            (Some(DeValue::Table(mut earlier)), DeValue::Table(later)) => {
                merge(&mut earlier, later);
                DeValue::Table(earlier)
            }
            (_, later) => later.clone(),
        };
        under.insert(key.clone(), Spanned::new(value.span(), merged));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ticks::Ticks;

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Numbers {
        wait: Ticks,
        attack: Attack,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Attack {
        power: f32,
        clears: Clears,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Clears {
        plain: Vec<u8>,
        spin: Vec<u8>,
    }

    const DEFAULTS: &str = "wait = '1 s'
        attack = { power = 1.0, clears = { plain = [1, 2], spin = [3, 4] } }
        [mode.calm]
        [mode.wild]
        wait = '500 ms'
        attack.power = 2";

    impl RulesFile for Numbers {
        const BUILT_IN: &[(&str, &str, &str)] =
            &[("usual", "", DEFAULTS), ("quick", "", "wait = 6")];
        const FOLDER: &str = "rules";

        fn check(&self) -> Result<(), String> {
            self.wait.check("wait", 0.0..=10.0)
        }
    }

    fn read(text: &str, mode: &str) -> Result<Numbers, String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.toml");
        files::write(&path, text.as_bytes()).unwrap();
        Numbers::read(path.to_str(), mode).map_err(|error| error.to_string())
    }

    #[test]
    fn a_file_needs_only_the_lines_that_differ_at_any_depth() {
        let mut expected = Numbers::read(None, "wild").unwrap();
        assert_eq!((expected.wait, expected.attack.power), (Ticks(60), 2.0));
        assert_eq!(read("", "WILD").unwrap(), expected);
        expected.attack.clears.spin = vec![9];
        assert_eq!(
            read("\u{feff}[attack.clears]\r\nspin = [9]\r\n", "wild").unwrap(),
            expected
        );
        assert_eq!(Numbers::read(Some("Quick"), "wild").unwrap().wait, Ticks(6));
    }

    #[test]
    fn a_files_table_for_a_mode_counts_in_that_mode_alone() {
        let text = "wait = '2 s'\n[mode.calm]\nwait = '3s'";
        let waits = ["calm", "wild"].map(|mode| read(text, mode).unwrap().wait.0);
        assert_eq!(waits, [360, 240]);
    }

    #[test]
    fn a_mistake_in_any_mode_is_refused_with_its_line_or_its_range() {
        for (text, place, words) in [
            ("\n[attack.clears]\nspun = [1]", ", line 3:", "spun"),
            ("\nattack.power = 'high'", ", line 2:", "high"),
            ("\n\nwait = 1.5", ", line 3:", "a time such as"),
            ("wait = '-1 s'", ", line 1:", "a time such as"),
            ("\nwait = ", ", line 2:", ""),
            ("\n[mode.wilde]", ":", "choose from calm, wild"),
            ("mode = 'wild'", ", line 1:", "wild"),
            ("[mode.wild]\nwiat = 1", ", line 2:", "wiat"),
            (
                "wait = '11 s'",
                ":",
                "`wait` takes a time from \"0 s\" to \"10 s\"",
            ),
        ] {
            let error = read(text, "calm").unwrap_err();
            assert!(
                error.contains(&format!("mine.toml{place}")) && error.contains(words),
                "{error}"
            );
        }
    }
}
