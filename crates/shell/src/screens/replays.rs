//! The list of replays.

use bevy::prelude::*;
use sim::{DataFolder, End, Error, Report, SeatReport};
use stage::theme::{BAD, GOLD, clock_text};
use storage::Writer;
use tape::Head;

use super::{Screen, menu_page, viewer};
use crate::Step;
use crate::input::Move;
use crate::stored::{Records, edit, shelf};
use crate::ui::{Keys, Row, Tips, label_of, shorten};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Replays), open).add_systems(
        Update,
        give_tips
            .run_if(in_state(Screen::Replays))
            .in_set(Step::Screens),
    );
}

const MOST_LISTED: usize = 2000;

/// Each file's name and first line, newest first.
#[derive(Resource)]
struct Listing(Vec<(String, Result<Head, Error>)>);

fn open(folder: Res<DataFolder>, mut writer: ResMut<Writer>, mut commands: Commands) {
    writer.finish();
    let names = shelf::replay_names(&folder)
        .into_iter()
        .rev()
        .take(MOST_LISTED);
    let read = |name: String| {
        let head = Head::read(&shelf::replay_path(&folder, &name));
        (name, head)
    };
    commands.insert_resource(Listing(names.map(read).collect()));
    commands.spawn(menu_page(
        Screen::Replays,
        "Replays",
        900.0,
        rows,
        Screen::Home,
    ));
}

fn rows(world: &World) -> Vec<Row> {
    let Listing(files) = world.resource();
    if files.is_empty() {
        return vec![Row::new("Every match that you play or watch will be here.")];
    }
    let row = |(name, head): &(String, Result<Head, Error>)| match head {
        Ok(head) => replay_row(world, name, head),
        Err(error) => Row::new(name)
            .value("Cannot be opened")
            .colour(BAD)
            .about(error.to_string()),
    };
    files.iter().map(row).collect()
}

fn replay_row(world: &World, name: &str, head: &Head) -> Row {
    let records = world.resource::<Records>();
    let is_starred = records.starred.contains(name);
    let path = shelf::replay_path(world.resource::<DataFolder>(), name);
    let watch = move |world: &mut World| viewer::watch_file(world, &path, Screen::Replays);
    let row = Row::button(label(head), watch).about(about(head, records.holds(name)));

    let name = name.to_owned();
    let row = row.on_turn(move |world, _| set_star(world, name.clone(), !is_starred));
    let result = result(&head.report);
    if is_starred {
        row.value(format!("{result}, starred")).colour(GOLD)
    } else {
        row.value(result)
    }
}

fn set_star(world: &mut World, name: String, is_starred: bool) {
    edit(world, move |records: &mut Records| {
        if is_starred {
            records.starred.insert(name.clone());
        } else {
            records.starred.remove(&name);
        }
    });
}

fn player(seat: &SeatReport) -> String {
    shorten(&seat.name, 10)
}

fn label(Head { notes, report, .. }: &Head) -> String {
    let minute: String = notes.date.chars().take(16).collect();
    let (game, mode) = (label_of(&report.game), &report.mode);
    let players: Vec<_> = report.seats.iter().map(player).collect();
    let label = format!("{minute}  ·  {game} {mode}  ·  {}", players.join(" v "));
    // The lab's replays have no date.
    label.trim_start_matches([' ', '·']).into()
}

fn result(report: &Report) -> String {
    match (report.end, report.winner) {
        (End::Limit, _) => "unfinished".into(),
        (_, Some(winner)) => format!("{} won", player(&report.seats[winner.index()])),
        _ if report.seats.len() == 1 => "game over".into(),
        _ => "a draw".into(),
    }
}

fn about(head: &Head, holds_record: bool) -> String {
    let seats = head.report.seats.iter();
    let scores: Vec<_> = seats.map(|seat| seat.score.to_string()).collect();
    let (scores, length) = (scores.join(" to "), clock_text(head.ticks.seconds()));
    let marks = [
        head.notes.helped.then_some(" With help."),
        head.notes
            .custom
            .then_some(" With a handicap or rules of its own."),
        holds_record.then_some(" It holds a record."),
    ];
    let marks: String = marks.into_iter().flatten().collect();
    format!(
        "{scores} in {length}.{marks} The last {} replays are kept, and all with a star or a record.",
        shelf::RECENT_REPLAYS
    )
}

fn give_tips(keys: Keys, mut tips: ResMut<Tips>) {
    tips.button(keys.moves(&[Move::Right]), "Star");
}
