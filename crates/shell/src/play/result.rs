//! The end of a match: it is filed at once, and after a moment its result is shown.

use bevy::prelude::*;
use sim::{Game, Outcome, Player, Report};
use stage::FitTo;
use stage::theme::{self, BAD, DIM, GOLD, GOOD, TEXT, clock_text, number_text};
use tape::{Recording, Replay};

use super::chart::Chart;
use super::{Moment, Stand, Table, go_on, rematch, scoring};
use crate::Step;
use crate::screens::{self, Screen, go};
use crate::stored::shelf;
use crate::ui::{Menu, Row, column, heading, label_of, shorten, text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Moment::Ending), file_result)
        .add_systems(OnEnter(Moment::Result), show_result)
        .add_systems(
            Update,
            (
                notice_end.run_if(in_state(Moment::Running)),
                linger.run_if(in_state(Moment::Ending)),
            )
                .in_set(Step::Screens),
        );
}

/// Long enough for a player to let go of the keys.
const LINGER_SECONDS: f32 = 1.2;

/// On a match whose result has been filed.
#[derive(Component)]
struct Filed {
    news: Vec<String>,
    wait: Timer,
}

fn notice_end(world: &mut World) {
    // A pause or a rewind that was asked for in this frame comes first.
    let is_staying = matches!(world.resource::<NextState<Moment>>(), NextState::Unchanged);
    if is_staying
        && world
            .get::<Outcome>(world.resource::<Table>().game)
            .is_some()
    {
        go_on(world, Moment::Ending);
    }
}

/// Counts a finished match, keeps its replay and drops its save, unless that has been done.
pub(super) fn file_result(world: &mut World) {
    let Some(table) = world.get_resource::<Table>() else {
        return;
    };
    let (game, save) = (table.game, table.save.clone());
    if world.get::<Filed>(game).is_some() {
        return;
    }
    let Some(replay) = Replay::of(world, game) else {
        return;
    };
    let news = scoring::count(world, &replay.head);
    shelf::keep_replay(world, replay);
    if let Some(file) = save {
        file.replace(world, None);
    }
    world.entity_mut(game).insert(Filed {
        news,
        wait: Timer::from_seconds(LINGER_SECONDS, TimerMode::Once),
    });
}

fn linger(time: Res<Time>, mut filed: Single<&mut Filed>, mut next: ResMut<NextState<Moment>>) {
    if filed.wait.tick(time.delta()).is_finished() {
        next.set(Moment::Result);
    }
}

fn show_result(world: &mut World, stands: &mut QueryState<Entity, With<Stand>>) {
    let table = world.resource::<Table>();
    let (game, known) = (table.game, table.known.clone());
    let (Some(mut report), Some(filed), Some(recording), Ok(stand)) = (
        Report::of(world, game),
        world.get::<Filed>(game),
        world.get::<Recording>(game),
        stands.single(world),
    ) else {
        return;
    };
    for (seat, &entity) in report.seats.iter_mut().zip(table.seats(world)) {
        seat.name = world.get(entity).map(Player::title).unwrap_or_default();
    }
    let (title, colour) = verdict(&report, &table.people(world));
    let colours = [known.accent, theme::RIVAL];
    let chart = chart(&known, &report, recording, colours);
    let reason = report
        .reason
        .iter()
        .map(|reason| (shorten(&reason.replace('\n', " "), 160), BAD));
    let news: Vec<_> = reason
        .chain(filed.news.iter().map(|line| (line.clone(), GOLD)))
        .collect();

    let side = Node {
        row_gap: px(8),
        margin: px(16).all(),
        ..column(380.0)
    };
    let top = children![heading(&title, colour), figure_table(&report, colours)];
    let side = world.spawn((side, ChildOf(stand), top)).id();
    let frame = Node {
        height: px(130),
        ..default()
    };
    let frame = world.spawn((frame, ChildOf(side))).id();
    world.spawn((chart, FitTo(frame), DespawnOnExit(Moment::Result)));
    for (line, colour) in news {
        world.spawn((text(line, 17.0, colour), ChildOf(side)));
    }
    world.spawn((
        Menu::new(known.accent, rows, go(Screen::Home)).leaving(300.0),
        DespawnOnExit(Moment::Result),
        ChildOf(side),
    ));
}

fn chart(known: &Game, report: &Report, recording: &Recording, colours: [Color; 2]) -> Chart {
    let charted = known.mode(&report.mode).map_or("score", |mode| mode.chart);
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
fn figure_table(report: &Report, colours: [Color; 2]) -> impl Bundle + use<> {
    let mut cells = vec![text(clock_text(report.seconds as f32), 17.0, DIM)];
    for (seat, &colour) in report.seats.iter().zip(colours.iter().cycle()) {
        cells.push(text(shorten(&seat.name, 11), 17.0, colour));
    }
    // The time stands in the corner already, and a row of noughts says nothing.
    let is_news = |name: &&str| {
        *name != "milliseconds" && report.seats.iter().any(|seat| seat.figure(name) > 0)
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
        ..default()
    };
    (grid, Children::spawn(cells))
}

fn rows(_: &World) -> Vec<Row> {
    let watch = |world: &mut World| {
        if let Some(replay) = Replay::of(world, world.resource::<Table>().game) {
            screens::watch(world, &replay, Screen::Home);
        }
    };
    let change = |world: &mut World| {
        let table = world.resource::<Table>();
        let (known, setup) = (table.known.clone(), table.setup.clone());
        screens::set_up(world, known, Some(setup));
    };
    vec![
        Row::button("Rematch", rematch),
        Row::button("Watch the replay", watch),
        Row::button("Change the set-up", change),
        Row::button("Menu", go(Screen::Home)),
    ]
}
