//! A finished match's statistics, and its graph of each seat's figure over time.

use bevy::prelude::*;
use sim::{Best, Game, Report};
use stage::theme::{DIM, RIVAL, TEXT, number_text};
use tape::Recording;

use crate::widgets::{Graph, down, text};
use crate::words::{clock_of, figure_text, label_of, shorten, time_text};

fn label(game: &Game, name: &str) -> String {
    let label = game.stat_labels.iter().find(|(stat, _)| *stat == name);
    label.map_or_else(|| label_of(name), |(_, label)| label.to_string())
}

/// A column of names, and one of figures for each seat.
pub(super) fn table(game: &Game, report: &Report) -> impl Bundle + use<> {
    let time = match game.mode(&report.mode).map(|mode| mode.best) {
        Ok(Best::Time) => figure_text(clock_of(report), Best::Time),
        _ => time_text(clock_of(report)),
    };
    let mut cells = vec![text(time, 16.0, DIM)];
    for (seat, &colour) in report.seats.iter().zip([game.accent, RIVAL].iter().cycle()) {
        cells.push(text(shorten(&seat.name, 9), 16.0, colour));
    }
    let stats: Vec<_> = match game.stat_labels {
        [] => report.seats[0].stats.keys().map(String::as_str).collect(),
        labels => labels.iter().map(|&(name, _)| name).collect(),
    };
    // The time stands in the corner already, and a row of noughts says nothing.
    let is_news = |name: &&str| {
        let mut figures = report.seats.iter().filter_map(|seat| seat.stats.get(*name));
        *name != "milliseconds" && game.shows(&report.mode, name) && figures.any(|&it| it > 0)
    };
    for name in ["score"]
        .into_iter()
        .chain(stats.into_iter().filter(is_news))
    {
        cells.push(text(label(game, name), 16.0, DIM));
        let figures = report
            .seats
            .iter()
            .map(|seat| number_text(seat.figure(name)));
        cells.extend(figures.map(|figure| text(figure, 16.0, TEXT)));
    }
    let columns = vec![
        RepeatedGridTrack::flex(1, 1.8),
        RepeatedGridTrack::flex(report.seats.len() as u16, 1.0),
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
    let lines = [game.accent, RIVAL]
        .into_iter()
        .enumerate()
        .rev()
        .filter_map(line);
    let room = Node {
        height: px(70),
        ..default()
    };
    let node = Node {
        flex_grow: 0.0,
        flex_shrink: 0.0,
        ..down(2.0)
    };
    let caption = text(format!("{} over time", label(game, charted)), 14.0, DIM);
    let has_moved = report.seats.iter().any(|seat| seat.figure(charted) > 0);
    has_moved.then_some((node, children![caption, (room, Graph(lines.collect()))]))
}
