//! What a finished match does to the records and to the player's rating.

use std::path::Path;

use bevy::prelude::*;
use sim::{Best, End, Report, Scope, Setup};
use tape::Head;

use super::Table;
use super::setups::with_rating;
use crate::screens::measure;
use crate::stored::{Record, Records, edit, edit_me, me, shelf};

/// Counts the match on the table, and says what came of it.
pub(super) fn count(world: &mut World, head: &Head) -> Vec<String> {
    let people = world.resource::<Table>().people(world);
    if people.is_empty() || head.report.end != End::Finished {
        return Vec::new();
    }
    if head.notes.helped || head.notes.custom {
        let why = if head.notes.helped {
            "help"
        } else {
            "a handicap, or rules or a bot of your own"
        };
        return vec![format!("With {why}, a match sets no record.")];
    }
    let mut news: Vec<_> = people
        .iter()
        .filter_map(|&person| enter_record(world, head, person))
        .collect();
    if let [person] = people[..] {
        news.extend(rate(world, head, person));
    }
    news
}

fn enter_record(world: &mut World, head: &Head, person: usize) -> Option<String> {
    let table = world.resource::<Table>();
    let game = table.known.name;
    let best = table.known.mode(&head.report.mode).ok()?.best;
    let name = table_name(&table.setup);
    let record = Record {
        figure: figure(&head.report, person, best).filter(|&figure| figure > 0)?,
        name: head.report.seats.get(person)?.name.clone(),
        date: head.notes.date.clone(),
        replay: shelf::replay_name(head),
    };
    let (key, entered) = (name.clone(), record.clone());
    edit(world, move |records: &mut Records| {
        records.enter(game, &key, best, entered.clone());
    });

    let records = world.resource::<Records>().tables.get(game)?.get(&name)?;
    let what = measure(best).to_lowercase();
    let figure = record.figure_text(best);
    Some(match records.iter().position(|other| *other == record)? {
        0 => format!("A new record: {what} {figure}"),
        place => format!("Number {} in the records: {what} {figure}", place + 1),
    })
}

/// What a seat has to enter in the records. A time counts only for the winner.
fn figure(report: &Report, index: usize, best: Best) -> Option<u64> {
    let seat = report.seats.get(index)?;
    match best {
        Best::Score => Some(seat.score),
        Best::Stat(name) => Some(seat.figure(name)),
        Best::Time if report.winner?.index() == index => {
            let own_clock = seat.stats.get("milliseconds").copied();
            Some(own_clock.unwrap_or((report.seconds * 1000.0) as u64))
        }
        Best::Time | Best::Nothing => None,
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
    let Table { known, setup, .. } = world.resource();
    let seat = setup.seats.get(index)?;
    let mut settings = known.settings.iter();
    let is_altered = settings
        .any(|setting| setting.scope == Scope::Bot && seat.options.text(setting.name).is_some());
    let rating = known.rating(&with_rating(world, known, &seat.player))?;
    (!is_altered).then_some(rating)
}

fn rate(world: &mut World, head: &Head, person: usize) -> Option<String> {
    let game = world.resource::<Table>().known.name;
    let other = person ^ 1;
    let bot = head.report.seats.get(other)?.name.clone();
    let opponent = bot_rating(world, other)?;
    let before = me(world).rating(game);
    let won = head.report.winner.map(|winner| winner.index() == person);
    edit_me(world, move |me| {
        let standing = me.standings.entry(game.into()).or_default();
        standing.rating.count(opponent, won.map_or(0.5, f64::from));
        let tally = standing.against.entry(bot.clone()).or_default();
        tally.wins = tally.wins.saturating_add((won == Some(true)).into());
        tally.losses = tally.losses.saturating_add((won == Some(false)).into());
    });
    let after = me(world).rating(game).points;
    Some(format!(
        "Your rating: {after:.0} ({:+.0})",
        after - before.points
    ))
}
