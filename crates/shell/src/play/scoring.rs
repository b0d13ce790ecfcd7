//! What a finished match does to the records and to the player's rating.

use std::path::Path;

use bevy::prelude::*;
use sim::{Best, End, RIVAL, Scope, Setup};
use tape::Head;

use super::Table;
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
            "a handicap or rules of your own"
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
    let (table, report) = (world.resource::<Table>(), &head.report);
    let (game, best, seat) = (
        table.known.name,
        table.known.mode(&report.mode).ok()?.best,
        report.seats.get(person)?,
    );
    let figure = match best {
        Best::Score => seat.score,
        Best::Stat(name) => seat.figure(name),
        Best::Time if report.winner?.index() == person => seat
            .stats
            .get("milliseconds")
            .copied()
            .unwrap_or((report.seconds * 1000.0) as u64),
        Best::Time | Best::Nothing => 0,
    };
    if figure == 0 {
        return None;
    }
    let record = Record {
        figure,
        name: seat.name.clone(),
        date: head.notes.date.clone(),
        replay: shelf::replay_name(head),
    };
    let (name, entered) = (table_name(&table.setup), record.clone());
    let key = name.clone();
    edit(world, move |records: &mut Records| {
        records.enter(game, &key, best, entered.clone());
    });
    let place = world
        .resource::<Records>()
        .tables
        .get(game)?
        .get(&name)?
        .iter()
        .position(|other| *other == record)?;
    let figure = format!(
        "{} {}",
        crate::screens::measure(best).to_lowercase(),
        record.figure_text(best)
    );
    Some(if place == 0 {
        format!("A new record: {figure}")
    } else {
        format!("Number {} in the records: {figure}", place + 1)
    })
}

/// Matches are ranked only against those with the same settings.
fn table_name(setup: &Setup) -> String {
    let settings = setup.options.iter().map(|(name, value)| {
        format!(
            ", {name} {}",
            Path::new(value).file_stem().unwrap_or_default().display()
        )
    });
    setup.mode.clone() + &settings.collect::<String>()
}

fn rate(world: &mut World, head: &Head, person: usize) -> Option<String> {
    let table = world.resource::<Table>();
    let (game, other) = (table.known.name, table.setup.seats.get(person ^ 1)?);
    let is_altered =
        table.known.settings.iter().any(|setting| {
            setting.scope == Scope::Bot && other.options.text(setting.name).is_some()
        });
    let (before, bot) = (
        me(world).rating(game),
        head.report.seats.get(person ^ 1)?.name.clone(),
    );
    let seat = if other.player == RIVAL {
        before.rival()
    } else {
        other.player.clone()
    };
    let opponent = table.known.rating(&seat).filter(|_| !is_altered)?;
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
