//! Matches that step together in one world, by the game's own schedule.

use bevy::app::Plugins;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::message::message_update_system;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::{Dice, Elapsed, Error, Games, Learner, Outcome, Report, Seats, Ticks, Turn, Turns};

use crate::terms::Terms;

const MOST_MATCHES: usize = 100_000;
/// The stream of a seed that the seeds of later episodes come from. Those before are the seats'.
const SEED_STREAM: u64 = 1000;

pub(crate) struct Batch {
    /// An `App` could not go from thread to thread.
    pub world: World,
    pub terms: Terms,
    pub slots: Vec<Slot>,
}

/// One environment.
pub(crate) struct Slot {
    pub match_id: Entity,
    /// Each agent's seat, and its merit when it last observed, if it has.
    pub agents: Vec<(Entity, Option<f32>)>,
    pub history: History,
}

/// What an environment knows beside its match.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct History {
    seeds: Dice,
    pub episode: Episode,
    pub previous: Option<Episode>,
    pub is_over: bool,
}

/// All that an episode follows from, so that it can be played again and recorded.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Episode {
    pub seed: u64,
    /// For each step, each agent's.
    pub actions: Vec<u16>,
}

/// For each agent of some environments, flat.
pub(crate) struct Sight {
    pub observations: Vec<f32>,
    /// Empty if every action is always legal.
    pub masks: Vec<bool>,
    /// Since it last observed.
    pub rewards: Vec<f32>,
}

impl Batch {
    pub(crate) fn new<M>(
        terms: &str,
        count: usize,
        plugins: impl Plugins<M>,
    ) -> Result<Self, Error> {
        if !(1..=MOST_MATCHES).contains(&count) {
            return Err(Error::Usage(format!(
                "num_envs takes a number from 1 to {MOST_MATCHES}"
            )));
        }
        let games = Games::new((
            pong::PongPlugin,
            arkanoid::ArkanoidPlugin,
            tetris::TetrisPlugin,
        ));
        let mut app = games.headless_with(plugins);
        let slot = |_| Slot {
            match_id: Entity::PLACEHOLDER,
            agents: Vec::new(),
            history: History {
                seeds: Dice::new(sim::fresh_seed(), SEED_STREAM),
                episode: default(),
                previous: None,
                is_over: false,
            },
        };
        let mut batch = Self {
            terms: Terms::read(terms, &app)?,
            world: std::mem::take(app.world_mut()),
            slots: (0..count).map(slot).collect(),
        };
        (0..count).try_for_each(|index| batch.restart(index, None))?;
        Ok(batch)
    }

    pub(crate) fn count(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn slot(&self, index: usize) -> Result<&Slot, Error> {
        let last = self.count() - 1;
        (self.slots.get(index))
            .ok_or_else(|| Error::Usage(format!("index takes a number from 0 to {last}")))
    }

    /// Begins an episode. With a `seed`, that is its match's, and those of later ones follow from it.
    pub(crate) fn restart(&mut self, index: usize, seed: Option<u64>) -> Result<(), Error> {
        self.slot(index)?;
        let history = &mut self.slots[index].history;
        if let Some(seed) = seed {
            history.seeds = Dice::new(seed, SEED_STREAM);
        }
        let seed = seed.unwrap_or_else(|| history.seeds.seed());
        let match_id = self.terms.launch.start(&mut self.world, seed)?;
        (self.terms.learning.skip_wait)(&mut self.world, match_id);
        let ended = std::mem::replace(&mut history.episode, Episode { seed, ..default() });
        if !ended.actions.is_empty() {
            history.previous = Some(ended);
        }
        history.is_over = false;
        self.take_over(index, match_id);
        Ok(())
    }

    /// Puts a match in place of an environment's.
    pub(crate) fn take_over(&mut self, index: usize, match_id: Entity) {
        let (slot, terms) = (&mut self.slots[index], &self.terms);
        self.world
            .try_despawn(std::mem::replace(&mut slot.match_id, match_id))
            .ok();
        let seats = &Seats::of(&self.world, match_id)[terms.agents.clone()];
        slot.agents = seats.iter().map(|&seat| (seat, None)).collect();
        for &(seat, _) in &slot.agents {
            if let Some(mut learner) = self.world.get_mut::<Learner>(seat) {
                (learner.controls, learner.step) = (terms.controls, terms.step);
            }
        }
    }

    /// Takes an action for each agent, and says which environments then ended by the rules, and
    /// which by the limit. One that had ended before starts anew instead.
    pub(crate) fn step(&mut self, actions: &[i64]) -> Result<[Vec<bool>; 2], Error> {
        let (agents, known) = (
            self.terms.agents.len(),
            self.terms.controls().actions as i64,
        );
        if actions.len() != agents * self.count() {
            return Err(Error::Usage(format!(
                "it takes {} actions",
                agents * self.count()
            )));
        } else if let Some(bad) = actions.iter().find(|it| !(0..known).contains(it)) {
            return Err(Error::Usage(format!(
                "an action is a number from 0 to {}, not {bad}",
                known - 1
            )));
        }
        for (slot, actions) in self.slots.iter_mut().zip(actions.chunks(agents)) {
            if slot.history.is_over {
                self.world.despawn(slot.match_id);
                continue;
            }
            for (&(seat, _), &action) in slot.agents.iter().zip(actions) {
                slot.history.episode.actions.push(action as u16);
                if let Some(mut learner) = self.world.get_mut::<Learner>(seat) {
                    learner.chosen = Some(action as u16);
                }
            }
        }
        sim::run_each(&mut self.world, |_| self.terms.step);
        if let Some(turns) = self.terms.controls().turns {
            self.wait_for_turns(turns);
        }
        self.world.run_system_cached(message_update_system).ok();
        self.world.clear_trackers();
        self.note_ends()
    }

    /// Plays on each match in which an agent's turn has yet to come.
    fn wait_for_turns(&mut self, turns: Turns) {
        loop {
            let wait = |slot: &Slot| {
                let waits = slot
                    .agents
                    .iter()
                    .map(|&(seat, _)| (turns.turn)(&self.world, seat));
                let waits = waits.filter_map(|turn| {
                    if let Turn::Wait(ticks) = turn {
                        Some(ticks)
                    } else {
                        None
                    }
                });
                let wait = waits
                    .max()
                    .filter(|_| self.world.get::<Outcome>(slot.match_id).is_none());
                Some((slot.match_id, wait?))
            };
            let playing = self.slots.iter().filter(|slot| !slot.history.is_over);
            let waits: EntityHashMap<Ticks> = playing.filter_map(wait).collect();
            if waits.is_empty() {
                return;
            }
            sim::run_each(&mut self.world, |it| {
                waits.get(&it).copied().unwrap_or_default()
            });
        }
    }

    fn note_ends(&mut self) -> Result<[Vec<bool>; 2], Error> {
        let [mut terminated, mut truncated] = [(); 2].map(|()| vec![false; self.count()]);
        let turns = self.terms.learning.controls.iter().find_map(|it| it.turns);
        let matches = self.world.query::<(&Elapsed, Has<Outcome>)>();
        for (index, slot) in self.slots.iter_mut().enumerate() {
            // One that had ended has no match now.
            if let Ok((&Elapsed(now), has_ended)) = matches.get_manual(&self.world, slot.match_id) {
                let is_out = |&(seat, _): &(Entity, _)| {
                    turns.is_some_and(|it| (it.turn)(&self.world, seat) == Turn::Out)
                };
                terminated[index] = has_ended || slot.agents.iter().all(is_out);
                truncated[index] = !terminated[index] && now >= self.terms.limit;
                slot.history.is_over |= terminated[index] || truncated[index];
            }
        }
        for index in 0..self.count() {
            if self.slots[index].history.is_over && !terminated[index] && !truncated[index] {
                self.restart(index, None)?;
            }
        }
        Ok([terminated, truncated])
    }

    pub(crate) fn observe(&mut self, indices: &[usize]) -> Sight {
        let agents = indices.iter().flat_map(|&index| &self.slots[index].agents);
        let seats: Vec<_> = agents.map(|&(seat, _)| seat).collect();
        let (learning, controls) = (self.terms.learning, self.terms.controls());
        let mut observations = vec![0.0; seats.len() * learning.size()];
        let mut rewards = vec![0.0; seats.len()];
        (learning.observe)(&mut self.world, &seats, &mut observations, &mut rewards);
        for (&index, rewards) in indices
            .iter()
            .zip(rewards.chunks_mut(self.terms.agents.len()))
        {
            for ((_, before), reward) in self.slots[index].agents.iter_mut().zip(rewards) {
                *reward -= before.replace(*reward).unwrap_or(*reward);
            }
        }
        let mut masks = Vec::new();
        if let Some(turns) = controls.turns {
            masks.resize(seats.len() * controls.actions, false);
            for (&seat, mask) in seats.iter().zip(masks.chunks_mut(controls.actions)) {
                (turns.mask)(&self.world, seat, mask);
            }
        }
        Sight {
            observations,
            masks,
            rewards,
        }
    }

    /// What `arcade match --json` would print of an environment's match.
    pub(crate) fn report(&self, index: usize) -> Result<String, Error> {
        let report = Report::of(&self.world, self.slot(index)?.match_id);
        serde_json::to_string(&report).map_err(|cause| Error::Failed(cause.to_string()))
    }
}
