//! Names, figures and times as a player reads them.

use sim::{Best, Game, Measure, Player, PlayerKind, Rating, Report, Setup};
use stage::theme::{clock_text, number_text};

/// The player of a seat that a person has.
pub(crate) const HUMAN: &str = "human";

/// The option of a friend's seat that holds their name.
pub(crate) const PERSON: &str = "person";

/// The seats that a set-up gives to people: the player's own, and then a friend's.
pub(crate) fn people_in(setup: &Setup) -> impl Iterator<Item = usize> {
    (0..setup.seats.len()).filter(|&index| setup.seats[index].player == HUMAN)
}

pub(crate) fn friend_in(setup: &Setup) -> Option<&str> {
    setup.seats[people_in(setup).nth(1)?].options.text(PERSON)
}

/// Nobody needs a name.
pub(crate) fn name_on_screen(name: &str) -> &str {
    if name.is_empty() { "You" } else { name }
}

/// Whoever is in a seat.
pub(crate) fn title_of(player: &Player) -> String {
    match player.kind {
        PlayerKind::Bot => label_of(&player.name),
        _ => player.title(),
    }
}

/// Nothing, until it means something.
pub(crate) fn rating_text(rating: Rating) -> Option<String> {
    rating.is_settled().then(|| points_text(rating.points))
}

pub(crate) fn points_text(rating: f64) -> String {
    number_text(rating.round() as u64)
}

/// No match is certain.
pub(crate) fn chance_text(chance: f64) -> String {
    match (chance * 100.0).round() as u8 {
        0 => "under 1%".into(),
        100 => "over 99%".into(),
        percent => format!("{percent}%"),
    }
}

/// The result of a daily challenge.
pub(crate) fn result_text(result: u64, measure: &Measure) -> String {
    match measure.figure.as_str() {
        "milliseconds" => format!("{}.{:02}", time_text(result), result % 1000 / 10),
        _ => format!("{} {}", number_text(result), measure.unit)
            .trim()
            .into(),
    }
}

/// At most so many characters of someone's text.
pub(crate) fn shorten(words: &str, most: usize) -> String {
    match words.char_indices().nth(most - 1) {
        Some((cut, _)) if words.chars().nth(most).is_some() => format!("{}…", &words[..cut]),
        _ => words.into(),
    }
}

/// A name from a command or a file as a label: `longest_rally` is "Longest rally".
pub(crate) fn label_of(name: &str) -> String {
    sim::capitalised(&name.replace('_', " "))
}

/// What a table of records keeps. It is named for its mode, with any settings after a comma.
pub(crate) fn best_of(game: &Game, table: &str) -> Best {
    let mode = game.mode(table.split(',').next().unwrap_or(table));
    mode.map_or(Best::Score, |mode| mode.best)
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

/// A level's time, to the tenth of a second: `1:07.3`.
pub(crate) fn lap_text(ticks: sim::Ticks) -> String {
    let tenths = ticks.0 / (sim::TICKS_PER_SECOND / 10);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// What each of a level's medals is for.
pub(crate) fn medal_texts(to_beat: Option<&sim::TimeToBeat>) -> Vec<String> {
    let quick = to_beat.map(|it| format!("Beat {}'s {}", label_of(&it.bot), lap_text(it.ticks)));
    ["Clear it".into(), "Lose no ball".into()]
        .into_iter()
        .chain(quick)
        .collect()
}

pub(crate) fn players_of(report: &Report) -> String {
    if let [first, others @ ..] = &report.seats[..]
        && others.len() > 1
    {
        return format!("{} and {} more", shorten(&first.name, 10), others.len());
    }
    let names: Vec<_> = report
        .seats
        .iter()
        .map(|seat| shorten(&seat.name, 10))
        .collect();
    names.join(" v ")
}
