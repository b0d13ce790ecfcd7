//! An environment as bytes that restore it, and its episode as a replay.

use serde::{Deserialize, Serialize};
use sim::{Error, Learner, Seats, Snapshot, StoredSnapshot};
use tape::{Recording, Replay, TapePlugin};

use crate::batch::{Batch, History};

/// Far above the longest episode's.
const MOST_BYTES: usize = 128 << 20;

#[derive(Serialize, Deserialize)]
struct State {
    terms: String,
    history: History,
    snapshot: StoredSnapshot,
}

impl Batch {
    pub(crate) fn state(&self, index: usize) -> Result<Vec<u8>, Error> {
        let slot = self.slot(index)?;
        let state = State {
            terms: self.terms.text.clone(),
            history: slot.history.clone(),
            snapshot: Snapshot::take(&self.world, slot.match_id).store(),
        };
        serde_json::to_vec(&state).map_err(|cause| Error::Failed(cause.to_string()))
    }

    /// Puts an environment in a state, and says whether its episode is then over. After an error
    /// it is as it was.
    pub(crate) fn restore(&mut self, index: usize, bytes: &[u8]) -> Result<bool, Error> {
        self.slot(index)?;
        let refusal =
            |cause: String| Error::Usage(format!("it takes what get_state gave: {cause}"));
        sim::ensure(bytes.len() <= MOST_BYTES, "this is over 128 MiB").map_err(refusal)?;
        let state: State =
            serde_json::from_slice(bytes).map_err(|cause| refusal(cause.to_string()))?;
        sim::ensure(
            state.terms == self.terms.text,
            "this is from an environment with other options",
        )
        .map_err(refusal)?;
        let match_id =
            (state.snapshot.load(&mut self.world).map_err(refusal)?).spawn(&mut self.world);
        let seats = Seats::of(&self.world, match_id).get(self.terms.agents.clone());
        if !seats.is_some_and(|seats| {
            seats
                .iter()
                .all(|&it| self.world.get::<Learner>(it).is_some())
        }) {
            self.world.despawn(match_id);
            return Err(refusal("an agent has no seat in this".into()));
        }
        self.take_over(index, match_id);
        self.slots[index].history = state.history;
        Ok(self.slots[index].history.is_over)
    }

    /// Plays an episode again with a recording, which training then never pays for.
    pub(crate) fn replay(&self, index: usize, previous: bool) -> Result<Replay, Error> {
        let history = &self.slot(index)?.history;
        let episode = if previous {
            history.previous.as_ref()
        } else {
            Some(&history.episode)
        };
        let episode = episode
            .ok_or_else(|| Error::Usage("there has been no episode before this one".into()))?;
        let mut again = Self::new(&self.terms.text, 1, TapePlugin)?;
        again.restart(0, Some(episode.seed))?;
        let match_id = again.slots[0].match_id;
        Recording::begin(&mut again.world, match_id);
        for actions in episode.actions.chunks(self.terms.agents.len()) {
            again.step(&Vec::from_iter(actions.iter().map(|&it| it.into())))?;
        }
        let replay = Replay::of(&again.world, match_id);
        replay.ok_or_else(|| Error::Failed("its actions go on past the end of its match".into()))
    }
}
