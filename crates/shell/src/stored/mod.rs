//! What lasts from one run to the next. See `docs/files.md`.

mod people;
mod records;
mod settings;
pub(crate) mod shelf;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use sim::DataFolder;
use stage::Notice;
use storage::{Document, Writer};

pub(crate) use people::{Me, People, Tally, edit_me, me};
pub(crate) use records::{Record, Records};
pub(crate) use settings::Settings;

use crate::Step;

pub(crate) fn plugin(app: &mut App) {
    load::<Settings>(app.world_mut());
    load::<People>(app.world_mut());
    load::<Records>(app.world_mut());
    app.add_systems(Update, report_failures.in_set(Step::Screens));
}

/// Reads a document into its resource. Play goes on without one that cannot be read.
pub(crate) fn load<D: Document + Resource>(world: &mut World) {
    match D::load(world.resource::<DataFolder>()) {
        Ok(document) => world.insert_resource(document),
        Err(error) => {
            world.write_message(Notice(error.to_string()));
            world.init_resource::<D>();
        }
    }
}

/// Makes a change here at once, and then to the file as it stands, which another copy of the
/// program may have changed.
pub(crate) fn edit<D: Document + Resource<Mutability = Mutable>>(
    world: &mut World,
    change: impl Fn(&mut D) + Send + 'static,
) {
    change(&mut world.resource_mut());
    let folder = world.resource::<DataFolder>().clone();
    world
        .resource_mut::<Writer>()
        .write(move || D::update(&folder, change));
}

/// Each is said once, so that a full disk does not nag at every autosave.
fn report_failures(
    writer: Res<Writer>,
    mut said: Local<Vec<String>>,
    mut notices: MessageWriter<Notice>,
) {
    for failure in writer.failures().iter().map(ToString::to_string) {
        if !said.contains(&failure) {
            notices.write(Notice(failure.clone()));
            said.push(failure);
        }
    }
}
