//! The list of replays.

use bevy::prelude::*;
use sim::store::Scribe;
use sim::{DataFolder, End, Error};
use stage::theme::{BAD, GOLD, clock_text};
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

fn open(folder: Res<DataFolder>, mut scribe: ResMut<Scribe>, mut commands: Commands) {
    scribe.finish();
    let names = shelf::replay_names(&folder)
        .into_iter()
        .rev()
        .take(MOST_LISTED);
    commands.insert_resource(Listing(
        names
            .map(|name| {
                (
                    name.clone(),
                    Head::read(&shelf::replay_path(&folder, &name)),
                )
            })
            .collect(),
    ));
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

fn replay_row(
    world: &World,
    name: &str,
    Head {
        report,
        notes,
        ticks,
        ..
    }: &Head,
) -> Row {
    let records = world.resource::<Records>();
    let (is_starred, path) = (
        records.starred.contains(name),
        shelf::replay_path(world.resource::<DataFolder>(), name),
    );
    let players: Vec<_> = report
        .seats
        .iter()
        .map(|seat| shorten(&seat.name, 10))
        .collect();
    let scores: Vec<_> = report
        .seats
        .iter()
        .map(|seat| seat.score.to_string())
        .collect();
    let result = match (report.end, report.winner) {
        (End::Limit, _) => "unfinished".into(),
        (_, Some(winner)) => format!("{} won", players[winner.index()]),
        _ if players.len() == 1 => "game over".into(),
        _ => "a draw".into(),
    };
    let date: String = notes.date.chars().take(16).collect();
    let label = format!(
        "{date}  ·  {} {}  ·  {}",
        label_of(&report.game),
        report.mode,
        players.join(" v ")
    );
    let label = label.trim_start_matches([' ', '·']);
    let marks = [
        (notes.helped, " With help."),
        (notes.custom, " With a handicap or rules of its own."),
        (records.holds(name), " It holds a record."),
    ];
    let marks: String = marks
        .into_iter()
        .filter_map(|(applies, mark)| applies.then_some(mark))
        .collect();
    let (recent, name) = (shelf::RECENT_REPLAYS, name.to_owned());
    let about = format!(
        "{} in {}.{marks} The last {recent} replays are kept, and all with a star or a record.",
        scores.join(" to "),
        clock_text(ticks.seconds())
    );
    let toggle_star = move |world: &mut World, _| {
        let name = name.clone();
        edit(world, move |records: &mut Records| {
            records.starred.remove(&name);
            records.starred.extend((!is_starred).then(|| name.clone()));
        });
    };
    let row = Row::button(label, move |world| {
        viewer::watch_file(world, &path, Screen::Replays)
    })
    .about(about)
    .on_turn(toggle_star);
    if is_starred {
        row.value(format!("{result}, starred")).colour(GOLD)
    } else {
        row.value(result)
    }
}

fn give_tips(keys: Keys, mut tips: ResMut<Tips>) {
    tips.button(keys.moves(&[Move::Right]), "Star");
}
