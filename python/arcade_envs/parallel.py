"""A match of two agents, as a PettingZoo environment."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import ParallelEnv

from .batch import Batch, FilePath, Floats, Info, Picture

T = TypeVar("T")

AGENTS = ("player_0", "player_1")


class ArcadeParallelEnv(ParallelEnv):  # type: ignore[misc]
    """Both seats of a match of `game`. Each sees it from its own side, so one policy can play both."""

    def __init__(
        self, game: str, render_mode: str | None = None, **options: Any
    ) -> None:
        self._batch = Batch(game, 1, len(AGENTS), render_mode, **options)
        self.render_mode = render_mode
        self.metadata = {**self._batch.metadata, "name": f"arcade_{game.lower()}_v0"}
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self._spaces = {agent: self._batch.spaces() for agent in AGENTS}
        #: Where each named part lies in an observation.
        self.fields = self._batch.fields

    def observation_space(self, agent: str) -> spaces.Box[np.float32]:
        return self._spaces[agent][0]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self._spaces[agent][1]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Floats], dict[str, Info]]:
        return self._begin(self._batch.reset([0], [seed]))

    def step(
        self, actions: Mapping[str, int]
    ) -> tuple[
        dict[str, Floats],
        dict[str, float],
        dict[str, bool],
        dict[str, bool],
        dict[str, Info],
    ]:
        if not self.agents:
            raise ResetNeeded("no episode is in play; call reset")
        if not isinstance(actions, Mapping) or set(actions) != set(AGENTS):
            raise ValueError(f"it takes a dict with an action for each of {AGENTS}")
        step = self._batch.step([actions[agent] for agent in AGENTS], (len(AGENTS),))
        observations, infos = self._begin(step.observations)
        if self._batch.is_masked:
            for info, illegal in zip(infos.values(), step.illegal, strict=True):
                info["illegal_action"] = bool(illegal)
        return (
            observations,
            _by_agent(step.rewards.tolist()),
            dict.fromkeys(AGENTS, bool(step.terminated[0])),
            dict.fromkeys(AGENTS, bool(step.truncated[0])),
            infos,
        )

    def render(self) -> Picture | None:
        """With `render_mode="rgb_array"`, a picture of the first seat's game."""
        return self._batch.render(0) if self.render_mode else None

    def get_state(self) -> bytes:
        """All that it takes to go on exactly from here."""
        return self._batch.get_state(0)

    def set_state(self, state: bytes) -> tuple[dict[str, Floats], dict[str, Info]]:
        """Goes back to a state of an environment with the same options. It answers as `reset` does."""
        return self._begin(self._batch.set_state(0, state))

    def save_replay(self, path: FilePath, *, previous: bool = False) -> Path:
        """Writes this episode so far, or the one before. If `path` is taken, it gives the name that it used."""
        return self._batch.save_replay(0, path, previous)

    def report(self) -> Info:
        """The match as it stands, as `arcade match --json` prints it."""
        return self._batch.report(0)

    def _begin(self, observations: Floats) -> tuple[dict[str, Floats], dict[str, Info]]:
        """What the agents have to go on for their next actions."""
        self.agents = [] if self._batch.over[0] else list(AGENTS)
        infos = [
            {"action_mask": mask.astype(np.int8)} if self._batch.is_masked else {}
            for mask in self._batch.masks
        ]
        return _by_agent(observations), _by_agent(infos)


def parallel_env(game: str, **options: Any) -> ArcadeParallelEnv:
    """A match of `game` for two agents. The arcade's `docs/python.md` lists the options."""
    return ArcadeParallelEnv(game, **options)


def _by_agent(values: Iterable[T]) -> dict[str, T]:
    return dict(zip(AGENTS, values, strict=True))
