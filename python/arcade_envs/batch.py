"""What the three kinds of environment share: native matches, with shapes and checks."""

import json
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from . import options
from ._native import Matches

Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Picture: TypeAlias = NDArray[np.uint8]
Info: TypeAlias = dict[str, Any]
FilePath: TypeAlias = str | PathLike[str]

RENDER_MODES = ["rgb_array"]


class Step(NamedTuple):
    """The first three have a row for each agent, and the others one for each match."""

    observations: Floats
    rewards: Floats
    illegal: Flags
    terminated: Flags
    truncated: Flags


class Batch:
    """`count` matches of a game, each with so many `agents`."""

    def __init__(
        self,
        game: str,
        count: int,
        agents: int,
        /,
        render_mode: str | None = None,
        strict: bool = False,
        **given: Any,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(
                f"render_mode takes 'rgb_array' or None, not {render_mode!r}"
            )
        self.count, self.agents = options.whole("num_envs", count), agents
        self.strict = strict
        self._terms = options.terms(game, agents, **given)
        self._matches = Matches(self._terms, self.count)
        self.is_masked = self._matches.is_masked
        self.actions = self._matches.actions
        self.metadata: Info = {
            "render_modes": RENDER_MODES,
            "render_fps": max(1, round(self._matches.steps_per_second)),
        }
        self.size = 0
        self.fields: dict[str, slice] = {}
        for name, size in self._matches.fields:
            self.fields[name] = slice(self.size, self.size + size)
            self.size += size
        self._rows = np.arange(self.count * agents)
        self.masks: Flags = np.ones((len(self._rows), self.actions), np.bool_)
        #: Which matches have ended, or have yet to be reset.
        self.over: Flags = np.ones(self.count, np.bool_)

    def spaces(self) -> tuple[spaces.Box[np.float32], spaces.Discrete[np.int64]]:
        """One agent's spaces of observations and of actions."""
        most = np.finfo(np.float32).max
        box = spaces.Box(-most, most, (self.size,), np.float32)
        return box, spaces.Discrete(self.actions)

    def reset(self, indices: list[int], seeds: Sequence[int | None]) -> Floats:
        """Begins an episode in some matches, and gives their agents' observations."""
        checked = [
            None if it is None else options.whole("seed", it, 2**64) for it in seeds
        ]
        seen = self._matches.reset(indices, checked)
        self.over[indices] = False
        return self._take(indices, *seen)

    def step(self, actions: ArrayLike, shape: tuple[int, ...]) -> Step:
        """Plays `actions`, which must have this shape. A match that was over starts anew."""
        chosen = self._read(actions, shape)
        illegal = np.zeros(len(chosen), np.bool_)
        if self.is_masked:
            illegal = ~self.masks[self._rows, chosen] & ~self.over.repeat(self.agents)
        if self.strict and illegal.any():
            row = illegal.argmax()
            legal = np.flatnonzero(self.masks[row]).tolist()
            raise ValueError(
                f"action {chosen[row]} is not legal now; these are: {legal}"
            )
        (observations, masks), rewards, terminated, truncated = self._matches.step(
            chosen
        )
        self.over = terminated | truncated
        if self.is_masked:
            self.masks = masks.reshape(-1, self.actions)
        rows = observations.reshape(-1, self.size)
        return Step(rows, rewards, illegal, terminated, truncated)

    def get_state(self, index: int) -> bytes:
        return self._matches.get_state(self._index(index))

    def set_state(self, index: int, state: bytes) -> Floats:
        if not isinstance(state, bytes):
            raise TypeError("a state is the bytes that get_state gave")
        seen, self.over[index] = self._matches.set_state(self._index(index), state)
        return self._take([index], *seen)

    def save_replay(self, index: int, path: FilePath, previous: bool) -> Path:
        return self._matches.save_replay(self._index(index), path, previous)

    def report(self, index: int) -> Info:
        report: Info = json.loads(self._matches.report(self._index(index)))
        return report

    def render(self, index: int) -> Picture:
        pixels, width = self._matches.render(index)
        return pixels.reshape(-1, width, 3)

    def __getstate__(self) -> Info:
        states = [self.get_state(index) for index in range(self.count)]
        return {**vars(self), "_matches": states}

    def __setstate__(self, stored: Info) -> None:
        vars(self).update(stored)
        self._matches = Matches(self._terms, self.count)
        for index, state in enumerate(stored["_matches"]):
            self._matches.set_state(index, state)
        # An array that came through shared memory, as Ray's do, cannot be written.
        self.masks, self.over = self.masks.copy(), self.over.copy()

    def _index(self, index: int) -> int:
        return options.whole("index", index, self.count)

    def _take(self, indices: list[int], observations: Floats, masks: Flags) -> Floats:
        if self.is_masked:
            by_match = self.masks.reshape(self.count, -1)
            by_match[indices] = masks.reshape(-1, by_match.shape[1])
        return observations.reshape(-1, self.size)

    def _read(self, actions: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.int64]:
        array, last = np.asarray(actions), self.actions - 1
        if array.shape != shape:
            wanted = f"actions of shape {shape}" if shape else "one action"
            raise ValueError(
                f"it takes {wanted}, from 0 to {last}, not shape {array.shape}"
            )
        if array.dtype.kind not in "iu":
            raise TypeError(
                f"an action is a whole number from 0 to {last}, not {actions!r}"
            )
        chosen = array.astype(np.int64, copy=False).reshape(-1)
        # Seen without its sign, a number below 0 is huge.
        if (worst := chosen.view(np.uint64)).max() > last:
            bad = array.flat[worst.argmax()]
            raise ValueError(f"an action is a number from 0 to {last}, not {bad}")
        return chosen
