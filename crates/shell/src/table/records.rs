//! Enters a finished match in the tables of records.

use std::path::Path;

use bevy::prelude::*;
use sim::{Best, Report, Setup};

use super::seating::Table;
use crate::stored::{Kept, Record, Records};
use crate::words::{clock_of, figure_text, measure};

/// The table that a seat's result is for, what that table keeps, and the figure.
pub(super) fn entry(table: &Table, report: &Report, index: usize) -> Option<(String, Best, u64)> {
    let best = table.game.mode(&report.mode).ok()?.best;
    let figure = figure(report, index, best).filter(|&figure| figure > 0)?;
    Some((table_name(&table.setup), best, figure))
}

/// Says which place it took, if any.
pub(super) fn enter(
    world: &mut World,
    report: &Report,
    index: usize,
    date: &str,
    replay: &str,
) -> Option<String> {
    let table = world.resource::<Table>();
    let (game, (name, best, figure)) = (table.game.name, entry(table, report, index)?);
    let record = Record {
        figure,
        name: report.seats.get(index)?.name.clone(),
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

/// Matches are ranked only against those with the same settings, and among many the same number.
pub(crate) fn table_name(setup: &Setup) -> String {
    let mut table = setup.mode.clone();
    if setup.seats.len() > 2 {
        table += &format!(", {} players", setup.seats.len());
    }
    for (name, value) in setup.options.iter() {
        // A file counts by its name, wherever it lies.
        let value = Path::new(value).file_stem().unwrap_or_default();
        table += &format!(", {name} {}", value.display());
    }
    table
}
