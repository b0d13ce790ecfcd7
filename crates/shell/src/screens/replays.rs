//! The list of replays, and what can be done with each.

use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use sim::{DataFolder, End, Error, Report};
use stage::theme::{BAD, GOLD};
use tape::Head;

use super::{files, viewer};
use crate::flow::{OrTell, Screen};
use crate::stored::{Kept, Record, Records, catch_up, replays};
use crate::widgets::{ACCENT, BackTo, Dialog, List, More, Row, dialog, menu_page};
use crate::words::{clock_of, label_of, minute_of, players_of, shorten, time_text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Replays), (catch_up, open).chain());
}

/// Each file's name and first line, newest first.
#[derive(Resource)]
struct Listing(Vec<(String, Result<Head, Error>)>);

/// The replay whose choices are on show.
#[derive(Resource)]
struct Chosen {
    name: String,
    is_doomed: bool,
}

fn open(folder: Res<DataFolder>, mut commands: Commands) {
    let read = |name: String| {
        let head = Head::read(&replays::path(&folder, &name));
        (name, head)
    };
    let mut files: Vec<_> = replays::names(&folder).into_iter().map(read).collect();
    files.sort_by_cached_key(|(_, head)| head.as_ref().ok().map(|head| head.notes.date.clone()));
    files.reverse();
    commands.insert_resource(Listing(files));
    let page = menu_page(Screen::Replays, "Replays", 940.0, List::new(rows));
    commands.spawn((page, BackTo(Screen::Home)));
}

fn rows(listing: Res<Listing>, records: Res<Kept<Records>>, folder: Res<DataFolder>) -> Vec<Row> {
    let row = |(name, head): &(String, Result<Head, Error>)| {
        let path = replays::path(&folder, name);
        let watch = move |_: On<Activate>, mut commands: Commands| {
            commands.queue(viewer::watch_file(path.clone(), Screen::Replays))
        };
        let row = match head {
            Err(error) => {
                (Row::new(name).value("Cannot be opened").colour(BAD)).about(error.to_string())
            }
            Ok(head) => {
                let row = Row::button(label(head), watch).about(about(head, name, &records));
                match (result(&head.report), records.starred.contains(name)) {
                    (result, true) => row.value(format!("{result}, starred")).colour(GOLD),
                    (result, false) => row.value(result),
                }
            }
        };
        let (name, words) = (name.clone(), head.as_ref().map_or(name.clone(), label));
        row.more(move |_: On<More>, mut commands: Commands| {
            let (name, is_doomed) = (name.clone(), false);
            commands.insert_resource(Chosen { name, is_doomed });
            let choices = dialog("This replay", ACCENT, &words, List::new(choices));
            commands.spawn((choices, Dialog, DespawnOnExit(Screen::Replays)));
        })
    };
    let mut rows: Vec<_> = listing.0.iter().map(row).collect();
    if rows.is_empty() {
        rows.push(Row::new("Every match that you play or watch will be here."));
    }
    let import = |_: On<Activate>, mut commands: Commands| {
        commands.queue(files::choose_file(Screen::Replays))
    };
    let recent = replays::RECENT;
    rows.push(Row::button("Import…", import).about(format!(
        "The last {recent} of your own are kept, and all that are starred, in the records or imported."
    )));
    rows.push(Row::back("Back"));
    rows
}

fn choices(chosen: Res<Chosen>, records: Res<Kept<Records>>) -> Vec<Row> {
    let is_starred = records.starred.contains(&chosen.name);
    let export =
        |_: On<Activate>, chosen: Res<Chosen>, folder: Res<DataFolder>, mut commands: Commands| {
            commands.queue(files::export(replays::path(&folder, &chosen.name)))
        };
    vec![
        Row::button(
            if is_starred {
                "Take its star away"
            } else {
                "Star"
            },
            toggle_star,
        ),
        Row::button("Export…", export),
        Row::button(
            if chosen.is_doomed {
                "Delete it for good?"
            } else {
                "Delete"
            },
            delete,
        ),
        Row::back("Back"),
    ]
}

fn toggle_star(
    _: On<Activate>,
    chosen: Res<Chosen>,
    question: Single<Entity, With<Dialog>>,
    mut records: ResMut<Kept<Records>>,
    mut commands: Commands,
) {
    let (name, stars) = (chosen.name.clone(), !records.starred.contains(&chosen.name));
    records.edit(move |records| {
        records.starred.remove(&name);
        records.starred.extend(stars.then(|| name.clone()));
    });
    commands.entity(*question).despawn();
}

/// It takes two presses.
fn delete(
    _: On<Activate>,
    mut chosen: ResMut<Chosen>,
    folder: Res<DataFolder>,
    mut records: ResMut<Kept<Records>>,
    mut commands: Commands,
) {
    if std::mem::replace(&mut chosen.is_doomed, true) {
        let name = chosen.name.clone();
        let removed = sim::files::remove(&replays::path(&folder, &name));
        records.edit(move |records| {
            records.starred.remove(&name);
            records.recorded.retain(|other| *other != name);
        });
        commands.queue(|world: &mut World| _ = removed.or_tell(world));
        commands.set_state(Screen::Replays);
    }
}

fn label(Head { notes, report, .. }: &Head) -> String {
    let (minute, game, mode) = (minute_of(&notes.date), label_of(&report.game), &report.mode);
    let label = format!("{minute}  ·  {game} {mode}  ·  {}", players_of(report));
    // The lab's replays have no date.
    label.trim_start_matches([' ', '·']).into()
}

fn winner(report: &Report) -> Option<&str> {
    Some(&report.seats[report.winner?.index()].name)
}

fn result(report: &Report) -> String {
    match (report.end, winner(report), report.seats.len()) {
        (End::Limit, ..) => "unfinished".into(),
        (_, Some(_), 1) => "finished".into(),
        (_, None, 1) => "game over".into(),
        (_, Some(name), _) => format!("{} won", shorten(name, 10)),
        (_, None, _) => "a draw".into(),
    }
}

fn about(Head { notes, report, .. }: &Head, name: &str, records: &Records) -> String {
    let scores: Vec<_> = report
        .seats
        .iter()
        .map(|seat| seat.score.to_string())
        .collect();
    let (scores, length) = (scores.join(" to "), time_text(clock_of(report)));
    // A table of format 1 may have a lost match at its top.
    let is_record = |(place, record): (usize, &Record)| {
        place == 0 && (report.seats.len() == 1 || winner(report) == Some(&record.name))
    };
    let marks = [
        notes.helped.then_some(" With help."),
        notes
            .custom
            .then_some(" With a handicap or rules of its own."),
        records
            .entries(name)
            .any(is_record)
            .then_some(" It holds a record."),
    ];
    let marks: String = marks.into_iter().flatten().collect();
    format!("{scores} in {length}.{marks}")
}
