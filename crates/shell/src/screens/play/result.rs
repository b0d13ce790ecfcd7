//! The end of a match: after a moment, its result beside it.

use bevy::prelude::*;
use net::Client;
use sim::{Catalogue, Challenge, DataFolder, Report, Seat, Trophy, counted};
use stage::Mood;
use stage::theme::{BAD, DIM, GOLD, GOOD, TEXT};
use tape::Recording;

use super::field::Stand;
use super::figures;
use super::next::{Ended, spawn_offers, way_back};
use crate::calendar::Day;
use crate::flow::Moment;
use crate::screens::online::score_of_evening;
use crate::screens::opponents::{speech, star_lines};
use crate::screens::race::best_run;
use crate::screens::story::chance_graph;
use crate::stored::{Kept, Me, Records};
use crate::table::{AtTable, Filed, Lent, Online, Show, Table, tour_opponent};
use crate::widgets::{
    Accent, BackTo, Menu, Picture, Reflows, Shape, across, column, down, heading, scroll_by_keys,
    spawn_scroller, text,
};
use crate::words::{result_text, shorten, title_of};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(Moment::Result),
        report.pipe(show_result).run_if(resource_exists::<Table>),
    );
}

/// With each player by their name on screen. Only a game knows where its statistics are.
fn report(world: &World, people: AtTable, table: Res<Table>) -> Option<Report> {
    let mut report = Report::of(world, table.match_id)?;
    for (seat, &entity) in report.seats.iter_mut().zip(people.seats()) {
        seat.name = world.get(entity).map(title_of).unwrap_or_default();
    }
    Some(report)
}

fn show_result(
    In(report): In<Option<Report>>,
    (table, people, me, records): (Res<Table>, AtTable, Me, Res<Kept<Records>>),
    matches: Query<(&Filed, &Recording, Has<Show>, Has<Lent>, Has<Online>)>,
    client: Option<NonSend<Client>>,
    stands: Query<Entity, With<Stand>>,
    (folder, shape, catalogue): (Res<DataFolder>, Res<Shape>, Res<Catalogue>),
    mut commands: Commands,
) {
    let (Some(report), Ok((filed, recording, is_show, is_lent, is_online)), Ok(stand)) =
        (report, matches.get(table.match_id), stands.single())
    else {
        return;
    };
    let (game, places) = (&table.game, people.places().collect::<Vec<_>>());
    let (mut title, mut lines) = (verdict(&report, &places), Vec::new());
    let place = (catalogue.library(game.name))
        .and_then(|it| it.place(&table.setup, Some(&report.facts(Seat(0)))));
    let ended = if let Some((day, par)) = recording.notes.daily {
        let (has_made_par, words) = judge_daily(&table, &report, (Day(day), par), &me);
        let has_made_par = has_made_par && !recording.notes.helped && !recording.notes.custom;
        title = if has_made_par {
            ("Par reached".into(), GOOD)
        } else {
            ("Not this time".into(), TEXT)
        };
        lines.push((words, TEXT));
        Ended::Daily {
            day: Day(day),
            has_made_par,
        }
    } else if is_online {
        lines.extend(
            client
                .as_ref()
                .map(|it| (score_of_evening(it.room()), GOLD)),
        );
        let has_seat = client.is_some_and(|it| it.me().is_some_and(|me| me.is_seated));
        Ended::Online { has_seat }
    } else if is_lent {
        let is_watched = places.is_empty();
        Ended::InTournament { is_watched }
    } else if let Some(place) = &place {
        let can_go_on = report.seats.len() == 1 && !places.is_empty() && report.winner.is_none();
        Ended::OnLevel { place, can_go_on }
    } else if places.is_empty() {
        Ended::Watched { is_show }
    } else if let Some(opponent) = tour_opponent(game, &table.setup, &folder) {
        let has_won = report.winner == Some(Seat(table.own as u8));
        Ended::Against { opponent, has_won }
    } else if best_run(game, &table.setup, &me, &records).is_some() {
        Ended::Run
    } else {
        Ended::Other
    };
    // A traceback says what happened in its first line and its last.
    let mut reason = report.reason.iter().flat_map(|reason| reason.lines());
    let ends = [reason.next(), reason.last()].into_iter().flatten();
    lines.extend(ends.map(|line| (shorten(line, 120), BAD)));
    lines.extend(filed.news.iter().map(|line| (line.clone(), GOLD)));

    let side = Node {
        row_gap: px(shape.pick(8, 6, 6)),
        padding: UiRect::axes(px(shape.pick(16, 6, 6)), px(4)),
        max_height: percent(shape.pick(100, 100, 72)),
        flex_shrink: 0.0,
        ..column(shape.pick(430.0, 390.0, 480.0))
    };
    let mut side = commands.spawn((
        side,
        (Menu, Reflows, DespawnOnExit(Moment::Result)),
        Accent(game.accent),
        BackTo(way_back(is_lent, is_online)),
        ChildOf(stand),
    ));
    side.with_child(heading(&title.0, title.1));
    if let Ended::Against { opponent, has_won } = ended {
        side.with_child(speech(
            opponent,
            Mood::of(!has_won),
            shape.pick(64.0, 44.0, 56.0),
        ));
    }
    let winner = report
        .winner
        .filter(|_| is_show)
        .and_then(|it| table.setup.seats.get(it.index()));
    if let Some(winner) = winner.and_then(|it| game.opponent(&it.player)) {
        side.with_child(speech(winner, Mood::Glad, shape.pick(64.0, 44.0, 56.0)));
    }
    let side = side
        .with_children(|side| spawn_offers(side, ended, &table, &me))
        .id();

    let area = spawn_scroller(&mut commands, side, 8.0);
    commands.entity(side).observe(scroll_by_keys(area));
    let mut area = commands.entity(area);
    if let Ended::Against { opponent, .. } = ended {
        let earned = me.standing(game.name).stars_from(&opponent.bot);
        area.with_child(star_lines(opponent, earned, filed.new_stars, 16.0));
    }
    for trophy in &filed.trophies {
        area.with_child(trophy_line(trophy));
    }
    for (line, colour) in lines {
        area.with_child((across(0.0), children![text(line, 16.0, colour)]));
    }
    if let Some(graph) = chance_graph(recording, report.winner) {
        area.with_child(graph);
    }
    area.with_child(figures::table(game, &report));
    if let Some(graph) = figures::graph(game, &report, recording) {
        area.with_child(graph);
    }
}

fn trophy_line(trophy: &Trophy) -> impl Bundle + use<> {
    let words = children![
        text(format!("Trophy: {}", trophy.name), 16.0, GOLD),
        text(&trophy.says, 14.0, DIM)
    ];
    (
        across(8.0),
        children![Picture::icon("cup", GOLD).sized(36.0), (down(0.0), words)],
    )
}

/// Whether a try has reached its par, and how it stands in words.
fn judge_daily(table: &Table, report: &Report, (day, par): (Day, u64), me: &Me) -> (bool, String) {
    let Some(Challenge { twist, .. }) = Challenge::of(&table.game, day.0) else {
        return default();
    };
    let shown = |figure| result_text(figure, &twist.measure);
    let Some(result) = twist.result(&report.facts(Seat(0))) else {
        return (false, format!("{} Try as often as you like.", twist.says));
    };
    let streak = match me.standing(table.game.name).streak(Day::today()) {
        0 => String::new(),
        days => format!(" Your streak: {}.", counted(days, "day")),
    };
    let words = format!("You: {}. Par: {}.{streak}", shown(result), shown(par));
    (twist.measure.reaches(result, par), words)
}

fn verdict(report: &Report, people: &[usize]) -> (String, Color) {
    match (report.winner.map(|winner| winner.index()), people) {
        (Some(_), _) if report.seats.len() == 1 => ("Finished".into(), GOOD),
        (Some(winner), &[person]) if winner == person => ("You win".into(), GOOD),
        (Some(winner), _) => (
            format!("{} wins", shorten(&report.seats[winner].name, 10)),
            TEXT,
        ),
        (None, _) if report.seats.len() == 1 => ("Game over".into(), TEXT),
        (None, _) => ("A draw".into(), TEXT),
    }
}
