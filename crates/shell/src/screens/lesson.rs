//! "How it thinks": a bot explained beside a live match, with its numbers to change and save.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, ValueChange};
use sim::{DataFolder, Knob, Occupant, Profile, SeatSetup, Seats, files, take_seat};
use stage::Notice;
use stage::theme::TEXT;
use storage::unused_path;
use toml::{Table, Value};

use super::draft::Draft;
use crate::flow::{OrTell, Screen, Step};
use crate::widgets::{
    Accent, BackTo, Exhibit, List, Row, Shown, Split, beside, column, heading, page, text,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Lesson), open).add_systems(
        Update,
        seat_pupil
            .run_if(in_state(Screen::Lesson))
            .in_set(Step::Screens),
    );
}

/// The reader's version of the bot, which plays the original.
#[derive(Resource)]
struct Pupil(Profile);

fn open(draft: Res<Draft>, folder: Res<DataFolder>, mut commands: Commands) {
    let game = &draft.game;
    let Ok(Occupant::Bot(profile)) = game.occupant(game.lesson.bot, &folder) else {
        return commands.set_state(Screen::Setup);
    };
    let name = "yours".into();
    commands.insert_resource(Pupil(Profile { name, ..profile }));

    let mut exhibit = Exhibit {
        mind: true,
        ..Exhibit::of_rungs(game, [0, 0])
    };
    exhibit.setup.seats.fill(SeatSetup::new(game.lesson.bot));
    let words = text(game.lesson.text.join("\n\n"), 17.0, TEXT);
    let side = children![
        heading("How it thinks", game.accent),
        words,
        List::new(rows)
    ];
    let parts = children![
        (column(480.0), Accent(game.accent), side),
        (beside(), exhibit)
    ];
    commands.spawn((page(Screen::Lesson), Split, BackTo(Screen::Setup), parts));
}

fn rows(draft: Res<Draft>, pupil: If<Res<Pupil>>) -> Vec<Row> {
    let row = |knob: &'static Knob| {
        let row = match get(&pupil.0.0.values, knob.key) {
            Some(&Value::Boolean(on)) => Row::switch(knob.label, on, turn::<bool>(knob)),
            number => {
                let current = number.and_then(Value::as_float).unwrap_or(0.0);
                Row::slider(
                    knob.label,
                    knob.values.iter().copied(),
                    (current, ""),
                    turn::<f64>(knob),
                )
            }
        };
        row.about(knob.about)
    };
    let ends = [Row::button("Save as a bot", save), Row::back("Back")];
    draft
        .game
        .lesson
        .knobs
        .iter()
        .map(row)
        .chain(ends)
        .collect()
}

fn turn<T: Copy + Into<Value> + Send + Sync + 'static>(
    knob: &'static Knob,
) -> impl FnMut(On<ValueChange<T>>, ResMut<Pupil>) {
    |to, mut pupil| set(&mut pupil.0.values, knob.key, to.value.into())
}

/// The value at a key with dots, such as `weights.holes`.
fn get<'a>(table: &'a Table, key: &str) -> Option<&'a Value> {
    match key.split_once('.') {
        Some((outer, inner)) => get(table.get(outer)?.as_table()?, inner),
        None => table.get(key),
    }
}

fn set(table: &mut Table, key: &str, value: Value) {
    match key.split_once('.') {
        Some((outer, inner)) => {
            if let Some(Value::Table(table)) = table.get_mut(outer) {
                set(table, inner, value);
            }
        }
        None => {
            table.insert(key.into(), value);
        }
    }
}

fn save(
    _: On<Activate>,
    draft: Res<Draft>,
    pupil: Res<Pupil>,
    folder: Res<DataFolder>,
    mut notices: MessageWriter<Notice>,
) {
    let (folder, bot) = (
        folder.join("bots").join(draft.game.name),
        draft.game.lesson.bot,
    );
    let path = unused_path(|number| folder.join(format!("my-{bot}-{number}.toml")));
    let (name, text) = (
        path.file_stem().unwrap_or_default().display(),
        format!("# Your own {bot}.\n{}", pupil.0.values),
    );
    notices.write(Notice(match files::write(&path, text.as_bytes()) {
        Ok(()) => format!("Saved. Any seat can now be given to {name}."),
        Err(error) => error.to_string(),
    }));
}

fn seat_pupil(
    pupil: Res<Pupil>,
    shown: Single<Ref<Shown>>,
    matches: Query<&Seats>,
    mut commands: Commands,
) {
    if (pupil.is_changed() || shown.is_changed())
        && let Ok(seats) = matches.get(shown.entity())
    {
        let (seat, occupant) = (seats[0], Occupant::Bot(pupil.0.clone()));
        commands.queue(move |world: &mut World| {
            take_seat(world, seat, &occupant, &default()).or_tell(world);
        });
    }
}
