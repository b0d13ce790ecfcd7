//! Brings the program and its data folder into step.

use bevy::prelude::*;
use sim::DataFolder;
use stage::Closing;
use storage::{Document, Writer};

use super::disk::Disk;
use super::kept::{Kept, flush};
use super::people::People;
use super::records::Records;
use super::settings::Settings;
use super::tournaments::Tournaments;
use crate::flow::OrTell;

/// Writes all that would be lost if the program ended now. Gives what could not be written, and why.
pub(crate) fn settle(world: &mut World) -> Vec<(String, String)> {
    world.trigger(Closing);
    world.flush();
    flush_all(world);
    let retry = |mut disk: Disk| disk.retry();
    world.run_system_cached(retry).unwrap_or_default()
}

/// Waits for our own writes, and takes in what other copies of the program have written.
pub(crate) fn catch_up(world: &mut World) {
    flush_all(world);
    world.resource_mut::<Writer>().finish();
    reload::<People>(world);
    reload::<Records>(world);
}

fn flush_all(world: &mut World) {
    world.run_system_cached(flush::<Settings>).ok();
    world.run_system_cached(flush::<People>).ok();
    world.run_system_cached(flush::<Records>).ok();
    world.run_system_cached(flush::<Tournaments>).ok();
}

/// A file that cannot be read and is still there was spoken of when the program started.
fn reload<D: Document + Send + Sync + 'static>(world: &mut World) {
    let folder = world.resource::<DataFolder>().clone();
    let reloaded = world.resource_mut::<Kept<D>>().reload(&folder);
    if !sim::files::exists(&folder.join(D::FILE)) {
        reloaded.or_tell(world);
    }
}
