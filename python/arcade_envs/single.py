"""One match, as a Gymnasium environment."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .batch import RENDER_MODES, Batch, FilePath, Flags, Floats, Info


class ArcadeEnv(gymnasium.Env[Floats, int | np.integer[Any]]):
    """One agent in a match of `game`. The arcade's `docs/python.md` lists the options."""

    metadata: Info = {"render_modes": RENDER_MODES, "render_fps": 30}  # noqa: RUF012

    def __init__(
        self, game: str, render_mode: str | None = None, **options: Any
    ) -> None:
        self._batch = Batch(game, 1, 1, render_mode, **options)
        self.observation_space, self.action_space = self._batch.spaces()
        self.render_mode, self.metadata = render_mode, self._batch.metadata
        #: Where each named part lies in an observation.
        self.fields = self._batch.fields

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """Starts a match. With a `seed`, it is the match that `arcade match --seed` plays."""
        observations = self._batch.reset([0], [seed])
        super().reset(seed=None if seed is None else int(seed))
        return observations[0], self._info()

    def step(
        self, action: int | np.integer[Any]
    ) -> tuple[Floats, float, bool, bool, Info]:
        if self._batch.over[0]:
            raise gymnasium.error.ResetNeeded("no episode is in play; call reset")
        step = self._batch.step(action, ())
        info = self._info()
        if self._batch.is_masked:
            info["illegal_action"] = bool(step.illegal[0])
        ends = bool(step.terminated[0]), bool(step.truncated[0])
        return step.observations[0], float(step.rewards[0]), *ends, info

    def render(self) -> Any:
        """With `render_mode="rgb_array"`, a picture of height × width × 3 bytes."""
        return self._batch.render(0) if self.render_mode else None

    def action_masks(self) -> Flags:
        """Which actions are legal now, as `MaskablePPO` asks."""
        mask: Flags = self._batch.masks[0].copy()
        return mask

    def get_state(self) -> bytes:
        """All that it takes to go on exactly from here, the opponent's memory included."""
        return self._batch.get_state(0)

    def set_state(self, state: bytes) -> tuple[Floats, Info]:
        """Goes back to a state of an environment with the same options. It answers as `reset` does."""
        return self._batch.set_state(0, state)[0], self._info()

    def save_replay(self, path: FilePath, *, previous: bool = False) -> Path:
        """Writes this episode so far, or the one before. If `path` is taken, it gives the name that it used."""
        return self._batch.save_replay(0, path, previous)

    def report(self) -> Info:
        """The match as it stands, as `arcade match --json` prints it."""
        return self._batch.report(0)

    def _info(self) -> Info:
        if not self._batch.is_masked:
            return {}
        # In the type that `Discrete.sample` takes.
        mask: NDArray[np.int8] = self._batch.masks[0].astype(np.int8)
        return {"action_mask": mask}
