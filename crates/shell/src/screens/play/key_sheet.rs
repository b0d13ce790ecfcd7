//! The keys of whoever is playing, as a block of the interface. On a touch screen it is gestures.

use bevy::prelude::*;
use sim::Game;
use stage::theme::{DIM, GROUND, TEXT};

use crate::flow::Step;
use crate::input::{Controls, Device, FIRE, Layout, Slot};
use crate::stored::Control;
use crate::table::{AtTable, Table};
use crate::widgets::{button_bar, spawn_keys};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        fill.run_if(resource_exists::<Table>)
            .after(Step::Screens)
            .before(Step::Present),
    );
}

#[derive(Component, Default)]
#[require(Node = button_bar(), Pickable::IGNORE)]
pub(super) struct KeySheet {
    /// The labels of the actions that it leaves out, each with the number of its person.
    pub used: Vec<(usize, &'static str)>,
}

/// One person's actions, with those of one label together.
pub(super) fn groups(game: &Game, layout: Layout) -> Vec<Vec<Slot>> {
    let slots: Vec<_> = Slot::of_seat(game, layout).collect();
    let groups = slots.chunk_by(|one, next| one.action.label == next.action.label);
    groups.map(<[_]>::to_vec).collect()
}

fn fill(
    sheets: Query<(Entity, Ref<KeySheet>)>,
    (table, people): (Res<Table>, AtTable),
    (controls, device): (Controls, Res<Device>),
    mut last_count: Local<usize>,
    mut commands: Commands,
) {
    let (game, count) = (&table.game, people.count());
    let have_people_changed = std::mem::replace(&mut *last_count, count) != count;
    for (entity, sheet) in sheets
        .iter()
        .filter(|(_, it)| it.is_changed() || device.is_changed() || have_people_changed)
    {
        let mut entity = commands.entity(entity);
        entity.despawn_related::<Children>().with_children(|parts| {
            // Buttons on the screen speak for themselves.
            let people = if controls.is_touch() {
                count.min(game.mouse.into())
            } else {
                count
            };
            for person in 0..people {
                let mut groups = groups(game, Layout::of(person, count));
                groups.retain(|slots| {
                    slots[0].applies_to(&table.setup.mode)
                        && !sheet.used.contains(&(person, slots[0].action.label))
                });
                if people > 1 && !groups.is_empty() {
                    spawn_keys(parts, &[], &format!("Player {}:", person + 1), DIM);
                }
                for slots in groups {
                    let has_mouse = game.mouse && person + 1 == count;
                    let (caps, label) = describe(&slots, has_mouse, &controls, *device);
                    spawn_keys(parts, &caps, &label, TEXT)
                        .insert(BackgroundColor(GROUND.with_alpha(0.6)));
                }
            }
        });
    }
}

fn describe(
    slots: &[Slot],
    has_mouse: bool,
    controls: &Controls,
    device: Device,
) -> (Vec<String>, String) {
    let (label, fires) = (slots[0].action.label, slots[0].action.name == FIRE);
    if device == Device::Touch {
        let gesture = if fires { "Tap" } else { "Drag" };
        return (Vec::new(), format!("{gesture} to {}", label.to_lowercase()));
    }
    let mouse =
        (has_mouse && device == Device::Keyboard).then_some(Control::Mouse(MouseButton::Left));
    let keys = slots
        .iter()
        .filter_map(|&slot| controls.action(slot))
        .chain(mouse);
    (
        keys.map(|control| controls.name(control)).collect(),
        label.into(),
    )
}
