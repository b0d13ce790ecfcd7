//! Writes to the data folder in the background, and remembers what did not get there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use sim::{DataFolder, Error, files};
use stage::Notice;
use storage::Writer;

use crate::flow::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Unsaved>()
        .add_systems(Startup, clear_killed_writes)
        .add_systems(Update, report_failures.in_set(Step::Screens));
}

type Job = Box<dyn FnMut(&Path) -> Result<(), Error> + Send>;

/// The last job for each thing, if it failed, with the cause.
#[derive(Resource, Clone, Default)]
struct Unsaved(Arc<Mutex<BTreeMap<String, (Job, String)>>>);

/// What a panic has left in one of our mutexes is as good as before.
pub(super) fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(SystemParam)]
pub(crate) struct Disk<'w> {
    folder: Res<'w, DataFolder>,
    writer: ResMut<'w, Writer>,
    unsaved: Res<'w, Unsaved>,
}

impl Disk<'_> {
    /// Does `job` in the data folder. If it fails, `what` is unsaved until a later job for it works.
    pub(crate) fn write(
        &mut self,
        what: impl Into<String>,
        mut job: impl FnMut(&Path) -> Result<(), Error> + Send + 'static,
    ) {
        let (what, folder, unsaved) = (what.into(), self.folder.clone(), self.unsaved.clone());
        self.writer.write(move || {
            let result = job(&folder);
            match &result {
                Ok(()) => locked(&unsaved.0).remove(&what),
                Err(error) => locked(&unsaved.0).insert(what, (Box::new(job), cause_of(error))),
            };
            result
        });
    }

    /// Waits for all that is being written.
    pub(crate) fn finish(&mut self) {
        self.writer.finish();
    }

    /// Tries each failed job again. Gives what is still unsaved, and why.
    pub(super) fn retry(&mut self) -> Vec<(String, String)> {
        self.finish();
        let failed = std::mem::take(&mut *locked(&self.unsaved.0));
        for (what, (job, _)) in failed {
            self.write(what, job);
        }
        self.finish();
        let unsaved = locked(&self.unsaved.0);
        let lost = |(what, (_, cause)): (&String, &(Job, String))| (what.clone(), cause.clone());
        unsaved.iter().map(lost).collect()
    }
}

fn cause_of(error: &Error) -> String {
    match error {
        Error::File { cause, .. } => cause.clone(),
        error => error.to_string(),
    }
}

fn clear_killed_writes(folder: Res<DataFolder>, mut writer: ResMut<Writer>) {
    let folder = folder.clone();
    writer.write(move || {
        files::tidy(&folder);
        Ok(())
    });
}

/// Each cause is said once, so that a full disk does not nag at every file.
fn report_failures(
    writer: Res<Writer>,
    mut said: Local<BTreeSet<String>>,
    mut notices: MessageWriter<Notice>,
) {
    for failure in writer.failures() {
        if said.insert(cause_of(&failure)) {
            notices.write(Notice(failure.to_string()));
        }
    }
}
