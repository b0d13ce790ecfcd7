//! The frame round a screen that a game draws and works for itself, and its questions.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, ValueChange, observe};
use sim::{Catalogue, Place};
use stage::{Answer, Asks, FitTo, Hints, KeyNames, Keystroke, OnLevel, OwnScreen, Prompt};

use crate::flow::{Screen, Step, go};
use crate::input::{Controls, KeysTaken, Layout, Slot, WantsKeystrokes};
use crate::widgets::{ACCENT, Back, Entered, List, Row, Tips, dialog, layer, page, text_page};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Own), spawn_screen)
        .add_systems(
            Update,
            (follow_prompt, follow_screen)
                .chain()
                .run_if(in_state(Screen::Own))
                .in_set(Step::Screens),
        );
}

#[derive(Resource)]
struct Wanted {
    screen: OwnScreen,
    on: Option<Place>,
    back: Screen,
    slots: Vec<Slot>,
}

pub(super) fn open(name: &'static str, file: Option<PathBuf>) -> impl Command {
    visit(name, file, None, Screen::Home)
}

/// Opens it on a level or on nothing, from a screen that it then leads back to.
pub(super) fn open_on(name: &'static str, on: Option<Place>, back: Screen) -> impl Command {
    visit(name, None, on, back)
}

fn visit(
    name: &'static str,
    file: Option<PathBuf>,
    on: Option<Place>,
    back: Screen,
) -> impl Command {
    move |world: &mut World| {
        let mut screens =
            (world.resource::<Catalogue>().games().iter()).flat_map(|game| game.screens);
        if let Some(&info) = screens.find(|screen| screen.name == name) {
            let (unsaved, slots) = (false, Slot::of_screen(info, Layout::Alone).collect());
            let screen = OwnScreen {
                name,
                file,
                unsaved,
            };
            world.insert_resource(Wanted {
                screen,
                on,
                back,
                slots,
            });
            go(world, Screen::Own);
        }
    }
}

fn spawn_screen(wanted: Res<Wanted>, mut commands: Commands) {
    let page = commands.spawn((page(Screen::Own), layer())).id();
    let mut screen = commands.spawn((FitTo(page), DespawnOnExit(Screen::Own)));
    if let Some(place) = wanted.on.clone() {
        screen.insert(OnLevel(place));
    }
    screen.insert((
        wanted.screen.clone(),
        WantsKeystrokes(wanted.slots.clone()),
        KeysTaken,
    ));
}

fn follow_screen(
    screen: Option<Single<(&Hints, &mut KeyNames)>>,
    (wanted, controls): (Res<Wanted>, Controls),
    mut tips: ResMut<Tips>,
    mut next: ResMut<NextState<Screen>>,
) {
    let Some((hints, mut names)) = screen.map(Single::into_inner) else {
        return next.set(wanted.back);
    };
    let named = |&slot: &Slot| Some((slot.action.name, controls.spelled(controls.action(slot)?)));
    names.0 = wanted.slots.iter().filter_map(named).collect();
    for &(action, label) in hints.0 {
        if let Some(&slot) = wanted.slots.iter().find(|slot| slot.action.name == action) {
            tips.button(controls.action(slot), label);
        }
    }
}

/// On the page that shows a prompt.
#[derive(Component)]
#[require(DespawnOnExit::<Screen>(Screen::Own))]
struct Asking(Prompt);

/// While there is a prompt, the keys are the menus'.
fn follow_prompt(
    screen: Single<(Entity, Option<&Prompt>), With<OwnScreen>>,
    shown: Query<(Entity, &Asking)>,
    wanted: Res<Wanted>,
    mut commands: Commands,
) {
    let ((screen, prompt), shown) = (*screen, shown.single().ok());
    if prompt == shown.map(|(_, it)| &it.0) {
        return;
    }
    shown
        .iter()
        .for_each(|&(page, _)| commands.entity(page).despawn());
    let Some(prompt @ Prompt { title, asks }) = prompt else {
        commands
            .entity(screen)
            .insert((WantsKeystrokes(wanted.slots.clone()), KeysTaken));
        return;
    };
    commands
        .entity(screen)
        .remove::<(WantsKeystrokes, KeysTaken)>();
    let back = |_: On<Back>, mut keys: MessageWriter<Keystroke>| _ = keys.write(answer("back", ""));
    let typed = |it: On<Entered>, mut keys: MessageWriter<Keystroke>| {
        _ = keys.write(answer(Prompt::TYPED, &it.text))
    };
    let asking = (Asking(prompt.clone()), observe(back));
    match asks {
        Asks::Choice(words, _) => {
            commands.spawn((dialog(title, ACCENT, words, List::new(rows)), asking))
        }
        Asks::Text(text, most) => {
            commands.spawn((text_page(title, text, *most), observe(typed), asking))
        }
    };
}

fn answer(action: &'static str, text: &str) -> Keystroke {
    let (action, key, text) = (Some(action), None, text.into());
    Keystroke { action, key, text }
}

fn rows(asking: Single<&Asking>) -> Vec<Row> {
    let Asks::Choice(_, answers) = &asking.0.asks else {
        return Vec::new();
    };
    let row = |&Answer {
                   action,
                   label,
                   ref slider,
               }: &Answer| match slider {
        None => Row::button(
            label,
            move |_: On<Activate>, mut keys: MessageWriter<Keystroke>| {
                keys.write(answer(action, ""));
            },
        ),
        Some((now, stops, unit)) => {
            let set = move |to: On<ValueChange<f64>>, mut keys: MessageWriter<Keystroke>| {
                keys.write(answer(action, &to.value.to_string()));
            };
            Row::slider(label, stops.clone(), (f64::from(*now), unit), set)
        }
    };
    answers.iter().map(row).collect()
}
