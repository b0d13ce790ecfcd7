//! Rebinding: the actions of every game and of its own screens, and the arcade's hotkeys.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, ValueChange};
use sim::Catalogue;
use stage::theme::BAD;

use crate::flow::{Screen, Step};
use crate::input::{Controls, KeysTaken, Layout, Signal, Slot};
use crate::stored::{Control, EditMe, Me};
use crate::widgets::{BackTo, List, Row, Tips, menu_page};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Leaf>()
        .add_systems(OnEnter(Screen::Keys), open)
        .add_systems(Update, catch_control.in_set(Step::Screens));
}

/// With a gamepad there is no key to call it off, so waiting ends by itself.
const WAIT_SECONDS: f32 = 5.0;

/// Which actions are on show.
#[derive(Resource, Default)]
struct Leaf {
    /// A place in [`Slot::groups`].
    group: usize,
    layout: Layout,
}

/// The observer of a button that opens this screen on the second person's keys for a game.
pub(super) fn of_friend(game: &'static str) -> impl FnMut(On<Activate>, Res<Catalogue>, Commands) {
    move |_, catalogue, mut commands| {
        let group = catalogue.games().iter().position(|it| it.name == game);
        let (group, layout) = (group.unwrap_or(0), Layout::Shared(1));
        commands.insert_resource(Leaf { group, layout });
        commands.set_state(Screen::Keys);
    }
}

/// The slot that the next press is for, and the seconds that it has waited.
#[derive(Component)]
#[require(KeysTaken, DespawnOnExit::<Screen>(Screen::Keys))]
struct Waiting(Slot, f32);

fn open(me: Me, mut commands: Commands) {
    let back = me.friend().map_or(Screen::Settings, |_| Screen::Setup);
    let page = menu_page(Screen::Keys, "Keys and buttons", 620.0, List::new(rows));
    commands.spawn((page, BackTo(back)));
}

fn rows(
    leaf: Res<Leaf>,
    catalogue: Res<Catalogue>,
    (controls, me): (Controls, Me),
    waiting: Query<&Waiting>,
) -> Vec<Row> {
    let (titles, mut groups): (Vec<_>, Vec<_>) =
        Slot::groups(&catalogue, leaf.layout).into_iter().unzip();
    let (titles, slots) = (titles.into_iter().enumerate(), groups.remove(leaf.group));
    let layouts = [
        "One on the keys",
        "First of two",
        me.friend().map_or("Second of two", |(name, _)| name),
        "A gamepad",
    ];
    let layouts = Layout::ALL.into_iter().zip(layouts);
    let mut rows = vec![
        Row::choice(
            "Game",
            titles,
            &leaf.group,
            |to: On<ValueChange<usize>>, mut leaf: ResMut<Leaf>| leaf.group = to.value,
        ),
        Row::choice(
            "For",
            layouts,
            &leaf.layout,
            |to: On<ValueChange<Layout>>, mut leaf: ResMut<Leaf>| leaf.layout = to.value,
        ),
    ];
    let awaited = waiting.iter().next().map(|it| it.0.key());
    rows.extend(
        slots
            .iter()
            .map(|&slot| slot_row(slot, &controls, awaited == Some(slot.key()))),
    );
    let reset = move |_: On<Activate>, mut me: EditMe| {
        for (is_friends, key) in slots.iter().map(|slot| (slot.is_friends, slot.key())) {
            me.edit_either(is_friends, move |person| _ = person.bindings.remove(&key));
        }
    };
    rows.extend([Row::button("Reset these", reset), Row::back("Back")]);
    rows
}

fn slot_row(slot: Slot, controls: &Controls, is_awaited: bool) -> Row {
    let wait = move |_: On<Activate>, others: Query<(), With<Waiting>>, mut commands: Commands| {
        commands.spawn_batch(others.is_empty().then_some(Waiting(slot, 0.0)))
    };
    let row = Row::button(slot.title(), wait);
    let names: Vec<_> = controls
        .of(slot)
        .into_iter()
        .map(|it| controls.spelled(it))
        .collect();
    match controls.conflict(slot) {
        _ if is_awaited => row.value("Press it now…"),
        Some(other) => row
            .value(format!("{} (used twice)", names.join(", ")))
            .colour(BAD)
            .about(format!("That is also {} ({}).", other.title(), other.group)),
        None => row
            .value(names.join(", "))
            .about("Select it, then press what should do it."),
    }
}

fn catch_control(
    time: Res<Time>,
    mut signals: MessageReader<Signal>,
    waiting: Single<(Entity, &mut Waiting)>,
    mut list: Single<&mut List>,
    mut me: EditMe,
    mut tips: ResMut<Tips>,
    mut commands: Commands,
) {
    let (entity, mut waiting) = waiting.into_inner();
    // The press that began the wait is in its first frame.
    let pressed = signals.read().filter(|it| it.is_press()).last();
    let pressed = pressed.filter(|_| !waiting.is_added()).map(|it| it.control);
    let Waiting(slot, waited) = &mut *waiting;
    *waited += time.delta_secs();
    tips.button([Control::Key(KeyCode::Escape)], "Leave it as it is");
    if pressed.is_none() && *waited < WAIT_SECONDS {
        return;
    }
    let fits = |control: &Control| match control {
        Control::Key(key) => slot.layout != Layout::Gamepad && *key != KeyCode::Escape,
        Control::Button(_) => slot.layout == Layout::Gamepad,
        Control::Mouse(_) | Control::Letter(_) => false,
    };
    if let Some(control) = pressed.filter(fits) {
        let key = slot.key();
        me.edit_either(slot.is_friends, move |person| {
            _ = person.bindings.insert(key.clone(), vec![control])
        });
    }
    commands.entity(entity).despawn();
    list.refresh();
}
