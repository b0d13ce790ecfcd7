"""Pong, Arkanoid and Tetris for Gymnasium and PettingZoo, by the arcade's own rules.

Importing it registers `arcade/Pong-v0`, `arcade/Arkanoid-v0` and `arcade/Tetris-v0`.
"""

import gymnasium

from .parallel import ArcadeParallelEnv, parallel_env
from .single import ArcadeEnv
from .vector import ArcadeVectorEnv

__all__ = ["ArcadeEnv", "ArcadeParallelEnv", "ArcadeVectorEnv", "parallel_env"]

for _game in ("Pong", "Arkanoid", "Tetris"):
    gymnasium.register(
        f"arcade/{_game}-v0",
        entry_point="arcade_envs:ArcadeEnv",
        vector_entry_point="arcade_envs:ArcadeVectorEnv",
        kwargs={"game": _game.lower()},
    )
