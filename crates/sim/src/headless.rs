//! Matches without a window, for the lab and for tests.

use std::sync::Arc;

use bevy::app::Plugins;
use bevy::prelude::*;
use storage::{DataFolder, Error};

use crate::catalogue::Catalogue;
use crate::flags::{setup_flags, setup_from_flags};
use crate::games::Games;
use crate::launch::Launch;
use crate::matches::Outcome;
use crate::passes::{run_each, run_ticks};
use crate::report::Report;
use crate::seat::Seats;
use crate::ticks::Ticks;

/// The tick and the catalogue, which come before any game.
fn plugin(app: &mut App) {
    app.init_resource::<Catalogue>()
        .init_resource::<DataFolder>()
        .init_resource::<storage::Writer>()
        .add_plugins((
            crate::phase::plugin,
            crate::passes::plugin,
            crate::members::plugin,
            crate::matches::plugin,
            crate::incidents::plugin,
            crate::seat::plugin,
            crate::dice::plugin,
            crate::inputs::plugin,
            crate::learning::plugin,
        ));
}

impl Games {
    /// From one plugin, or a tuple of them.
    pub fn new<M>(plugins: impl Plugins<M> + Clone + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |app| {
            app.add_plugins(plugin).add_plugins(plugins.clone());
        }))
    }

    /// Adds the tick, the catalogue and the games.
    pub fn add_to(&self, app: &mut App) {
        self.0(app);
    }

    /// A world with the games' rules and bots, and no views.
    pub fn headless(&self) -> Headless {
        self.headless_with(())
    }

    /// The same, with further plugins after the games'.
    pub fn headless_with<M>(&self, plugins: impl Plugins<M>) -> Headless {
        let mut app = App::new();
        self.add_to(&mut app);
        app.add_plugins(plugins);
        app.finish();
        app.cleanup();
        Headless(app)
    }
}

/// An app whose matches tick when they are told to.
#[derive(Deref, DerefMut)]
pub struct Headless(App);

impl Headless {
    /// Its games.
    pub fn catalogue(&self) -> &Catalogue {
        self.world().resource()
    }

    /// Reads a set-up as the command line has it: `pong --seat human --seat rookie --goal 3`.
    pub fn launch(&self, setup: &str) -> Result<Launch, Error> {
        let flags = clap::Command::new("setup")
            .no_binary_name(true)
            .args(setup_flags(self.catalogue()))
            .try_get_matches_from(shlex::split(setup).unwrap_or_default())
            .map_err(|error| Error::Usage(error.to_string()))?;
        Launch::new(
            self.world(),
            &setup_from_flags(self.catalogue(), &flags, &[])?,
        )
    }

    /// Starts a match from a [set-up](Self::launch).
    pub fn start(&mut self, setup: &str, seed: u64) -> Result<Entity, Error> {
        self.launch(setup)?.start(self.world_mut(), seed)
    }

    /// The entity of one of a match's seats.
    pub fn seat(&self, match_id: Entity, index: usize) -> Option<Entity> {
        self.world().get::<Seats>(match_id)?.get(index).copied()
    }

    /// Advances every match by `ticks`, or to its end. The messages of this call can be read until
    /// the next one.
    pub fn run(&mut self, ticks: Ticks) {
        self.run_each(|_| ticks);
    }

    /// As [`Self::run`], with a number of ticks for each match.
    pub fn run_each(&mut self, ticks: impl FnMut(Entity) -> Ticks) {
        run_each(self.0.world_mut(), ticks);
        self.update();
    }

    /// Plays one match to its end, or for `limit` more ticks, and reports on it.
    pub fn finish(&mut self, match_id: Entity, limit: Ticks) -> Option<Report> {
        // Messages are dropped between stretches, so that a long match stays small.
        const STRETCH: Ticks = Ticks(4096);
        let mut left = limit;
        while left > Ticks(0) && self.world().get::<Outcome>(match_id).is_none() {
            run_ticks(self.world_mut(), match_id, left.min(STRETCH));
            self.update();
            left = left - STRETCH;
        }
        Report::of(self.world(), match_id)
    }
}
