//! A game as numbers in and a numbered action out, for training environments and trained models.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::bot::{Delay, Reaction};
use crate::registry::AddState;
use crate::ticks::Ticks;

pub(crate) fn plugin(app: &mut App) {
    app.add_memory::<Learner>("learner");
}

/// What a game offers to learners. `docs/python.md` describes those of our games.
#[derive(Clone, Copy, Debug)]
pub struct Learning {
    /// The parts of an observation, in order: each one's name, and how many numbers it has.
    pub fields: &'static [(&'static str, usize)],
    /// The ways to act, the usual one first. No two have the same number of actions.
    pub controls: &'static [Controls],
    /// For each of some seats, writes what its player can see on a row of zeros, and its merit so
    /// far. A step's reward is the merit that it gained.
    pub observe: fn(&mut World, seats: &[Entity], rows: &mut [f32], merits: &mut [f32]),
    /// A plain picture of a seat's game: its bounds, and the rectangles in it.
    pub paint: fn(&World, seat: Entity) -> Option<(Rect, Vec<(Rect, Color)>)>,
    /// Takes from a new match a wait in which nothing can be done.
    pub skip_wait: fn(&mut World, match_id: Entity),
}

impl Learning {
    /// The numbers in an observation.
    pub fn size(&self) -> usize {
        self.fields.iter().map(|(_, size)| size).sum()
    }

    /// Cuts the `rows` of [`Self::observe`] into observations, and each of them into its `fields`.
    #[inline]
    pub fn cut<'a, const N: usize>(
        fields: [(&str, usize); N],
        rows: &'a mut [f32],
    ) -> impl Iterator<Item = [&'a mut [f32]; N]> {
        let sizes = fields.map(|(_, size)| size);
        (rows.chunks_exact_mut(sizes.iter().sum()))
            .map(move |mut row| sizes.map(|size| row.split_off_mut(..size).unwrap_or_default()))
    }
}

/// One way for a [`Learner`] to act.
#[derive(Clone, Copy, Debug)]
pub struct Controls {
    /// In options.
    pub name: &'static str,
    /// How many actions it has, numbered from 0.
    pub actions: usize,
    /// The usual time from one action to the next, for a lone seat and among others.
    pub steps: [Ticks; 2],
    /// Set if an action is a whole move, which has to wait for its turn and can be illegal.
    pub turns: Option<Turns>,
    /// How to draw one of a seat's actions that has this share of the odds.
    pub mark: fn(&World, seat: Entity, action: usize, share: f32) -> Option<ActionMark>,
}

/// When a seat can move, and how.
#[derive(Clone, Copy, Debug)]
pub struct Turns {
    /// Where a seat stands.
    pub turn: fn(&World, seat: Entity) -> Turn,
    /// Sets each action that is legal now, on a row that is all false. There is always one.
    pub mask: fn(&World, seat: Entity, mask: &mut [bool]),
}

/// Whether a seat can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// It can.
    Ready,
    /// Not for at least this long.
    Wait(Ticks),
    /// Never again in this match.
    Out,
}

/// An action as it is drawn, in the units of an outside bot's drawing.
#[derive(Clone, Debug)]
pub struct ActionMark {
    /// What goes before its odds.
    pub label: &'static str,
    /// Where that is written.
    pub at: Vec2,
    /// Its shape.
    pub lines: Vec<Vec<Vec2>>,
}

/// The systems of [`Phase::Decide`](crate::Phase::Decide) in which models choose their actions.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChooseActions;

/// On a seat that plays by numbered actions. The game turns them into intents in the same phase,
/// after [`ChooseActions`].
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Learner {
    /// Its place in [`Learning::controls`].
    pub controls: usize,
    /// The time from one action to the next.
    pub step: Ticks,
    /// How late an action is on what it was chosen from.
    pub reaction: Reaction,
    /// The action for the game to take up.
    pub chosen: Option<u16>,
    nerves: Delay<Option<u16>>,
    held: u16,
}

impl Learner {
    /// Lets one tick pass, and gives the action that is due in it.
    #[inline]
    pub fn due(&mut self) -> Option<u16> {
        (self.reaction.delay(&mut self.nerves, self.chosen.take())).flatten()
    }

    /// The same for actions that hold until the next. Before the first, action 0 does.
    #[inline]
    pub fn held(&mut self) -> u16 {
        self.held = self.due().unwrap_or(self.held);
        self.held
    }
}
