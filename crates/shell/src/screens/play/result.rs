//! The end of a match: after a moment, its result beside it.

use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use sim::{Best, Game, Player, Report};
use stage::FitTo;
use stage::theme::{self, BAD, DIM, GOLD, GOOD, TEXT, number_text};
use tape::{Recording, Replay};

use super::chart::Chart;
use super::field::Stand;
use crate::flow::{Moment, Screen, Step};
use crate::screens::draft::set_up;
use crate::screens::viewer;
use crate::table::{self, AtTable, Filed, Table};
use crate::widgets::{Accent, BackTo, List, Room, Row, column, heading, text};
use crate::words::{clock_of, figure_text, label_of, shorten, time_text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(Moment::Result),
        report.pipe(show_result).run_if(resource_exists::<Table>),
    )
    .add_systems(Update, linger.in_set(Step::Screens));
}

/// Long enough for a player to let go of the keys.
const LINGER_SECONDS: f32 = 1.2;
/// In a lower window, the chart gives way to the menu.
const HEIGHT_FOR_CHART: f32 = 700.0;

fn linger(
    time: Res<Time>,
    moment: Res<State<Moment>>,
    mut waited: Local<f32>,
    mut next: ResMut<NextState<Moment>>,
) {
    *waited = if *moment == Moment::Ending {
        *waited + time.delta_secs()
    } else {
        0.0
    };
    if *waited >= LINGER_SECONDS {
        next.set(Moment::Result);
    }
}

/// With each player by their name on screen. Only a game knows where its statistics are.
fn report(world: &World, people: AtTable, table: Res<Table>) -> Option<Report> {
    let mut report = Report::of(world, table.match_id)?;
    for (seat, &entity) in report.seats.iter_mut().zip(people.seats()) {
        seat.name = world.get(entity).map(Player::title).unwrap_or_default();
    }
    Some(report)
}

fn show_result(
    In(report): In<Option<Report>>,
    (table, people): (Res<Table>, AtTable),
    matches: Query<(&Filed, &Recording)>,
    stands: Query<Entity, With<Stand>>,
    room: Res<Room>,
    mut commands: Commands,
) {
    let (Some(report), Ok((Filed(news), recording)), Ok(stand)) =
        (report, matches.get(table.match_id), stands.single())
    else {
        return;
    };
    let (title, colour) = verdict(&report, &people.places().collect::<Vec<_>>());
    let (game, colours) = (&table.game, [table.game.accent, theme::RIVAL]);
    let time = match game.mode(&report.mode).map(|mode| mode.best) {
        Ok(Best::Time) => figure_text(clock_of(&report), Best::Time),
        _ => time_text(clock_of(&report)),
    };
    let side = Node {
        row_gap: px(8),
        padding: UiRect::axes(px(16), px(4)),
        ..column(412.0)
    };
    let top = children![
        heading(&title, colour),
        figure_table(game, &report, time, colours)
    ];
    let side = (
        side,
        Accent(game.accent),
        BackTo(Screen::Home),
        ChildOf(stand),
        top,
    );
    let side = commands.spawn(side).id();
    if room.y >= HEIGHT_FOR_CHART {
        let frame = Node {
            height: px(130),
            flex_shrink: 0.0,
            ..default()
        };
        let frame = commands.spawn((frame, ChildOf(side))).id();
        let chart = chart(game, &report, recording, colours);
        commands.spawn((chart, FitTo(frame), DespawnOnExit(Moment::Result)));
    }
    // A traceback says what happened in its first line and its last.
    let mut lines = report.reason.iter().flat_map(|reason| reason.lines());
    let ends = [lines.next(), lines.last()].into_iter().flatten();
    let reason = ends.map(|line| (shorten(line, 120), BAD));
    for (line, colour) in reason.chain(news.iter().map(|line| (line.clone(), GOLD))) {
        commands.spawn((text(line, 17.0, colour), ChildOf(side)));
    }
    commands.spawn((List::new(rows), ChildOf(side)));
}

fn chart(game: &Game, report: &Report, recording: &Recording, colours: [Color; 2]) -> Chart {
    let charted = game.mode(&report.mode).map_or("score", |mode| mode.chart);
    let last = report.seats.iter().map(|seat| seat.figure(charted));
    let mut figures = recording.chart().to_vec();
    figures.push(last.collect());
    Chart {
        title: label_of(charted),
        figures,
        colours,
    }
}

fn verdict(report: &Report, people: &[usize]) -> (String, Color) {
    match (report.winner.map(|winner| winner.index()), people) {
        (Some(_), _) if report.seats.len() == 1 => ("Finished".into(), GOOD),
        (Some(winner), &[person]) if winner == person => ("You win".into(), GOOD),
        (Some(winner), _) => (
            format!("{} wins", shorten(&report.seats[winner].name, 10)),
            TEXT,
        ),
        (None, _) if report.seats.len() == 1 => ("Game over".into(), BAD),
        (None, _) => ("A draw".into(), TEXT),
    }
}

/// A column of names, and one of figures for each seat.
fn figure_table(
    game: &Game,
    report: &Report,
    time: String,
    colours: [Color; 2],
) -> impl Bundle + use<> {
    let mut cells = vec![text(time, 17.0, DIM)];
    for (seat, &colour) in report.seats.iter().zip(colours.iter().cycle()) {
        cells.push(text(shorten(&seat.name, 11), 17.0, colour));
    }
    // The time stands in the corner already, and a row of noughts says nothing.
    let is_news = |name: &&str| {
        let is_shown = *name != "milliseconds" && game.shows(&report.mode, name);
        is_shown && report.seats.iter().any(|seat| seat.figure(name) > 0)
    };
    let stats = report.seats[0].stats.keys().map(String::as_str);
    for name in ["score"].into_iter().chain(stats.filter(is_news)) {
        cells.push(text(label_of(name), 17.0, DIM));
        for seat in &report.seats {
            cells.push(text(number_text(seat.figure(name)), 17.0, TEXT));
        }
    }
    let columns = vec![
        RepeatedGridTrack::flex(1, 1.3),
        RepeatedGridTrack::flex(report.seats.len() as u16, 1.0),
    ];
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: columns,
        row_gap: px(2),
        column_gap: px(8),
        ..default()
    };
    (grid, Children::spawn(cells))
}

fn rows() -> Vec<Row> {
    let watch = |world: &mut World| {
        if let Some(replay) = Replay::of(world, world.resource::<Table>().match_id) {
            viewer::watch(world, &replay, Screen::Home);
        }
    };
    let change = |_: On<Activate>, table: Res<Table>, mut commands: Commands| {
        commands.queue(set_up(table.game.clone(), Some(table.setup.clone())))
    };
    vec![
        Row::button("Rematch", |_: On<Activate>, mut commands: Commands| {
            commands.queue(table::start_again)
        }),
        Row::button(
            "Watch the replay",
            move |_: On<Activate>, mut commands: Commands| commands.queue(watch),
        ),
        Row::button("Change the set-up", change),
        Row::back("Menu"),
    ]
}
