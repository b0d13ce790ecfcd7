//! The editor's menus and questions, and the keys that it shows.

use stage::{Answer, Asks, Hints, Prompt};

use super::state::{Activity, Editor, Menu, Name};
use crate::levels::{MAX_COLUMNS, MAX_ENEMIES, MAX_NAME, MAX_ROWS};
use crate::shelf::{LONGEST_SET_NAME, title_of};

pub(super) fn prompt(editor: &Editor) -> Option<Prompt> {
    let (level, set) = (editor.document.level(), || {
        title_of(&editor.destination.path)
    });
    let choice = |words: String, answers: &[(&'static str, &'static str)]| {
        Asks::Choice(words, buttons(answers))
    };
    let (title, asks) = match editor.activity {
        Activity::Painting | Activity::ChoosingBrush | Activity::Trying(_) => return None,
        Activity::Offering => {
            let of = title_of(&editor.leftover.as_ref()?.destination.path);
            let answers = [
                ("restore", "Go on with it"),
                ("discard", "Discard it"),
                ("back", "Not now"),
            ];
            (
                "Unsaved work",
                choice(
                    format!("There is a draft of {of} from last time."),
                    &answers,
                ),
            )
        }
        Activity::Leaving { .. } => {
            let answers = [
                ("save", "Save"),
                ("discard", "Discard"),
                ("back", "Go on editing"),
            ];
            ("Save your changes?", choice(set(), &answers))
        }
        Activity::In(Menu::More) => ("More", choice(String::new(), MORE)),
        Activity::In(Menu::Set) => ("The set", choice(editor.place_in_words(), SET)),
        Activity::In(Menu::Level) => {
            let (extent, mut answers) = (
                level.extent(),
                buttons(&[("title", "Title…"), ("author", "Author…")]),
            );
            answers.extend([
                slider(
                    "set_columns",
                    "Columns",
                    extent.columns as u8,
                    1..=MAX_COLUMNS as u8,
                    "",
                ),
                slider(
                    "set_rows",
                    "Rows",
                    extent.rows as u8,
                    1..=MAX_ROWS as u8,
                    "",
                ),
                slider("set_enemies", "Enemies", level.enemies, 0..=MAX_ENEMIES, ""),
                slider("set_boss", "Boss", level.boss, (0..=48).step_by(4), " hits"),
                slider(
                    "set_drops",
                    "Capsules",
                    level.drops,
                    (0..=60).step_by(6),
                    "%",
                ),
            ]);
            ("This level", Asks::Choice(String::new(), answers))
        }
        Activity::Typing(Name::Title) => ("Title", Asks::Text(level.title.clone(), MAX_NAME)),
        Activity::Typing(Name::Author) => ("Author", Asks::Text(level.author.clone(), MAX_NAME)),
        Activity::Typing(Name::Set) => ("The set's name", Asks::Text(set(), LONGEST_SET_NAME)),
    };
    Some(Prompt { title, asks })
}

const MORE: &[(&str, &str)] = &[
    ("save", "Save"),
    ("bot", "Let the bot try"),
    ("level_menu", "This level…"),
    ("set_menu", "The set of levels…"),
    ("mirror", "Mirror on or off"),
    ("flip", "Flip left for right"),
    ("clear", "Clear"),
    ("copy_code", "Copy its code"),
    ("copy_link", "Copy a link to it"),
];

const SET: &[(&str, &str)] = &[
    ("next_level", "Next level"),
    ("previous_level", "Previous level"),
    ("add_level", "Add a blank level"),
    ("copy_level", "Add a copy of this one"),
    ("earlier", "Move it earlier"),
    ("later", "Move it later"),
    ("remove_level", "Remove it"),
    ("name_set", "Name the set…"),
];

fn buttons(answers: &[(&'static str, &'static str)]) -> Vec<Answer> {
    let button = |&(action, label): &_| Answer {
        action,
        label,
        slider: None,
    };
    answers.iter().map(button).collect()
}

fn slider(
    action: &'static str,
    label: &'static str,
    now: u8,
    stops: impl Iterator<Item = u8>,
    unit: &'static str,
) -> Answer {
    let slider = Some((now, stops.collect(), unit));
    Answer {
        action,
        label,
        slider,
    }
}

impl Editor {
    pub(super) fn place_in_words(&self) -> String {
        let ((index, count), title) = (self.document.place(), &self.document.level().title);
        format!("Level {} of {count}  {title}", index + 1)
    }
}

/// A finger has the tools on the screen, and room for a few buttons.
pub(super) fn hints(activity: Activity, is_touched: bool) -> Hints {
    Hints(match activity {
        Activity::Painting if is_touched => &[
            ("undo", "Undo"),
            ("redo", "Redo"),
            ("play", "Play"),
            ("more", "More"),
            ("back", "Back"),
        ],
        Activity::Painting => &[
            ("paint", "Paint"),
            ("erase", "Erase"),
            ("previous_brush", "Brush"),
            ("next_brush", "Brush"),
            ("tool", "Tool"),
            ("undo", "Undo"),
            ("redo", "Redo"),
            ("play", "Play"),
            ("bot", "Let the bot try"),
            ("save", "Save"),
            ("more", "More"),
            ("back", "Back"),
        ],
        Activity::ChoosingBrush | Activity::Trying(_) => &[("back", "Back to the level")],
        _ => &[],
    })
}
