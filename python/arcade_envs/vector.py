"""Many matches in one native world, as a Gymnasium vector environment."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .batch import RENDER_MODES, Batch, FilePath, Flags, Floats, Info
from .options import whole


class ArcadeVectorEnv(VectorEnv[Floats, ArrayLike, NDArray[Any]]):
    """`num_envs` matches of `game`. The arcade's `docs/python.md` lists the options."""

    metadata: Info = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._autoreset = _read_autoreset(autoreset_mode)
        self._batch = Batch(game, num_envs, 1, render_mode, **options)
        self.num_envs, self.render_mode = self._batch.count, render_mode
        self.metadata = {**self._batch.metadata, "autoreset_mode": self._autoreset}
        self.single_observation_space, self.single_action_space = self._batch.spaces()
        self.observation_space = batch_space(
            self.single_observation_space, self.num_envs
        )
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        #: Where each named part lies in an observation.
        self.fields = self._batch.fields
        self._observations: Floats | None = None

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: Info | None = None,
    ) -> tuple[Floats, Info]:
        """Match i gets `seed` + i. `options["reset_mask"]` picks some matches to reset."""
        seeds = self._seeds(seed)
        chosen = (options or {}).get("reset_mask")
        if chosen is None:
            self._observations = self._batch.reset(list(range(self.num_envs)), seeds)
            super().reset(seed=None if seeds[0] is None else int(seeds[0]))
            return self._observations, self._info()
        chosen = np.asarray(chosen)
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise ValueError(f"reset_mask takes booleans of shape ({self.num_envs},)")
        if self._observations is None:
            raise ResetNeeded("reset all the matches before resetting some")
        indices = np.flatnonzero(chosen).tolist()
        self._observations = self._observations.copy()
        self._observations[indices] = self._batch.reset(
            indices, [seeds[it] for it in indices]
        )
        return self._observations, self._info()

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, Info]:
        is_manual = self._autoreset is AutoresetMode.DISABLED
        if self._observations is None or (is_manual and self._batch.over.any()):
            raise ResetNeeded("a match has no episode in play; call reset")
        step = self._batch.step(actions, (self.num_envs,))
        self._observations, info = step.observations, {}
        if self._autoreset is AutoresetMode.SAME_STEP and self._batch.over.any():
            info = self._restart(step.observations)
        if self._batch.is_masked:
            info |= self._info(illegal_action=step.illegal)
        return step.observations, step.rewards, step.terminated, step.truncated, info

    def render(self) -> Any:
        """With `render_mode="rgb_array"`, a picture of each match."""
        pictures = map(self._batch.render, range(self.num_envs))
        return tuple(pictures) if self.render_mode else None

    def action_masks(self) -> Flags:
        """For each match, which actions are legal now."""
        return self._batch.masks.copy()

    def get_state(self) -> list[bytes]:
        """For each match, all that it takes to go on exactly from here."""
        return [self._batch.get_state(index) for index in range(self.num_envs)]

    def set_state(self, states: Sequence[bytes]) -> tuple[Floats, Info]:
        """Puts each match in a state, which many can share. It answers as `reset` does."""
        if isinstance(states, bytes) or len(states) != self.num_envs:
            raise ValueError(f"it takes a list of {self.num_envs} states")
        rows = [self._batch.set_state(*each) for each in enumerate(states)]
        self._observations = np.concatenate(rows)
        return self._observations, self._info()

    def save_replay(
        self, path: FilePath, index: int = 0, *, previous: bool = False
    ) -> Path:
        """Writes one match's episode so far, or the one before, and gives the name that it used."""
        return self._batch.save_replay(index, path, previous)

    def report(self, index: int = 0) -> Info:
        """One match as it stands, as `arcade match --json` prints it."""
        return self._batch.report(index)

    def _restart(self, observations: Floats) -> Info:
        """Resets the matches that have ended, and gives what they last observed."""
        ended = self._batch.over.copy()
        indices = np.flatnonzero(ended).tolist()
        final = np.full(self.num_envs, None, object)
        for index in indices:
            final[index] = observations[index].copy()
        observations[indices] = self._batch.reset(indices, [None] * len(indices))
        return {
            "final_obs": final,
            "_final_obs": ended,
            "final_info": {},
            "_final_info": ended.copy(),
        }

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, Sequence):
            first = whole("seed", seed, 2**64 - self.num_envs)
            return range(first, first + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"seed takes a number, or a list of {self.num_envs}")
        return seed

    def _info(self, **more: Flags) -> Info:
        if not self._batch.is_masked:
            return {}
        info = {"action_mask": self._batch.masks.astype(np.int8), **more}
        return info | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in info}


def _read_autoreset(mode: AutoresetMode | str) -> AutoresetMode:
    for known in AutoresetMode:
        if mode in (known, known.value, known.name, known.name.lower()):
            return known
    names = ", ".join(known.name.lower() for known in AutoresetMode)
    raise ValueError(f"unknown autoreset_mode {mode!r}; choose from {names}")
