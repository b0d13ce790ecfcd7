//! A finished match's statistics, and the graph of each seat's figure over time.

use bevy::prelude::*;
use sim::{Best, Game, Report};
use stage::theme::{DIM, RIVAL, TEXT, number_text};
use tape::Recording;

use crate::screens::story::captioned;
use crate::widgets::text;
use crate::words::{clock_of, figure_text, label_of, shorten, time_text};

fn label(game: &Game, name: &str) -> String {
    let label = game.stat_labels.iter().find(|(stat, _)| *stat == name);
    label.map_or_else(|| label_of(name), |(_, label)| label.to_string())
}

/// The seats that have figures of their own. Of many, they are the winner and the best-placed
/// who is none of the game's own bots, or else the runner-up.
fn featured(game: &Game, report: &Report) -> Vec<usize> {
    let mut seats: Vec<_> = (0..report.seats.len()).collect();
    if seats.len() > 2 {
        seats.sort_by_key(|&index| report.seats[index].place());
        let is_bot = |name: &str| {
            game.rating(name).is_some() || game.bots.iter().any(|(bot, _)| label_of(bot) == name)
        };
        let other = seats[1..]
            .iter()
            .find(|&&it| !is_bot(&report.seats[it].name));
        seats = vec![seats[0], other.copied().unwrap_or(seats[1])];
        seats.sort();
    }
    seats
}

/// A column of names, and one of figures for each featured seat. Under it stand the places of many.
pub(super) fn table(game: &Game, report: &Report) -> impl Bundle + use<> {
    let seats = featured(game, report).into_iter();
    let seats: Vec<_> = seats.map(|index| &report.seats[index]).collect();
    let time = match game.mode(&report.mode).map(|mode| mode.best) {
        Ok(Best::Time) => figure_text(clock_of(report), Best::Time),
        _ => time_text(clock_of(report)),
    };
    let mut cells = vec![text(time, 16.0, DIM)];
    for (seat, &colour) in seats.iter().zip([game.accent, RIVAL].iter().cycle()) {
        cells.push(text(shorten(&seat.name, 9), 16.0, colour));
    }
    let stats: Vec<_> = match game.stat_labels {
        [] => report.seats[0].stats.keys().map(String::as_str).collect(),
        labels => labels.iter().map(|&(name, _)| name).collect(),
    };
    // The time stands in the corner already, and a row of noughts says nothing.
    let is_news = |name: &&str| {
        let mut figures = seats.iter().filter_map(|seat| seat.stats.get(*name));
        *name != "milliseconds" && game.shows(&report.mode, name) && figures.any(|&it| it > 0)
    };
    for name in ["score"]
        .into_iter()
        .chain(stats.into_iter().filter(is_news))
    {
        cells.push(text(label(game, name), 16.0, DIM));
        let figures = seats.iter().map(|seat| number_text(seat.figure(name)));
        cells.extend(figures.map(|figure| text(figure, 16.0, TEXT)));
    }
    if report.seats.len() > 2 {
        let places = places(game, report).into_iter();
        cells.extend(places.map(|(words, colour)| text(words, 16.0, colour)));
    }
    let columns = vec![
        RepeatedGridTrack::flex(1, 1.8),
        RepeatedGridTrack::flex(seats.len() as u16, 1.0),
    ];
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: columns,
        column_gap: px(8),
        flex_shrink: 0.0,
        ..default()
    };
    (grid, Children::spawn(cells))
}

/// Three cells for each seat, in the order of their places.
fn places(game: &Game, report: &Report) -> Vec<(String, Color)> {
    let mode = game.mode(&report.mode).ok();
    let best = match mode.map(|mode| mode.best) {
        Some(Best::Stat(name)) => name,
        _ => "score",
    };
    let mut seats: Vec<_> = report.seats.iter().collect();
    seats.sort_by_key(|seat| seat.place());
    let mut cells = vec![(" ".into(), DIM); 3];
    cells.extend(["Places".into(), label(game, best), "Lasted".into()].map(|it| (it, DIM)));
    for seat in seats {
        let place = seat.place().map_or(String::new(), |it| format!("{it}. "));
        let lasted = seat.stats.get("milliseconds").copied();
        let row = [
            format!("{place}{}", shorten(&seat.name, 12)),
            number_text(seat.figure(best)),
            lasted.map(time_text).unwrap_or_default(),
        ];
        cells.extend(row.map(|it| (it, TEXT)));
    }
    cells
}

/// There is none of a figure that stayed at nought.
pub(super) fn graph(
    game: &Game,
    report: &Report,
    recording: &Recording,
) -> Option<impl Bundle + use<>> {
    let charted = game.mode(&report.mode).map_or("score", |mode| mode.chart);
    let line = |(index, colour): (usize, Color)| {
        let seconds = recording
            .chart()
            .iter()
            .filter_map(|figures| figures.get(index).copied());
        let figures = seconds.chain([report.seats.get(index)?.figure(charted)]);
        Some((figures.map(|figure| figure as f32).collect(), colour))
    };
    let lines = featured(game, report)
        .into_iter()
        .zip([game.accent, RIVAL])
        .rev()
        .filter_map(line);
    let caption = format!("{} over time", label(game, charted));
    let has_moved = report.seats.iter().any(|seat| seat.figure(charted) > 0);
    has_moved.then(|| captioned(caption, lines.collect()))
}
