//! Choosing who plays, and naming someone new.

use bevy::prelude::*;

use super::{Screen, home, menu_page};
use crate::Step;
use crate::input::{Control, KeysTaken, Signal};
use crate::stored::{People, Settings, edit, edit_me};
use crate::ui::{Menu, Row, Tips};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Players), open)
        .add_systems(OnExit(Screen::Players), stop_typing)
        .add_systems(
            Update,
            type_name
                .run_if(in_state(Screen::Players))
                .in_set(Step::Screens),
        );
}

const LONGEST_NAME: usize = 16;

/// The name so far, while one is being typed.
#[derive(Resource, Default)]
struct Typing(String);

fn open(mut commands: Commands) {
    commands.spawn(menu_page(
        Screen::Players,
        "Who is playing?",
        520.0,
        rows,
        Screen::Home,
    ));
}

fn stop_typing(world: &mut World) {
    world.remove_resource::<Typing>();
    world.remove_resource::<KeysTaken>();
}

fn rows(world: &World) -> Vec<Row> {
    let current = &world.resource::<Settings>().player;
    let names = world
        .resource::<People>()
        .people
        .keys()
        .filter(|name| !name.is_empty())
        .cloned();
    let row = |name: String| {
        let label = if name.is_empty() { "No name" } else { &name }.to_owned();
        let value = if name == *current { "playing" } else { "" };
        Row::button(label, move |world| choose(world, name.clone()))
            .value(value)
            .about("Each has their own keys, handling, ratings and saved matches.")
    };
    let new = match world.get_resource::<Typing>() {
        Some(Typing(name)) => Row::new(format!("{name}_")).about("Type a name."),
        None => Row::button("Someone new…", |world| {
            world.init_resource::<Typing>();
            world.insert_resource(KeysTaken);
        }),
    };
    [String::new()]
        .into_iter()
        .chain(names)
        .map(row)
        .chain([new])
        .collect()
}

/// A name that differs from a known one only in its case is that one.
fn choose(world: &mut World, name: String) {
    let known = world
        .resource::<People>()
        .people
        .keys()
        .find(|known| known.to_lowercase() == name.to_lowercase());
    let name = known.cloned().unwrap_or(name);
    edit(world, move |settings: &mut Settings| {
        settings.player.clone_from(&name)
    });
    edit_me(world, |_| {});
    home::go_to_cabinets(world);
}

fn type_name(
    mut signals: MessageReader<Signal>,
    typing: Option<ResMut<Typing>>,
    mut menu: Single<&mut Menu>,
    mut tips: ResMut<Tips>,
    mut commands: Commands,
) {
    // The press that began the typing is in its first frame.
    let Some(mut typing) = typing.filter(|typing| !typing.is_added()) else {
        return signals.clear();
    };
    tips.worded("Enter", "Done");
    tips.worded("Esc", "Cancel");
    for signal in signals.read().filter(|signal| signal.down) {
        menu.refresh();
        match signal.control {
            Control::Key(KeyCode::Enter | KeyCode::NumpadEnter) if signal.repeat => {}
            Control::Key(KeyCode::Enter | KeyCode::NumpadEnter) => {
                let name = typing.0.trim().to_owned();
                commands.queue(move |world: &mut World| choose(world, name));
                return commands.queue(stop_typing);
            }
            Control::Key(KeyCode::Escape) | Control::Button(_) | Control::Mouse(_) => {
                return commands.queue(stop_typing);
            }
            Control::Key(KeyCode::Backspace) => {
                typing.0.pop();
            }
            Control::Key(_) => {
                let room = LONGEST_NAME - typing.0.chars().count();
                let typed = signal.text.chars().filter(|letter| !letter.is_control());
                typing.0.extend(typed.take(room));
            }
        }
    }
}
