//! How a game joins the app.

use std::any::TypeId;
use std::marker::PhantomData;
use std::sync::Arc;

use bevy::ecs::component::Mutable;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

use crate::hooks::Hooks;
use crate::snapshot::{Role, register};
use crate::tick::count_tick;
use crate::{
    AddState, Catalogue, CommandLine, Error, Game, GameInfo, NewMatch, Options, Phase, Question,
    Setup, Stored, Tick, thinker,
};

/// The component that holds a match's rules, which never change while it is played.
pub trait Rules: Stored {
    /// What a seat's controller writes, and the rules read.
    type Intent: Intent;
    /// A bot's profile, put on its seat. It can `#[require]` the bot's memory and plan.
    type Profile: Stored;

    /// Reads the mode, the options and any file that they name. Many matches may start from it.
    fn from_setup(setup: &Setup) -> Result<Self, Error>;

    /// Fills a new match, which already has these rules and its empty seats.
    fn begin(&self, new: &mut NewMatch);

    /// A seat's statistics, by name.
    fn stats(_world: &World, _seat: Entity) -> Vec<(&'static str, u64)> {
        Vec::new()
    }

    /// Finishes a seat that has just been taken, at the start or mid-match. It has its `Player`,
    /// and its `Inputs`, profile or `OutsideCommand`; `options` are the seat's own.
    fn seated(_seat: &mut EntityWorldMut, _options: &Options) -> Result<(), Error> {
        Ok(())
    }

    /// Refuses a profile whose numbers make no sense.
    fn check_profile(_profile: &Self::Profile) -> Result<(), String> {
        Ok(())
    }

    /// Refuses a match from a file if playing or drawing it could panic or hang.
    fn check_match(&self, _world: &World, _game: Entity) -> Result<(), String> {
        Ok(())
    }
}

/// What a player wants in one tick. It goes back to its default when the tick ends.
pub trait Intent: Component<Mutability = Mutable> + Default {
    /// Adds its numbers, which is how a replay stores it.
    fn write(&self, numbers: &mut Vec<i32>);

    /// The reverse of [`Self::write`].
    fn read(numbers: &[i32]) -> Option<Self>;
}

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
        catalogue.games.push(Arc::new(Game { info, hooks }));

        register::<R>(self, format!("{}.rules", info.name), Role::Rules);
        register::<R::Profile>(self, format!("{}.profile", info.name), Role::Memory);
        self.configure_sets(
            Tick,
            GameSystems(TypeId::of::<R>()).run_if(any_with_component::<R>),
        );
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

    /// Lets bots ask long questions through a [`Thinker`](crate::Thinker), saved under `name`.
    pub fn thinker<Q: Question>(&mut self, name: &str) -> &mut Self {
        self.memory::<thinker::Thinker<Q>>(name)
            .systems(Phase::Prepare, thinker::think::<Q>.after(count_tick))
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
    for mut intent in &mut intents {
        *intent = I::default();
    }
}
