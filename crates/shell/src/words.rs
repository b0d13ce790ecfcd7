//! Names, figures and times as a player reads them.

use sim::{Best, Report};
use stage::theme::{clock_text, number_text};

/// The player of a seat that a person has.
pub(crate) const HUMAN: &str = "human";

/// At most so many characters of someone's text.
pub(crate) fn shorten(words: &str, most: usize) -> String {
    match words.char_indices().nth(most - 1) {
        Some((cut, _)) if words.chars().nth(most).is_some() => format!("{}…", &words[..cut]),
        _ => words.into(),
    }
}

/// A name from a command or a file as a label: `longest_rally` is "Longest rally".
pub(crate) fn label_of(name: &str) -> String {
    let mut letters = name
        .chars()
        .map(|letter| if letter == '_' { ' ' } else { letter });
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// What a mode's records are of.
pub(crate) fn measure(best: Best) -> String {
    label_of(match best {
        Best::Stat(name) => name,
        Best::Time => "time",
        Best::Score | Best::Nothing => "score",
    })
}

/// A figure of that measure.
pub(crate) fn figure_text(figure: u64, best: Best) -> String {
    match best {
        Best::Time => format!("{}.{:03}", time_text(figure), figure % 1000),
        _ => number_text(figure),
    }
}

/// What a match's own clock shows, in milliseconds: the winner's, where each seat has one.
pub(crate) fn clock_of(report: &Report) -> u64 {
    let seat = report.seats.get(report.winner.map_or(0, |it| it.index()));
    let own = seat.and_then(|seat| seat.stats.get("milliseconds").copied());
    own.unwrap_or((report.seconds * 1000.0) as u64)
}

pub(crate) fn time_text(milliseconds: u64) -> String {
    clock_text((milliseconds / 1000) as f32)
}

/// A match's date and time, without the seconds.
pub(crate) fn minute_of(date: &str) -> String {
    date.chars().take(16).collect()
}

pub(crate) fn players_of(report: &Report) -> String {
    let names: Vec<_> = report
        .seats
        .iter()
        .map(|seat| shorten(&seat.name, 10))
        .collect();
    names.join(" v ")
}
