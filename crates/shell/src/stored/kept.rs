//! A document of the data folder, as a resource.

use std::path::Path;
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use sim::{DataFolder, Error};
use stage::Notice;
use storage::Document;

use super::disk::{Disk, locked};

/// Reads a document, and writes each change to it. Play goes on without one that cannot be read.
pub(super) fn keep<D: Document + Send + Sync + 'static>(app: &mut App, what: &'static str) {
    let mut kept = Kept::<D> {
        now: default(),
        what,
        unwritten: default(),
        has_news: false,
    };
    if let Err(error) = kept.reload(app.world().resource::<DataFolder>()) {
        app.world_mut().write_message(Notice(error.to_string()));
    }
    app.insert_resource(kept)
        .add_systems(PostUpdate, flush::<D>);
}

type Edit<D> = Arc<dyn Fn(&mut D) + Send + Sync>;

#[derive(Resource, Deref)]
pub(crate) struct Kept<D: Send + Sync + 'static> {
    #[deref]
    now: D,
    /// Its name in a list of what was not saved.
    what: &'static str,
    unwritten: Arc<Mutex<Vec<Edit<D>>>>,
    has_news: bool,
}

impl<D: Document + Send + Sync> Kept<D> {
    /// Makes a change here at once, and then to the file as it stands, which another copy of the
    /// program may have changed. After a failure it is made again, so twice has to be as once.
    pub(crate) fn edit(&mut self, change: impl Fn(&mut D) + Send + Sync + 'static) {
        change(&mut self.now);
        locked(&self.unwritten).push(Arc::new(change));
        self.has_news = true;
    }

    pub(super) fn reload(&mut self, folder: &Path) -> Result<(), Error> {
        self.now = D::load(folder)?;
        for change in locked(&self.unwritten).iter() {
            change(&mut self.now);
        }
        Ok(())
    }
}

pub(super) fn flush<D: Document + Send + Sync + 'static>(
    mut kept: ResMut<Kept<D>>,
    mut disk: Disk,
) {
    if !std::mem::take(&mut kept.bypass_change_detection().has_news) {
        return;
    }
    let unwritten = kept.unwritten.clone();
    disk.write(kept.what, move |folder| {
        let changes = locked(&unwritten).clone();
        D::update(folder, |it| changes.iter().for_each(|change| change(it)))?;
        locked(&unwritten).drain(..changes.len());
        Ok(())
    });
}
