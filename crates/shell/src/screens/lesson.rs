//! "How it thinks": a bot explained beside a live match, with its numbers to change and save.

use bevy::prelude::*;
use sim::{DataFolder, Error, Knob, Occupant, Profile, SeatSetup, Seats, files, take_seat};
use stage::Notice;
use stage::theme::TEXT;
use storage::unused_path;
use toml::{Table, Value};

use super::setup::Draft;
use super::{Screen, go};
use crate::Step;
use crate::ui::{Exhibit, Menu, OrTell, Page, Row, Shown, Split, column, heading, rest, text};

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

fn open(world: &mut World) {
    let game = world.resource::<Draft>().game.clone();
    let Some(Occupant::Bot(profile)) = game
        .occupant(game.lesson.bot, world.resource())
        .or_tell(world)
    else {
        return go(Screen::Setup)(world);
    };
    world.insert_resource(Pupil(Profile {
        name: "yours".into(),
        ..profile
    }));

    let mut exhibit = Exhibit {
        mind: true,
        ..Exhibit::of_rungs(&game, [0, 0])
    };
    exhibit.setup.seats.fill(SeatSetup::new(game.lesson.bot));
    let words = text(game.lesson.text.join("\n\n"), 17.0, TEXT);
    let menu = Menu::new(game.accent, rows, go(Screen::Setup)).leaving(170.0);
    let side = (
        column(440.0),
        children![heading("How it thinks", game.accent), words, menu],
    );
    world.spawn((
        Page,
        Split,
        DespawnOnExit(Screen::Lesson),
        children![side, (rest(), exhibit)],
    ));
}

fn rows(world: &World) -> Vec<Row> {
    let values = &world.resource::<Pupil>().0.values;
    let row = |knob: &'static Knob| {
        let set = |world: &mut World, value| {
            set(&mut world.resource_mut::<Pupil>().0.values, knob.key, value)
        };
        let row = match get(values, knob.key) {
            Some(&Value::Boolean(on)) => Row::switch(knob.label, on, move |world, on| {
                set(world, Value::Boolean(on))
            }),
            number => {
                let current = number.and_then(Value::as_float).unwrap_or(0.0);
                Row::slider(
                    knob.label,
                    knob.values.iter().copied(),
                    current,
                    move |world, number| set(world, Value::Float(number)),
                )
            }
        };
        row.about(knob.about)
    };
    let save = Row::button("Save as a bot", |world| {
        if let Some(name) = save(world).or_tell(world) {
            world.write_message(Notice(format!(
                "Saved. Any seat can now be given to {name}."
            )));
        }
    });
    world
        .resource::<Draft>()
        .game
        .lesson
        .knobs
        .iter()
        .map(row)
        .chain([save, Row::button("Back", go(Screen::Setup))])
        .collect()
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

fn save(world: &World) -> Result<String, Error> {
    let game = &world.resource::<Draft>().game;
    let folder = world.resource::<DataFolder>().join("bots").join(game.name);
    let path = unused_path(|number| folder.join(format!("my-{}-{number}.toml", game.lesson.bot)));
    let Pupil(pupil) = world.resource();
    let text = format!("# Your own {}.\n{}", game.lesson.bot, pupil.values);
    files::write(&path, text.as_bytes())?;
    Ok(path.file_stem().unwrap_or_default().display().to_string())
}

fn seat_pupil(
    pupil: Res<Pupil>,
    shown: Single<Ref<Shown>>,
    matches: Query<&Seats>,
    mut commands: Commands,
) {
    if (pupil.is_changed() || shown.is_changed())
        && let Ok(seats) = matches.get(shown.game())
    {
        let (seat, occupant) = (seats[0], Occupant::Bot(pupil.0.clone()));
        commands.queue(move |world: &mut World| {
            take_seat(world, seat, &occupant, &default()).or_tell(world);
        });
    }
}
