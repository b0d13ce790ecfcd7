//! What a finished match does to the records and to the player's rating.

use std::path::Path;

use bevy::prelude::*;
use sim::{Best, End, Report, Scope, Setup};
use tape::Notes;

use super::seating::Table;
use super::setups::with_rating;
use crate::stored::{Kept, Record, Records, edit_me, me};
use crate::words::{clock_of, figure_text, measure};

/// Counts the match on the table, whose replay has this name, and says what came of it.
pub(super) fn count(
    world: &mut World,
    report: &Report,
    notes: &Notes,
    replay: &str,
) -> Vec<String> {
    let people = world.resource::<Table>().people(world);
    if people.is_empty() || report.end != End::Finished {
        return Vec::new();
    } else if notes.helped {
        return vec!["With help, a match sets no record.".into()];
    } else if notes.custom {
        return vec![
            "With a handicap, or rules or a bot of your own, a match sets no record.".into(),
        ];
    } else if me(world).has_counted(&notes.date) {
        return vec!["This match was finished in another window, and counts only once.".into()];
    }
    let enter = |&person: &usize| enter_record(world, report, person, &notes.date, replay);
    let mut news: Vec<_> = people.iter().filter_map(enter).collect();
    if let [person] = people[..] {
        news.extend(rate(world, report, person, notes.date.clone()));
    }
    let date = notes.date.clone();
    edit_me(world, move |me| _ = me.count(&date));
    news
}

fn enter_record(
    world: &mut World,
    report: &Report,
    person: usize,
    date: &str,
    replay: &str,
) -> Option<String> {
    let table = world.resource::<Table>();
    let (game, name) = (table.game.name, table_name(&table.setup));
    let best = table.game.mode(&report.mode).ok()?.best;
    let record = Record {
        figure: figure(report, person, best).filter(|&figure| figure > 0)?,
        name: report.seats.get(person)?.name.clone(),
        date: date.into(),
        replay: replay.into(),
    };
    let (key, entered) = (name.clone(), record.clone());
    let mut records = world.resource_mut::<Kept<Records>>();
    records.edit(move |records| _ = records.enter(game, &key, best, entered.clone()));

    let table = records.tables.get(game)?.get(&name)?;
    let what = measure(best).to_lowercase();
    let figure = figure_text(record.figure, best);
    Some(match table.iter().position(|other| *other == record)? {
        0 => format!("A new record: {what} {figure}"),
        place => format!("Number {} in the records: {what} {figure}", place + 1),
    })
}

/// What a seat has to enter in the records. A time, or anything against a rival, takes a win.
fn figure(report: &Report, index: usize, best: Best) -> Option<u64> {
    let seat = report.seats.get(index)?;
    let has_won = report.winner.is_some_and(|winner| winner.index() == index);
    match best {
        _ if !has_won && report.seats.len() > 1 => None,
        Best::Score => Some(seat.score),
        Best::Stat(name) => Some(seat.figure(name)),
        Best::Time => has_won.then(|| clock_of(report)),
        Best::Nothing => None,
    }
}

/// Matches are ranked only against those with the same settings.
fn table_name(setup: &Setup) -> String {
    let mut table = setup.mode.clone();
    for (name, value) in setup.options.iter() {
        // A file counts by its name, wherever it lies.
        let value = Path::new(value).file_stem().unwrap_or_default();
        table += &format!(", {name} {}", value.display());
    }
    table
}

/// The rating of the bot that played in a seat, if it is one of the ladder's as it comes.
fn bot_rating(world: &World, index: usize) -> Option<f64> {
    let Table { game, setup, .. } = world.resource();
    let seat = setup.seats.get(index)?;
    let mut settings = game.settings.iter();
    let is_altered = settings
        .any(|setting| setting.scope == Scope::Bot && seat.options.text(setting.name).is_some());
    let rating = game.rating(&with_rating(world, game, &seat.player))?;
    (!is_altered).then_some(rating)
}

fn rate(world: &mut World, report: &Report, person: usize, date: String) -> Option<String> {
    let game = world.resource::<Table>().game.name;
    let other = person ^ 1;
    let bot = report.seats.get(other)?.name.clone();
    let opponent = bot_rating(world, other)?;
    let before = me(world).rating(game);
    let won = report.winner.map(|winner| winner.index() == person);
    edit_me(world, move |me| {
        if !me.count(&date) {
            return;
        }
        let standing = me.standings.entry(game.into()).or_default();
        standing
            .rating
            .count_on(&sim::Curve::default(), opponent, won.map_or(0.5, f64::from));
        let against = standing.against.entry(bot.clone()).or_default();
        against.wins = against.wins.saturating_add((won == Some(true)).into());
        against.losses = against.losses.saturating_add((won == Some(false)).into());
    });
    let after = me(world).rating(game).points;
    Some(format!(
        "Your rating: {after:.0} ({:+.0})",
        after.round() - before.points.round()
    ))
}
