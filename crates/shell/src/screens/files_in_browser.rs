//! Opens a file and exports a replay through the browser's own upload and download.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::tasks::{IoTaskPool, Task, futures::check_ready};
use rfd::AsyncFileDialog;
use sim::{Catalogue, DataFolder, files};

use super::opening::open_file;
use crate::flow::{OrTell, Screen, Step};
use crate::stored::replays::{is_replay, name_of};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, take_upload.in_set(Step::Screens));
}

/// More than a browser's storage holds.
const MOST_BYTES: u64 = 16 << 20;

/// The name and the bytes of the file that is being chosen.
#[derive(Resource)]
struct Upload(Task<Option<(String, Vec<u8>)>>);

pub(super) fn choose_file(_: Screen) -> impl Command {
    |world: &mut World| {
        world.insert_resource(Upload(IoTaskPool::get().spawn_local(async {
            let dialog = AsyncFileDialog::new().set_title("Open a replay or levels");
            let file = dialog.pick_file().await?;
            Some((file.file_name(), file.read().await))
        })));
    }
}

pub(super) fn export(replay: PathBuf) -> impl Command {
    move |world: &mut World| {
        let Some(bytes) = files::read(&replay, MOST_BYTES).or_tell(world) else {
            return;
        };
        let download = async move {
            let dialog = AsyncFileDialog::new().set_file_name(name_of(&replay));
            dialog.save_file().await?.write(&bytes).await.ok()
        };
        IoTaskPool::get().spawn_local(download).detach();
    }
}

/// The last file that was opened stays in `opened`, for a set-up to name. A replay has been copied.
fn take_upload(mut upload: If<ResMut<Upload>>, folder: Res<DataFolder>, mut commands: Commands) {
    let Some(chosen) = check_ready(&mut upload.0.0) else {
        return;
    };
    commands.remove_resource::<Upload>();
    let Some((name, bytes)) = chosen else { return };
    let folder = folder.join("opened");
    commands.queue(move |world: &mut World| {
        let path = folder.join(name_of(Path::new(&name)));
        let is_copied = is_replay(&path)
            || world
                .resource::<Catalogue>()
                .foreign_replays(&path)
                .is_some();
        for old in files::list(&folder).iter().filter(|_| !is_copied) {
            files::remove(old).or_tell(world);
        }
        if files::write(&path, &bytes).or_tell(world).is_some() {
            open_file(path.clone()).apply(world);
        }
        if is_copied {
            files::remove(&path).or_tell(world);
        }
    });
}
