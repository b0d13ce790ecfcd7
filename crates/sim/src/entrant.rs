//! Who is behind a seat that is none of the game's own bots: a program, a model or a learner.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::Deserialize;
use serde::de::IgnoredAny;
use storage::{Error, files};

use crate::profile::{MOST_PROFILE_BYTES, first_comment};
use crate::seat::{CARD, LEARNER, MODEL, OutsideCommand};
use crate::shell_words::split_command;

/// What an [`OutsideCommand`] stands for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entrant {
    /// What plays.
    pub brain: Brain,
    /// One sentence.
    pub about: String,
    /// Set for a named bot, which is one with a card in the data folder.
    pub look: Option<Look>,
}

/// What plays for an [`Entrant`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Brain {
    /// A program with its arguments, and the folder to run it in unless that is ours.
    Program(Vec<String>, Option<PathBuf>),
    /// The file of a trained model.
    Model(PathBuf),
    /// Whoever holds the world, through the seat's [`Learner`](crate::Learner).
    Learner,
}

/// How a named bot is drawn. It is on that bot's seat, and is never saved.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// The opponent whose face it borrows. Any other name is a robot's.
    pub face: String,
    /// What the face is tinted with.
    pub colour: Color,
}

impl Look {
    /// The face that goes with a name, in its own colours.
    pub fn of(name: &str) -> Self {
        Self {
            face: name.into(),
            colour: Color::WHITE,
        }
    }
}

/// A named bot's file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Card {
    command: Option<Words>,
    model: Option<PathBuf>,
    #[serde(default)]
    face: String,
    #[serde(alias = "color")]
    colour: Option<Colour>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Words(Vec<String>);

impl TryFrom<String> for Words {
    type Error = &'static str;

    fn try_from(command: String) -> Result<Self, Self::Error> {
        (split_command(&command, cfg!(windows)).filter(|words| !words.is_empty()))
            .map(Self)
            .ok_or("`command` needs a program, with its quotes closed")
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Colour(Srgba);

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        (Srgba::hex(text.trim()).map(|colour| Self(colour.with_alpha(1.0))))
            .map_err(|_| "`colour` takes six hex digits, such as \"#7ee0a0\"")
    }
}

/// Whether a file in the folder of bots is a card, and not a profile.
pub(crate) fn is_card(path: &Path) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        command: Option<IgnoredAny>,
        model: Option<IgnoredAny>,
    }
    let keys = files::read_text(path, MOST_PROFILE_BYTES)
        .and_then(|text| files::parse_toml::<Keys>(path, &text));
    keys.is_ok_and(|keys| keys.command.is_some() || keys.model.is_some())
}

fn read_card(path: &Path) -> Result<Entrant, Error> {
    let text = files::read_text(path, MOST_PROFILE_BYTES)?;
    let card: Card = files::parse_toml(path, &text)?;
    let folder = path.parent().unwrap_or(path);
    let brain = match (card.command, card.model) {
        (Some(Words(words)), None) => Brain::Program(words, Some(folder.into())),
        (None, Some(model)) => Brain::Model(folder.join(model)),
        _ => return Err(Error::file(path, "it takes either `command` or `model`")),
    };
    Ok(Entrant {
        brain,
        about: first_comment(&text),
        look: Some(Look {
            face: card.face.trim().to_ascii_lowercase(),
            colour: card.colour.map_or(Color::WHITE, |it| it.0.into()),
        }),
    })
}

impl OutsideCommand {
    /// What it stands for. A named bot's card is read anew.
    pub fn entrant(&self) -> Result<Entrant, Error> {
        let (brain, about) = match &self.0[..] {
            [kind, path] if kind == CARD => return read_card(Path::new(path)),
            [kind, path] if kind == MODEL => (Brain::Model(path.into()), "A trained model."),
            [kind] if kind == LEARNER => (Brain::Learner, "A player in training."),
            words => (Brain::Program(words.into(), None), "A program of your own."),
        };
        Ok(Entrant {
            brain,
            about: about.into(),
            look: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(bytes: &[u8]) -> Result<Entrant, String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.toml");
        std::fs::write(&path, bytes).unwrap();
        read_card(&path).map_err(|error| error.to_string())
    }

    #[test]
    fn a_card_reads_the_same_as_windows_saves_it() {
        let text = "\u{feff}# Mine.\r\ncommand = 'py \"my bot.py\"'\r\nface = 'Pip'\r\ncolor = '#FF0000'\r\n";
        let Entrant { brain, about, look } = read(text.as_bytes()).unwrap();
        assert!(matches!(brain, Brain::Program(words, Some(_)) if words == ["py", "my bot.py"]));
        let (face, colour) = ("pip".into(), Srgba::RED.into());
        assert_eq!((&*about, look), ("Mine.", Some(Look { face, colour })));
    }

    #[test]
    fn a_mistake_in_a_card_is_named_with_its_line() {
        for (text, cause) in [
            ("command = 'a'\ncolour = 'red'", "line 2: `colour` takes"),
            ("\ncommand = 'a \"b'", "line 2: `command` needs"),
            ("command = 'a'\n\nfase = 'pip'", "line 3"),
            ("command = 'a'\nmodel = 'b'", "either `command` or `model`"),
        ] {
            let refusal = read(text.as_bytes()).unwrap_err();
            assert!(
                refusal.contains("mine.toml") && refusal.contains(cause),
                "{refusal}"
            );
        }
    }

    proptest! {
        #[test]
        fn any_card_reads_or_is_refused_by_name(command in ".{0,12}", colour in ".{0,8}") {
            let card = read(format!("command = '{command}'\ncolour = '{colour}'").as_bytes());
            prop_assert!(card.err().is_none_or(|refusal| refusal.contains("mine.toml")));
        }
    }
}
