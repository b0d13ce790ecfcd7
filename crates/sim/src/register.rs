//! How a game joins the app.

use std::any::TypeId;
use std::marker::PhantomData;
use std::sync::Arc;

use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

use crate::bot::BotKind;
use crate::catalogue::{Catalogue, CommandLine, Game};
use crate::coaching::follow_scripts;
use crate::foreign::ForeignReplays;
use crate::hooks::Hooks;
use crate::incidents::{Happened, Incident, announce};
use crate::info::GameInfo;
use crate::intent::Intent;
use crate::library::LevelLibrary;
use crate::matches::AddMembers;
use crate::passes::count_tick;
use crate::phase::{Phase, Tick};
use crate::registry::{AddState, Role, Stored, register};
use crate::rules::Rules;
use crate::thinker::{Question, Thinker, think, think_between_frames};

/// Adds games to an [`App`].
pub trait AddGame {
    /// Puts a game in the catalogue.
    fn add_game<R: Rules>(&mut self, info: GameInfo) -> GameBuilder<'_, R>;

    /// Goes on with a game that has been added.
    fn game<R: Rules>(&mut self) -> GameBuilder<'_, R>;
}

impl AddGame for App {
    fn add_game<R: Rules>(&mut self, info: GameInfo) -> GameBuilder<'_, R> {
        let hooks = Hooks::of::<R>();
        let mut catalogue = self.world_mut().resource_mut::<Catalogue>();
        catalogue
            .games
            .push(Arc::new(Game::new(info, hooks, R::JUDGE)));

        register::<R>(self, format!("{}.rules", info.name), Role::Unhashed);
        register::<R::Profile>(self, format!("{}.profile", info.name), Role::Memory);
        self.configure_sets(
            Tick,
            GameSystems(TypeId::of::<R>()).run_if(any_with_component::<R>),
        );
        self.add_observer(mark_bot::<R>)
            .add_observer(unmark_bot::<R>);
        let scripts = follow_scripts::<R::Intent>.in_set(GameSystems(TypeId::of::<R>()));
        self.add_systems(Tick, scripts.after(Phase::Decide).before(Phase::Act));
        let mut game = self.game::<R>();
        game.systems(Phase::Tidy, clear_intents::<R::Intent>);
        game
    }

    fn game<R: Rules>(&mut self) -> GameBuilder<'_, R> {
        GameBuilder {
            app: self,
            rules: PhantomData,
        }
    }
}

/// Adds the parts of one game.
pub struct GameBuilder<'a, R> {
    app: &'a mut App,
    rules: PhantomData<R>,
}

impl<R: Rules> GameBuilder<'_, R> {
    /// Adds systems to a phase of the tick, after those that the game has there already. They run
    /// only while a match of this game ticks.
    pub fn systems<M>(
        &mut self,
        phase: Phase,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let game = TypeId::of::<R>();
        let mut added = self.app.world_mut().get_resource_or_init::<Batches>();
        let number = added.0.iter().filter(|&&to| to == (game, phase)).count();
        added.0.push((game, phase));

        let batch = |number| Batch(game, phase, number);
        if number > 0 {
            (self.app).configure_sets(Tick, batch(number).after(batch(number - 1)));
        }
        let systems = systems.in_set(batch(number)).in_set(GameSystems(game));
        self.app.add_systems(Tick, systems.in_set(phase));
        self
    }

    /// See [`AddState::add_state`].
    pub fn state<C: Stored>(&mut self, name: &str) -> &mut Self {
        self.app.add_state::<C>(name);
        self
    }

    /// See [`AddState::add_memory`].
    pub fn memory<C: Stored>(&mut self, name: &str) -> &mut Self {
        self.app.add_memory::<C>(name);
        self
    }

    /// Registers counts that only statistics read. They are saved and stay when a seat changes
    /// hands, but are not hashed. Have a state component `#[require]` them, for older files.
    pub fn counts<C: Stored>(&mut self, name: &str) -> &mut Self {
        register::<C>(self.app, name.into(), Role::Unhashed);
        self
    }

    /// See [`AddMembers::add_members`].
    pub fn members<C: Component>(&mut self) -> &mut Self {
        self.app.add_members::<C>();
        self
    }

    /// Empties each [`Log<I>`](crate::Log) after [`Phase::Judge`], into [`Happened<I>`] and
    /// [`Highlight`](crate::Highlight) messages.
    pub fn incidents<I: Incident>(&mut self) -> &mut Self {
        let announce = announce::<I>.in_set(GameSystems(TypeId::of::<R>()));
        self.app
            .add_message::<Happened<I>>()
            .add_systems(Tick, announce.after(Phase::Judge).before(Phase::Record));
        self
    }

    /// Lets bots ask long questions through a [`Thinker`], saved under `name`.
    pub fn thinker<Q: Question>(&mut self, name: &str) -> &mut Self {
        if cfg!(target_family = "wasm") {
            self.app.add_systems(Last, think_between_frames::<Q>);
        }
        self.memory::<Thinker<Q>>(name)
            .systems(Phase::Prepare, think::<Q>.after(count_tick))
    }

    /// Gives the game of this name its levels.
    pub fn library(&mut self, game: &'static str, library: &'static dyn LevelLibrary) -> &mut Self {
        let mut catalogue = self.app.world_mut().resource_mut::<Catalogue>();
        catalogue.libraries.push((game, library));
        self
    }

    /// Lets the window open another program's replays.
    pub fn foreign_replays(&mut self, kind: ForeignReplays) -> &mut Self {
        let mut catalogue = self.app.world_mut().resource_mut::<Catalogue>();
        catalogue.foreign.push(kind);
        self
    }

    /// Adds a subcommand to the program.
    pub fn command(&mut self, command: CommandLine) -> &mut Self {
        let mut catalogue = self.app.world_mut().resource_mut::<Catalogue>();
        catalogue.commands.push(command);
        self
    }
}

/// All of one game's systems, behind one run condition, so that an absent game costs nothing.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct GameSystems(TypeId);

/// The systems of one call to [`GameBuilder::systems`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Batch(TypeId, Phase, usize);

/// The game and phase of each [`Batch`] so far, from which the next takes its number.
#[derive(Resource, Default)]
struct Batches(Vec<(TypeId, Phase)>);

fn clear_intents<I: Intent>(mut intents: Query<&mut I>) {
    (intents.iter_mut()).for_each(|mut intent| *intent = I::default());
}

fn mark_bot<R: Rules>(
    seated: On<Insert, R::Profile>,
    profiles: Query<&R::Profile>,
    mut commands: Commands,
) {
    if let Ok(profile) = profiles.get(seated.entity) {
        commands
            .entity(seated.entity)
            .try_insert(R::bot_kind(profile));
    }
}

fn unmark_bot<R: Rules>(left: On<Remove, R::Profile>, mut commands: Commands) {
    commands.entity(left.entity).try_remove::<BotKind>();
}
