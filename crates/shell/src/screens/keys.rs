//! Rebinding: the actions of every game and of its own screens, and the arcade's hotkeys.

use bevy::prelude::*;
use stage::theme::BAD;

use super::{Screen, menu_page};
use crate::Step;
use crate::input::{Control, KeysTaken, Layout, Signal, Slot};
use crate::stored::{edit_me, me};
use crate::ui::{Menu, Row, Tips};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Binder>()
        .add_systems(OnEnter(Screen::Keys), open)
        .add_systems(
            Update,
            catch_control
                .run_if(in_state(Screen::Keys))
                .in_set(Step::Screens),
        );
}

/// With a gamepad there is no key to call it off, so waiting ends by itself.
const WAIT_SECONDS: f32 = 5.0;

#[derive(Resource, Default)]
struct Binder {
    /// A place in [`Slot::groups`].
    group: usize,
    layout: Layout,
    /// The slot that the next press is for, and the seconds that it has waited.
    waiting: Option<(Slot, f32)>,
}

fn open(mut binder: ResMut<Binder>, mut commands: Commands) {
    // A dropped file can close the screen in the middle of a wait.
    binder.waiting = None;
    commands.spawn(menu_page(
        Screen::Keys,
        "Keys and buttons",
        620.0,
        rows,
        Screen::Settings,
    ));
}

fn rows(world: &World) -> Vec<Row> {
    let binder = world.resource::<Binder>();
    let groups_of = |layout| Slot::groups(world.resource(), layout).into_iter();
    let (titles, mut groups): (Vec<_>, Vec<_>) = groups_of(binder.layout).unzip();
    let (titles, slots) = (titles.into_iter().enumerate(), groups.remove(binder.group));
    let all = Layout::ALL.into_iter().flat_map(groups_of);
    let all: Vec<_> = all.flat_map(|(_, slots)| slots).collect();
    let layouts = Layout::ALL.into_iter().zip([
        "One on the keys",
        "First of two",
        "Second of two",
        "A gamepad",
    ]);
    let mut rows = vec![
        Row::choice("Game", titles, &binder.group, |world, group| {
            world.resource_mut::<Binder>().group = group
        }),
        Row::choice("For", layouts, &binder.layout, |world, layout| {
            world.resource_mut::<Binder>().layout = layout
        }),
    ];
    rows.extend(slots.iter().map(|&slot| slot_row(world, slot, &all)));
    rows.push(Row::button("Reset these", move |world| {
        let slots = slots.clone();
        edit_me(world, move |me| {
            slots.iter().for_each(|&slot| me.bindings.reset(slot))
        });
    }));
    rows
}

fn slot_row(world: &World, slot: Slot, all: &[Slot]) -> Row {
    let bindings = &me(world).bindings;
    let row = Row::button(slot.title(), move |world| {
        world.resource_mut::<Binder>().waiting = Some((slot, 0.0));
        world.insert_resource(KeysTaken);
    });
    if world
        .resource::<Binder>()
        .waiting
        .is_some_and(|(waiting, _)| waiting.action.name == slot.action.name)
    {
        return row.value("Press it now…");
    }
    let names: Vec<_> = bindings
        .of(slot)
        .into_iter()
        .map(Control::spelled)
        .collect();
    match bindings.conflict(slot, all) {
        Some(other) => {
            let about = format!("That is also {} ({}).", other.title(), other.group);
            row.value(format!("{} (used twice)", names.join(", ")))
                .colour(BAD)
                .about(about)
        }
        None => row
            .value(names.join(", "))
            .about("Select it, then press what should do it."),
    }
}

fn catch_control(
    time: Res<Time>,
    mut signals: MessageReader<Signal>,
    mut binder: ResMut<Binder>,
    mut menu: Single<&mut Menu>,
    mut tips: ResMut<Tips>,
    mut commands: Commands,
) {
    let pressed = signals
        .read()
        .filter(|signal| signal.is_press())
        .last()
        .map(|signal| signal.control);
    let Some((slot, waited)) = &mut binder.waiting else {
        return;
    };
    // The press that began the wait is in its first frame.
    let (slot, pressed) = (*slot, pressed.filter(|_| *waited > 0.0));
    *waited += time.delta_secs();
    tips.worded("Esc", "Leave it as it is");
    if pressed.is_none() && *waited < WAIT_SECONDS {
        return;
    }
    let fits = |control: &Control| match control {
        Control::Key(key) => slot.layout != Layout::Gamepad && *key != KeyCode::Escape,
        Control::Button(_) => slot.layout == Layout::Gamepad,
        Control::Mouse(_) => false,
    };
    if let Some(control) = pressed.filter(fits) {
        commands.queue(move |world: &mut World| {
            edit_me(world, move |me| me.bindings.bind(slot, control))
        });
    }
    binder.waiting = None;
    commands.remove_resource::<KeysTaken>();
    menu.refresh();
}
